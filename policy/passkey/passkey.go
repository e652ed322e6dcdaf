// Package passkey checks that a person confirmed an acceptance with a WebAuthn
// key. The signature is kept with the acceptance, so any machine can check it again.
package passkey

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/protocol/webauthncose"

	"github.com/assay-gate/assay/evidence/model"
)

// RelyingParty is the site that the keys belong to: the page is served on this machine.
const RelyingParty = "localhost"

// Challenge is what a key signs: all that an acceptance says, so that no part can be changed afterwards.
func Challenge(a model.Acceptance) []byte {
	said, _ := json.Marshal(append([]string{"assay acceptance 1", a.Finding, a.Kind, a.File, a.Reason, a.By, a.Name, a.At}, a.Mutants...))
	sum := sha256.Sum256(said)
	return sum[:]
}

// Signer returns the name of the key that confirmed an acceptance.
func Signer(a model.Acceptance, keys []Key) (string, error) {
	if a.Passkey == nil {
		return "", errors.New("it bears no signature")
	}
	i := slices.IndexFunc(keys, func(k Key) bool { return k.Credential == a.Passkey.Credential })
	if i < 0 {
		return "", errors.New("its passkey is not enrolled in the target's " + TrustFile)
	}
	authenticatorData, err1 := encoding.DecodeString(a.Passkey.AuthenticatorData)
	clientData, err2 := encoding.DecodeString(a.Passkey.ClientData)
	signature, err3 := encoding.DecodeString(a.Passkey.Signature)
	publicKey, err4 := keys[i].publicKey()
	var authenticator protocol.AuthenticatorData
	if err := errors.Join(err1, err2, err3, err4, authenticator.Unmarshal(authenticatorData)); err != nil {
		return "", fmt.Errorf("its signature is damaged: %w", err)
	}
	if err := checkCeremony(clientData, authenticator, protocol.AssertCeremony, Challenge(a)); err != nil {
		return "", err
	}
	clientHash := sha256.Sum256(clientData)
	if valid, _ := webauthncose.VerifySignature(publicKey, slices.Concat(authenticatorData, clientHash[:]), signature); !valid {
		return "", errors.New("its signature is wrong")
	}
	return keys[i].Name, nil
}

// Register reads the browser's answer to navigator.credentials.create.
func Register(name string, challenge, answer []byte) (Key, error) {
	parsed, err := protocol.ParseCredentialCreationResponseBytes(answer)
	if err != nil {
		return Key{}, err
	}
	authenticator := parsed.Response.AttestationObject.AuthData
	key := Key{name, encoding.EncodeToString(authenticator.AttData.CredentialID), encoding.EncodeToString(authenticator.AttData.CredentialPublicKey)}
	_, err = key.publicKey()
	return key, errors.Join(err, checkCeremony(parsed.Raw.AttestationResponse.ClientDataJSON, authenticator, protocol.CreateCeremony, challenge))
}

// Assertion reads the browser's answer to navigator.credentials.get.
func Assertion(answer []byte) (*model.Assertion, error) {
	parsed, err := protocol.ParseCredentialRequestResponseBytes(answer)
	if err != nil {
		return nil, err
	}
	response := parsed.Raw.AssertionResponse
	return &model.Assertion{
		Credential: encoding.EncodeToString(parsed.RawID), AuthenticatorData: encoding.EncodeToString(response.AuthenticatorData),
		ClientData: encoding.EncodeToString(response.ClientDataJSON), Signature: encoding.EncodeToString(response.Signature),
	}, nil
}

// checkCeremony follows WebAuthn's steps for a relying party. The page's port
// differs each time, so any origin on localhost will do.
func checkCeremony(clientData []byte, authenticator protocol.AuthenticatorData, ceremony protocol.CeremonyType, challenge []byte) error {
	var client protocol.CollectedClientData
	if err := json.Unmarshal(clientData, &client); err != nil {
		return err
	}
	origin, err := url.Parse(client.Origin)
	party := sha256.Sum256([]byte(RelyingParty))
	switch {
	case client.Type != ceremony || client.Challenge != encoding.EncodeToString(challenge):
		return errors.New("the passkey signed something else")
	case err != nil || origin.Hostname() != RelyingParty || client.CrossOrigin || !slices.Equal(authenticator.RPIDHash, party[:]):
		return errors.New("the passkey answered another site")
	case !authenticator.Flags.HasUserPresent() || !authenticator.Flags.HasUserVerified():
		return errors.New("the passkey did not verify that a person was there")
	}
	return nil
}
