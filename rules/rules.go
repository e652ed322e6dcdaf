// Package rules embeds what Assay knows about ecosystems. It holds data only.
package rules

import "embed"

// Files holds the shipped rules, by their paths below this folder.
//
//go:embed *
var Files embed.FS
