package jvm

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// The adapter and a shim talk through two files in one folder, the channel. Each
// holds records whose fields end in NUL, so that any path or message is only text.
//
// The orders:
//
//	mode test          run the tests, and do not build; without it, the reverse
//	mode lenient       leave the compiler's strict options out
//	mode carry-on      go on after a test fails
//	mode all           every part is chosen
//	part PART          this part is chosen
//	narrow PART        run only the classes that are named for its steps
//	class STEP PATH    one such class, as a path without its suffix
//	done STEP          an earlier process has run these tests
//	aside PATTERN      steps with such a name do not run
//	strict PATTERN     what the compiler's strict options are
//	jvm-options TEXT   what was added for the tool's own JVM
//	root FOLDER        the copy
//	memory FOLDER      where one process may leave notes for the next
//
// The ledger:
//
//	part PART FOLDER           a Maven module or a Gradle task
//	needs PART PART
//	makes PART FOLDER          remove it to have the part built afresh
//	compiles PART FILE         main code only
//	test-source PART FILE
//	tests PART STEP FOLDER     where a step leaves its JUnit XML
//	started STEP               Maven only, which leaves a module at its first failure
//	tests-failed PART MESSAGE  its reports should say which
//	failed PART MESSAGE
//	cause MESSAGE CLASS...     an exception, with its superclasses
//	end
type records [][]string

const recordEnd = "\x00\n"

func (r *records) add(fields ...string) { *r = append(*r, fields) }

// addEach adds one record for each value.
func (r *records) addEach(kind string, values []string) {
	for _, value := range values {
		r.add(kind, value)
	}
}

// of returns the fields of one kind of record, where it has at least that many.
func (r records) of(kind string, fields int) (found [][]string) {
	for _, record := range r {
		if record[0] == kind && len(record) > fields {
			found = append(found, record[1:])
		}
	}
	return found
}

func (r records) ended() bool { return len(r.of("end", 0)) > 0 }

// causeAmong returns the message of the first exception that is one of these classes.
func (r records) causeAmong(classes []string) (message string, found bool) {
	for _, cause := range r.of("cause", 2) {
		if slices.ContainsFunc(cause[1:], func(class string) bool { return slices.Contains(classes, class) }) {
			return cause[0], true
		}
	}
	return "", false
}

// send empties the channel, so that no report outlives its run, and leaves the orders there.
func (r records) send(channel string) error {
	var text strings.Builder
	for _, record := range r {
		text.WriteString(strings.Join(record, "\x00") + recordEnd)
	}
	return errors.Join(
		os.RemoveAll(channel),
		os.MkdirAll(channel, 0o700),
		os.WriteFile(filepath.Join(channel, "orders"), []byte(text.String()), 0o600),
		os.WriteFile(filepath.Join(channel, "ledger"), nil, 0o600),
	)
}

func readLedger(channel string) (ledger records, err error) {
	text, err := os.ReadFile(filepath.Join(channel, "ledger"))
	entries := strings.Split(string(text), recordEnd)
	// What follows the last end is nothing, or a record that a kill cut short.
	for _, entry := range entries[:len(entries)-1] {
		ledger.add(strings.Split(entry, "\x00")...)
	}
	return ledger, err
}
