// Command probe times `assay probe` on cloned repositories, beside Kraft's probe and `git ls-tree -r`.
//
//	go run ./bench/probe -assay BINARY [-kraft PYTHON] [-rounds N] REPO...
//
// PYTHON is an interpreter that has kraft-sdlc installed.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/assay-gate/assay/bench/internal/measure"
)

// kraftProbe is the work of the one process that Kraft's server starts for each probe.
const kraftProbe = `
import sys, pathlib
from kraft import detect
detect.propose(pathlib.Path(sys.argv[1]), detect.load())
`

type bench struct {
	assay, kraft, scratch string
	rounds                int
}

func main() {
	var b bench
	flag.StringVar(&b.assay, "assay", "assay", "the Assay binary")
	flag.StringVar(&b.kraft, "kraft", "", "a Python that has kraft-sdlc; without one, the peer is left out")
	flag.IntVar(&b.rounds, "rounds", 11, "runs of each, of which the median counts")
	if flag.Parse(); flag.NArg() == 0 || b.rounds < 1 {
		log.Fatal("give one or more cloned repositories, and at least one round")
	}
	if err := b.run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func (b bench) run(repos []string) (err error) {
	if b.scratch, err = os.MkdirTemp("", "assay-bench"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.scratch)) }()
	fmt.Println("| Repository | Files | Assay, empty store | Assay, again | `git ls-tree -r` | Assay / git | Kraft | Kraft / Assay |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|")
	for _, repo := range repos {
		if err := b.row(repo); err != nil {
			return fmt.Errorf("%s: %w", repo, err)
		}
	}
	return nil
}

func (b bench) row(repo string) error {
	home := filepath.Join(b.scratch, "home")
	again := measure.Passing(".", "ASSAY_HOME="+home, b.assay, "probe", repo, "--json")
	first := func() (measure.Sample, error) {
		if err := os.RemoveAll(home); err != nil {
			return measure.Sample{}, err
		}
		return again()
	}
	contenders := []func() (measure.Sample, error){first, again, measure.Passing(".", "LC_ALL=C", "git", "-C", repo, "ls-tree", "-r", "HEAD")}
	if b.kraft != "" {
		contenders = append(contenders, measure.Passing(".", "KRAFT_HOME="+b.scratch, b.kraft, "-P", "-c", kraftProbe, repo))
	}
	medians, err := measure.Alternate(b.rounds, contenders...)
	if err != nil {
		return err
	}
	assay, git, peer := medians[0], medians[2], "| | |"
	if b.kraft != "" {
		peer = fmt.Sprintf("| %s | %.1fx |", millis(medians[3]), ratio(medians[3], assay))
	}
	fmt.Printf("| %s | %d | %s | %s | %s | %.1fx %s\n", filepath.Base(repo), strings.Count(string(git.Stdout), "\n"),
		millis(assay), millis(medians[1]), millis(git), ratio(assay, git), peer)
	return nil
}

func millis(sample measure.Sample) string {
	return fmt.Sprintf("%.1f ms", float64(sample.Wall)/float64(time.Millisecond))
}

func ratio(a, b measure.Sample) float64 { return float64(a.Wall) / float64(b.Wall) }
