package passkey

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-webauthn/webauthn/protocol"

	"github.com/assay-gate/assay/evidence/model"
)

func signedBy(t *testing.T, by *authenticator) model.Acceptance {
	t.Helper()
	a := model.Acceptance{Finding: "id", Kind: "kind", File: "a.go", Reason: "why", By: "person", Name: "Ann", At: "now", Mutants: []string{"m"}}
	var err error
	if a.Passkey, err = Assertion(by.get(Challenge(a))); err != nil {
		t.Fatal(err)
	}
	return a
}

func TestTheSignerIsTheKeyThatAnswered(t *testing.T) {
	laptop, phone := newAuthenticator(t, "laptop"), newAuthenticator(t, "phone")
	for want, by := range map[string]*authenticator{"laptop": laptop, "phone": phone} {
		if got, err := Signer(signedBy(t, by), []Key{laptop.key(), phone.key()}); got != want || err != nil {
			t.Errorf("got %q (%v), want %s", got, err, want)
		}
	}
}

// Signatures are committed, so what they sign must never change.
func TestTheChallengeIsStable(t *testing.T) {
	want := sha256.Sum256([]byte(`["assay acceptance 1","id","kind","a.go","why","person","Ann","now","m"]`))
	if got := Challenge(signedBy(t, newAuthenticator(t, "laptop"))); !slices.Equal(got, want[:]) {
		t.Errorf("got %x, want %x", got, want)
	}
}

func TestAnEditedAcceptanceHasNoSigner(t *testing.T) {
	laptop, phone := newAuthenticator(t, "laptop"), newAuthenticator(t, "phone")
	for _, c := range []struct {
		edit func(*model.Acceptance)
		want string
	}{
		{func(a *model.Acceptance) { a.Reason = "another" }, "signed something else"},
		{func(a *model.Acceptance) { a.Mutants = append(a.Mutants, "more") }, "signed something else"},
		{func(a *model.Acceptance) { a.Passkey = nil }, "bears no signature"},
		{func(a *model.Acceptance) { a.Passkey.Credential = "AA" }, "not enrolled in the target's .assay/trust.yaml"},
		{func(a *model.Acceptance) { a.Passkey.Credential = phone.key().Credential }, "signature is wrong"},
		{func(a *model.Acceptance) { a.Passkey.Signature = "!" }, "signature is damaged"},
		{func(a *model.Acceptance) { a.Passkey.AuthenticatorData = "AA" }, "signature is damaged"},
		{func(a *model.Acceptance) { a.Passkey.ClientData = "" }, "JSON"},
	} {
		a := signedBy(t, laptop)
		c.edit(&a)
		if name, err := Signer(a, []Key{laptop.key(), phone.key()}); name != "" || !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %q (%v), want %s", name, err, c.want)
		}
	}
}

func TestBothCeremoniesNeedThisSiteAndAPerson(t *testing.T) {
	for _, c := range []struct {
		edit func(*authenticator)
		want string
	}{
		{func(a *authenticator) { a.client = object{"type": "payment.get"} }, "signed something else"},
		{func(a *authenticator) { a.client = object{"challenge": "AA"} }, "signed something else"},
		{func(a *authenticator) { a.client = object{"origin": "http://localhost.example"} }, "another site"},
		{func(a *authenticator) { a.client = object{"origin": "://"} }, "another site"},
		{func(a *authenticator) { a.client = object{"crossOrigin": true} }, "another site"},
		{func(a *authenticator) { a.party = "other.example" }, "another site"},
		{func(a *authenticator) { a.flags = protocol.FlagUserPresent }, "a person was there"},
		{func(a *authenticator) { a.flags = protocol.FlagUserVerified }, "a person was there"},
	} {
		laptop := newAuthenticator(t, "laptop")
		c.edit(laptop)
		_, registering := Register("laptop", []byte("nonce"), laptop.create([]byte("nonce")))
		_, signing := Signer(signedBy(t, laptop), []Key{laptop.key()})
		if !strings.Contains(fmt.Sprint(registering), c.want) || !strings.Contains(fmt.Sprint(signing), c.want) {
			t.Errorf("got %v and %v, want %s", registering, signing, c.want)
		}
	}
}

func TestRegisterReadsTheKey(t *testing.T) {
	laptop, challenge := newAuthenticator(t, "laptop"), []byte("nonce")
	if key, err := Register("laptop", challenge, laptop.create(challenge)); key != laptop.key() || err != nil {
		t.Errorf("got %+v (%v), want %+v", key, err, laptop.key())
	}
	laptop.publicKey = []byte{0xa0} // an empty map
	if _, err := Register("laptop", challenge, laptop.create(challenge)); err == nil {
		t.Error("a key of no known type was taken")
	}
}

func TestADamagedAnswerIsRefused(t *testing.T) {
	_, registering := Register("laptop", nil, []byte("{"))
	_, asserting := Assertion([]byte("{"))
	if registering == nil || asserting == nil {
		t.Errorf("got %v and %v", registering, asserting)
	}
}
