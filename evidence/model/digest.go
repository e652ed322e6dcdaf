package model

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

// Digest returns 16 hex digits that identify a list of strings.
func Digest(parts ...string) string {
	hash := sha256.New()
	for _, part := range parts {
		hash.Write(binary.BigEndian.AppendUint64(nil, uint64(len(part))))
		hash.Write([]byte(part))
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}
