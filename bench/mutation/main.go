// Command mutation times `assay check --all` beside gremlins on Go repositories.
//
//	mutation -assay bin/assay -gremlins "$(which gremlins)" CLONE...
//
// Each Assay run gets a new home, so it has no saved result, no private copy and
// no build of one in the Go cache. The standard library is warm for both.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"text/tabwriter"

	"github.com/assay-gate/assay/bench/internal/measure"
	"github.com/assay-gate/assay/evidence/model"
)

// target is how many times the peer's mutants a second Assay must reach.
const target = 10

var (
	assay    = flag.String("assay", "assay", "the assay binary")
	gremlins = flag.String("gremlins", "gremlins", "the gremlins binary")
	rounds   = flag.Int("rounds", 3, "runs of each tool; the median counts")
)

// A tally counts the mutants that a tool ran tests against. Invalid mutants and
// those that no test reaches are left out, for both tools.
type tally struct {
	executed, survived int
}

type tool struct {
	name  string
	run   func(repo string) (measure.Sample, error)
	count func(measure.Sample) (tally, error)
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if flag.NArg() == 0 {
		log.Fatal("name one or more clones of Go repositories")
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "repo\ttool\tmedian\texecuted\tsurvived\ta second\tratio")
	met := true
	for _, repo := range flag.Args() {
		ratio, err := compare(table, repo, tool{"gremlins", runGremlins, countGremlins}, tool{"assay", runAssay, countAssay})
		if err != nil {
			log.Fatal(repo, ": ", err)
		}
		met = met && ratio >= target
	}
	if err := table.Flush(); err != nil || !met {
		log.Fatalf("the target of %dx is not met", target)
	}
}

func compare(table *tabwriter.Writer, repo string, peer, ours tool) (ratio float64, err error) {
	warm := exec.Command("go", "test", "./...")
	warm.Dir = repo
	if output, err := warm.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("its tests fail: %s", output)
	}
	medians, err := measure.Alternate(*rounds,
		func() (measure.Sample, error) { return peer.run(repo) }, func() (measure.Sample, error) { return ours.run(repo) })
	if err != nil {
		return 0, err
	}
	var rates []float64
	for i, t := range []tool{peer, ours} {
		counted, err := t.count(medians[i])
		if err != nil || counted.executed == 0 {
			return 0, errors.Join(fmt.Errorf("%s executed no mutant: %s", t.name, medians[i].Stderr), err)
		}
		rates = append(rates, float64(counted.executed)/medians[i].Wall.Seconds())
		ratio = rates[i] / rates[0]
		_, _ = fmt.Fprintf(table, "%s\t%s\t%.1f s\t%d\t%d%%\t%.1f\t%.1fx\n", filepath.Base(repo), t.name,
			medians[i].Wall.Seconds(), counted.executed, 100*counted.survived/counted.executed, rates[i], ratio)
	}
	return ratio, nil
}

func inScratch(run func(scratch string) (measure.Sample, error)) (measure.Sample, error) {
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return measure.Sample{}, err
	}
	sample, err := run(scratch)
	return sample, errors.Join(err, os.RemoveAll(scratch))
}

func runAssay(repo string) (measure.Sample, error) {
	return inScratch(func(scratch string) (measure.Sample, error) {
		cmd := exec.Command(absolute(*assay), "check", "--all", "--json")
		cmd.Dir, cmd.Env = repo, append(os.Environ(), "ASSAY_HOME="+scratch)
		return measure.Run(cmd)
	})
}

func countAssay(sample measure.Sample) (counted tally, err error) {
	var check model.Check
	err = json.Unmarshal(sample.Stdout, &check)
	for _, m := range check.Mutants {
		if m.Outcome.Decided() && !m.Unreached {
			if counted.executed++; m.Outcome == model.Missed {
				counted.survived++
			}
		}
	}
	return counted, err
}

func runGremlins(repo string) (measure.Sample, error) {
	return inScratch(func(scratch string) (measure.Sample, error) {
		result := filepath.Join(scratch, "result.json")
		// Gremlins derives its time limit from a first run, which must not come from Go's test cache.
		cmd := exec.Command(absolute(*gremlins), "unleash", "--output", result)
		cmd.Dir, cmd.Env = repo, append(os.Environ(), "TMPDIR="+scratch, "GOFLAGS=-count=1 "+os.Getenv("GOFLAGS"))
		sample, err := measure.Run(cmd)
		if err == nil {
			sample.Stdout, err = os.ReadFile(result)
		}
		return sample, err
	})
}

func countGremlins(sample measure.Sample) (counted tally, err error) {
	var result struct {
		Files []struct{ Mutations []struct{ Status string } }
	}
	err = json.Unmarshal(sample.Stdout, &result)
	for _, file := range result.Files {
		for _, mutation := range file.Mutations {
			switch mutation.Status {
			case "LIVED":
				counted.survived++
				counted.executed++
			case "KILLED", "TIMED OUT":
				counted.executed++
			}
		}
	}
	return counted, err
}

// absolute lets a program be named from here and run in the repo.
func absolute(program string) string {
	if found, err := exec.LookPath(program); err == nil {
		program, _ = filepath.Abs(found)
	}
	return program
}
