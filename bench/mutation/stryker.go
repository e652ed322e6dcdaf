package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"

	"github.com/assay-gate/assay/bench/internal/measure"
)

// Stryker lies on the shelf, from `npm install --prefix SHELF/stryker typescript mocha @stryker-mutator/{core,vitest-runner,...}`.
func init() {
	peers = append(peers, tool{
		name: "stryker", target: 5, run: runStryker, count: countSchemaReport,
		serves: func(j job) bool { return j.has("package.json") && len(j.paths) > 0 && find(strykerProgram) != "" },
	})
}

const strykerProgram = "stryker/node_modules/.bin/stryker"

func runStryker(j job, scratch string) (measure.Sample, error) {
	mutate, err := strykerRanges(j)
	if err != nil {
		return measure.Sample{}, err
	}
	runner, err := strykerRunner(j)
	if err != nil {
		return measure.Sample{}, err
	}
	// Its own default leaves a core idle on a larger machine.
	report, config := filepath.Join(scratch, "report.json"), filepath.Join(scratch, "stryker.json")
	settings, err := json.Marshal(map[string]any{
		"testRunner": runner, "coverageAnalysis": "perTest", "concurrency": runtime.NumCPU(), "mutate": mutate,
		"tempDirName": filepath.Join(scratch, "sandbox"), "reporters": []string{"json"}, "jsonReporter": map[string]string{"fileName": report},
	})
	if err == nil {
		err = os.WriteFile(config, settings, 0o600)
	}
	if err != nil {
		return measure.Sample{}, err
	}
	sample, err := measure.Run(command(j.repo, find(strykerProgram), "run", config))
	if output := sample.Stdout; err == nil {
		if sample.Stdout, err = os.ReadFile(report); err != nil {
			err = fmt.Errorf("%w\n%s%s", err, output, sample.Stderr)
		}
	}
	return sample, err
}

// strykerRunner returns the plugin for the runner that the test scripts name. That of `node --test` is tap.
func strykerRunner(j job) (string, error) {
	manifest, err := os.ReadFile(filepath.Join(j.repo, "package.json"))
	if named := regexp.MustCompile(`"test[^"]*": ".*\b(vitest|jest|mocha)\b`).FindSubmatch(manifest); named != nil {
		return string(named[1]), nil
	}
	if j.has("node_modules/vitest") { // behind a wrapper
		return "vitest", nil
	}
	return "tap", err
}

// strykerRanges returns the job's paths, which must be files, or their changed lines as FILE:FIRST-LAST.
func strykerRanges(j job) (ranges []string, err error) {
	if j.base == "" {
		return j.paths, nil
	}
	hunk := regexp.MustCompile(`(?m)^@@ \S+ \+(\d+)(?:,(\d+))? @@`)
	for _, file := range j.paths {
		patch, err := command(j.repo, "git", "diff", "--unified=0", j.base+"...HEAD", "--", file).Output()
		if err != nil {
			return nil, err
		}
		for _, numbers := range hunk.FindAllStringSubmatch(string(patch), -1) {
			first, _ := strconv.Atoi(numbers[1])
			if count, _ := strconv.Atoi(cmp.Or(numbers[2], "1")); count > 0 {
				ranges = append(ranges, fmt.Sprintf("%s:%d-%d", file, first, first+count-1))
			}
		}
	}
	return ranges, nil
}
