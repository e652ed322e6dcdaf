// Command gate times `assay gate fast` beside the bare tools that it runs, and beside SDETKit on the same steps.
//
//	go run ./bench/gate -dir CLONE -steps ruff,ruff_format,mypy,pytest -sdetkit sdetkit
//
// The clone must be installed, and pass. Assay is also timed with one job, since only
// then is its time beyond the tools' a plain difference.
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/assay-gate/assay/bench/internal/measure"
	"github.com/assay-gate/assay/evidence/model"
)

func main() {
	dir := flag.String("dir", ".", "the clone")
	steps := flag.String("steps", "ruff,ruff_format,mypy,pytest", "the steps that both run")
	assay := flag.String("assay", "assay", "Assay's program")
	sdetkit := flag.String("sdetkit", "", "SDETKit's program, installed beside the clone's tools")
	rounds := flag.Int("rounds", 5, "runs of each; the median is shown")
	flag.Parse()

	passing := func(argv ...string) func() (measure.Sample, error) { return measure.Passing(*dir, "CI=true", argv...) }
	gate := []string{*assay, "gate", "fast", "--json", "--only", *steps}
	if _, err := passing(gate...)(); err != nil { // it warms the tools' caches
		log.Fatal(err)
	}
	var listed struct{ Steps []struct{ Command string } }
	listing, err := passing(append(gate, "--list-steps")...)()
	if err = cmp.Or(err, json.Unmarshal(listing.Stdout, &listed)); err != nil {
		log.Fatal(err)
	}
	var commands []string
	for _, step := range listed.Steps {
		commands = append(commands, step.Command)
	}
	names := []string{"the tools, one after another", "assay, one job", "assay"}
	contenders := []func() (measure.Sample, error){
		passing("sh", "-c", strings.Join(commands, " && ")), passing(append(gate, "--jobs=1")...), passing(gate...),
	}
	if *sdetkit != "" {
		// Without --full-pytest, the published SDETKit looks for tests of its own.
		peer := passing(*sdetkit, "gate", "fast", "--only", *steps, "--full-pytest")
		names, contenders = append(names, "sdetkit"), append(contenders, peer)
	}
	samples, err := measure.Alternate(*rounds, contenders...)
	if err != nil {
		log.Fatal(err)
	}
	for i, sample := range samples {
		fmt.Printf("%-30s %6d ms\n", names[i], sample.Wall.Milliseconds())
	}
	var result model.Gate
	if err := json.Unmarshal(samples[1].Stdout, &result); err != nil {
		log.Fatal(err)
	}
	own, longest := samples[1].Wall, int64(0)
	for _, step := range result.Steps {
		own, longest = own-time.Duration(step.Duration)*time.Millisecond, max(longest, step.Duration)
	}
	fmt.Printf("%-30s %6d ms\n", "the floor: the longest step", longest)
	fmt.Printf("%-30s %6d ms\n", "assay, outside its steps", own.Milliseconds())
}
