package passkey

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestEnrolKeepsTheKeysAndCommentsOfAFile(t *testing.T) {
	want := []Key{newAuthenticator(t, "laptop").key(), newAuthenticator(t, "phone").key()}
	file := []byte(EmptyTrust)
	for _, key := range want {
		var err error
		if file, err = Enrol(TrustFile, file, key); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := ParseTrust(TrustFile, file); !slices.Equal(got, want) || err != nil || !strings.HasPrefix(string(file), "# Passkeys") {
		t.Errorf("got %v (%v) from\n%s", got, err, file)
	}
	if _, err := Enrol(TrustFile, []byte("passkeys: ["), want[0]); err == nil {
		t.Error("a broken file was written over")
	}
}

func TestMistakesInATrustFile(t *testing.T) {
	const head, damaged = "version: 1\npasskeys:\n- ", "trust:3:3: this passkey is damaged"
	public := newAuthenticator(t, "laptop").key().PublicKey
	for text, want := range map[string]string{
		"version: 2":              "trust:1:10: this Assay reads version 1",
		"version: 2\nsigners: []": "trust:1:10: this Assay reads version 1",
		"version: 1\npaskeys: []": `trust:2:1: unknown key "paskeys"`,
		head + "{credential: AA, public_key: " + public + "}":           damaged,
		head + "{name: a, public_key: " + public + "}":                  damaged,
		head + "{name: a, credential: AA, public_key: AA}":              damaged,
		head + "{name: a, credential: AA, public_key: " + public + "!}": damaged,
	} {
		if keys, err := ParseTrust("trust", []byte(text)); keys != nil || !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%s\n got %v (%v)\nwant %s", text, keys, err, want)
		}
	}
}
