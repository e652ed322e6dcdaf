package process

// An Area says where a fenced program may write.
type Area struct {
	Own       []string // always
	Shared    []string // except in Protected
	Protected []string
}
