package passkey

import (
	"cmp"
	"encoding/base64"

	"github.com/go-webauthn/webauthn/protocol/webauthncose"
	"go.yaml.in/yaml/v4"

	"github.com/assay-gate/assay/evidence/yamlfile"
)

// TrustFile is where a repo enrols keys.
const TrustFile = ".assay/trust.yaml"

// EmptyTrust is a trust file without keys.
const EmptyTrust = `# Passkeys that may confirm an acceptance. Enrol one with ` + "`assay init --passkey NAME`" + `.
# A check reads this file from the target branch.
version: 1
passkeys: []
`

// A Key is an enrolled passkey, in unpadded base64url.
type Key struct {
	Name       string `yaml:"name"`
	Credential string `yaml:"credential"`
	PublicKey  string `yaml:"public_key"` // COSE
}

var encoding = base64.RawURLEncoding

// ParseTrust reads a trust file. An empty one has no keys.
func ParseTrust(name string, data []byte) ([]Key, error) {
	var file struct {
		Version  yamlfile.String `yaml:"version,required"`
		Passkeys []struct {
			Key
			At yamlfile.Position
		} `yaml:"passkeys"`
	}
	err := yamlfile.Decode(name, data, &file)
	if err = cmp.Or(yamlfile.RequireVersion(file.Version), err); err != nil {
		return nil, err
	}
	var keys []Key
	for _, entry := range file.Passkeys {
		if _, err := entry.publicKey(); err != nil || entry.Name == "" || entry.Credential == "" {
			return nil, entry.At.Errorf("this passkey is damaged; enrol it again with `assay init --passkey NAME`")
		}
		keys = append(keys, entry.Key)
	}
	return keys, nil
}

func (k Key) publicKey() (any, error) {
	encoded, err := encoding.DecodeString(k.PublicKey)
	if err != nil {
		return nil, err
	}
	return webauthncose.ParsePublicKey(encoded)
}

// Enrol returns a trust file with one more key.
func Enrol(name string, data []byte, key Key) ([]byte, error) {
	document, list, err := yamlfile.OpenList(name, data, "passkeys")
	if err != nil {
		return nil, err
	}
	entry := &yaml.Node{}
	if err := entry.Encode(key); err != nil {
		return nil, err
	}
	list.Content = append(list.Content, entry)
	return yamlfile.Render(document, data)
}
