// Package results reads the reports that test runners write.
package results

import (
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/assay-gate/assay/pipeline/run/adapter"
)

// Readers holds each format's reader, by the name that a model.SuiteReport gives it.
var Readers = map[string]func(io.Reader) ([]adapter.Result, error){
	"junit": ReadJUnit, "meson": ReadMeson, "tap": ReadTAP, "trx": ReadTRX,
}

// ErrNoReport says that the text holds nothing in the format asked for.
var ErrNoReport = errors.New("it holds no test report")

const largestReport = 256 << 20

// text gives valid UTF-8 from a report with any byte-order mark, or none.
func text(report io.Reader) io.Reader {
	return transform.NewReader(&bounded{report, largestReport}, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
}

// bounded fails where io.LimitReader would pass off a report's start as all of it.
type bounded struct {
	from io.Reader
	room int
}

func (b *bounded) Read(p []byte) (int, error) {
	n, err := b.from.Read(p)
	if b.room -= n; b.room < 0 {
		return 0, fmt.Errorf("it is larger than %d MiB", largestReport>>20)
	}
	return n, err
}

// FromFirstError leaves out a build's progress, since only the start of its output is shown.
func FromFirstError(output string) string {
	for _, at := range known().ErrorLine.FindAllStringIndex(output, -1) {
		if !known().CommandLine.MatchString(output[at[0]:at[1]]) {
			return output[at[0]:]
		}
	}
	return output
}
