package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/assay-gate/assay/evidence/model"
)

func init() { commands["steps"] = steps }

// steps boils the last command's JSON gate down to a line for each step, the next action and the verdict.
// It saves the next command as $WORK/next.sh.
func steps(ts *testscript.TestScript, _ bool, _ []string) {
	var gate model.Gate
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &gate))
	var out strings.Builder
	for _, step := range gate.Steps {
		fmt.Fprintln(&out, step.ID, step.Status)
	}
	if next := gate.NextAction; next.Step != "" {
		fmt.Fprintf(&out, "%s %s:%d %s\n$ %s\n", next.Classification, next.AffectedFile, next.Line, next.FirstFailure, next.NextCommand)
	}
	ts.Check(os.WriteFile(ts.Getenv("WORK")+"/next.sh", []byte(gate.NextAction.NextCommand), 0o600))
	_, err := fmt.Fprintln(ts.Stdout(), out.String()+gate.Verdict.Decision)
	ts.Check(err)
}
