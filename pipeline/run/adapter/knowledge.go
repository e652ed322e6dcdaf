package adapter

import (
	"sync"

	"github.com/assay-gate/assay/evidence/yamlfile"
	"github.com/assay-gate/assay/rules"
)

// Knowledge returns a function that reads rules/runners/NAME.yaml on its first call.
// The file is embedded, so a mistake in it is a panic, which the adapter's tests show.
func Knowledge[T any](name string) func() *T {
	return sync.OnceValue(func() *T {
		file, known := "runners/"+name+".yaml", new(T)
		data, err := rules.Files.ReadFile(file)
		if err == nil {
			err = yamlfile.Decode("rules/"+file, data, known)
		}
		if err != nil {
			panic(err)
		}
		return known
	})
}
