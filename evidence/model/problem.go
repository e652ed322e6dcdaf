// Package model holds the plain values that Assay's stages pass on.
package model

// A Problem is an error that its reader can fix: what is wrong, and what to do.
type Problem struct {
	Cause  string `json:"cause"`
	Remedy string `json:"remedy"`
}

func (p *Problem) Error() string { return p.Cause + ". " + p.Remedy }
