package passkey

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/json"
	"maps"
	"slices"
	"testing"

	"github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/protocol/webauthncbor"
)

type object = map[string]any

// An authenticator stands in for a browser and its key. A new one answers honestly.
type authenticator struct {
	t          *testing.T
	credential []byte
	private    ed25519.PrivateKey
	publicKey  []byte // COSE
	party      string
	flags      protocol.AuthenticatorFlags
	client     object // replaces fields of the client's data
}

func newAuthenticator(t *testing.T, name string) *authenticator {
	seed := sha256.Sum256([]byte(name))
	a := &authenticator{
		t: t, credential: []byte(name), private: ed25519.NewKeyFromSeed(seed[:]),
		party: "localhost", flags: protocol.FlagUserPresent | protocol.FlagUserVerified,
	}
	a.publicKey = a.must(webauthncbor.Marshal(map[int]any{1: 1, 3: -8, -1: 6, -2: []byte(a.private.Public().(ed25519.PublicKey))}))
	return a
}

func (a *authenticator) must(data []byte, err error) []byte {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
	return data
}

func (a *authenticator) key() Key {
	return Key{string(a.credential), encoding.EncodeToString(a.credential), encoding.EncodeToString(a.publicKey)}
}

func (a *authenticator) clientData(ceremony string, challenge []byte) []byte {
	client := object{"type": ceremony, "challenge": encoding.EncodeToString(challenge), "origin": "http://localhost:4321"}
	maps.Copy(client, a.client)
	return a.must(json.Marshal(client))
}

func (a *authenticator) data(more protocol.AuthenticatorFlags) []byte {
	party := sha256.Sum256([]byte(a.party))
	return append(party[:], byte(a.flags|more), 0, 0, 0, 1)
}

func (a *authenticator) answer(parts map[string][]byte) []byte {
	id, response := encoding.EncodeToString(a.credential), object{}
	for name, part := range parts {
		response[name] = encoding.EncodeToString(part)
	}
	return a.must(json.Marshal(object{"id": id, "rawId": id, "type": "public-key", "response": response}))
}

// create answers navigator.credentials.create.
func (a *authenticator) create(challenge []byte) []byte {
	data := slices.Concat(a.data(protocol.FlagAttestedCredentialData), make([]byte, 16), []byte{0, byte(len(a.credential))}, a.credential, a.publicKey)
	return a.answer(map[string][]byte{
		"clientDataJSON":    a.clientData("webauthn.create", challenge),
		"attestationObject": a.must(webauthncbor.Marshal(object{"fmt": "none", "attStmt": object{}, "authData": data})),
	})
}

// get answers navigator.credentials.get.
func (a *authenticator) get(challenge []byte) []byte {
	client, data := a.clientData("webauthn.get", challenge), a.data(0)
	hash := sha256.Sum256(client)
	return a.answer(map[string][]byte{"clientDataJSON": client, "authenticatorData": data, "signature": ed25519.Sign(a.private, slices.Concat(data, hash[:]))})
}
