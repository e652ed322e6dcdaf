package results

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
)

// ReadJUnit reads JUnit XML. A result's Unit is its class name, or else its
// suite's name, and its File is as the report spells it. A suite's own error
// is a result without a Name. A report that was cut short is an error.
func ReadJUnit(report io.Reader) ([]adapter.Result, error) {
	decoder := xmlDecoder(report)
	var all []adapter.Result
	suites, sawSuite := []string{""}, false
	for {
		token, err := decoder.Token()
		switch {
		case errors.Is(err, io.EOF) && !sawSuite:
			return nil, ErrNoReport
		case errors.Is(err, io.EOF):
			return all, nil
		case err != nil:
			return all, err
		}
		if end, ok := token.(xml.EndElement); ok && isSuite(end.Name) {
			suites = suites[:len(suites)-1]
		}
		start, _ := token.(xml.StartElement)
		switch suite := suites[len(suites)-1]; {
		case isSuite(start.Name):
			suites, sawSuite = append(suites, attribute(start, "name")), true
		case start.Name.Local == "testcase":
			var c testCase
			err = decoder.DecodeElement(&c, &start)
			all = append(all, c.result(suite))
		case start.Name.Local == "error", start.Name.Local == "failure":
			var f failure
			err = decoder.DecodeElement(&f, &start)
			all = append(all, adapter.Result{Test: adapter.Test{Unit: suite}, Status: adapter.Failed, Output: describe(f)})
		}
		if err != nil {
			return all[:len(all)-1], err
		}
	}
}

func xmlDecoder(report io.Reader) *xml.Decoder {
	// Runners copy terminal colours into their reports, though XML forbids them.
	control := runes.Predicate(func(r rune) bool { return r < ' ' && !strings.ContainsRune("\t\n\r", r) })
	decoder := xml.NewDecoder(transform.NewReader(text(report), runes.Remove(control)))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return decoder
}

func isSuite(name xml.Name) bool { return name.Local == "testsuite" || name.Local == "testsuites" }

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

type testCase struct {
	Name     string    `xml:"name,attr"`
	Class    string    `xml:"classname,attr"`
	File     string    `xml:"file,attr"`
	Line     string    `xml:"line,attr"`
	Time     string    `xml:"time,attr"`
	Status   string    `xml:"status,attr"`
	Failures []failure `xml:"failure"`
	Errors   []failure `xml:"error"`
	Printed  string    `xml:"system-out"`
	Skipped  *struct {
		Type string `xml:"type,attr"`
	} `xml:"skipped"`
}

type failure struct {
	Type    string `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func (c testCase) result(suite string) adapter.Result {
	result := adapter.Result{
		Test:   adapter.Test{Unit: cmp.Or(c.Class, suite), Name: c.Name},
		Status: adapter.Passed, File: c.File,
	}
	result.Line, _ = strconv.Atoi(c.Line)
	result.Duration, _ = time.ParseDuration(strings.ReplaceAll(c.Time, ",", "") + "s")
	expectedToFail := c.Skipped != nil && c.Skipped.Type == "todo"
	switch failures := slices.DeleteFunc(slices.Concat(c.Failures, c.Errors), func(f failure) bool { return known().NotAFailure.MatchString(f.Type) }); {
	case len(failures) > 0 && !expectedToFail:
		result.Status, result.Output = adapter.Failed, describe(failures...)
		if failures[0].Text == "" { // CTest says no more than that it failed
			result.Output = describe(append(failures, failure{Text: c.Printed})...)
		}
	case c.Skipped != nil, slices.Contains([]string{"notrun", "disabled", "skipped"}, c.Status):
		result.Status = adapter.Skipped
	}
	return result
}

func describe(failures ...failure) string {
	var output process.Excerpt
	for _, f := range failures {
		if !strings.Contains(f.Text, f.Message) {
			_, _ = io.WriteString(&output, f.Message+"\n")
		}
		_, _ = io.WriteString(&output, strings.TrimSpace(f.Text)+"\n")
	}
	return strings.TrimSpace(output.String())
}
