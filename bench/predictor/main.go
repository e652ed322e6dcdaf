// Command predictor measures and trains the predictor of misses, on the outcomes that are stored beside it.
//
//	predictor           prints its accuracy, with each repo left out of training in turn
//	predictor -write    also trains on all repos, and writes rules/predictor/weights.json
//	predictor -add OWNER/NAME CLONE PROVED GAUGED
//	                    stores the outcomes of one `assay check --json`, and the values that one with `--budget 1ms` gauged
//
// Run it from the project's root.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"
	"slices"
)

const (
	outcomesFolder = "bench/predictor/outcomes"
	weightsFile    = "rules/predictor/weights.json"
)

func main() {
	log.SetFlags(0)
	write, name := flag.Bool("write", false, "write the weights"), flag.String("add", "", "the name of a repo whose outcomes to store")
	flag.Parse()
	var err error
	if *name != "" {
		err = add(*name, flag.Arg(0), flag.Arg(1), flag.Arg(2))
	} else {
		err = measureAndTrain(*write)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func measureAndTrain(write bool) error {
	repos, err := loadRepos()
	if err != nil {
		return err
	}
	shipped := measure(repos)
	if !write {
		return nil
	}
	for _, r := range repos {
		shipped.Languages = append(shipped.Languages, r.Languages...)
	}
	slices.Sort(shipped.Languages)
	shipped.Languages, shipped.Weights = slices.Compact(shipped.Languages), train(repos)
	text, err := json.MarshalIndent(shipped, "", " ")
	if err != nil {
		return err
	}
	return os.WriteFile(weightsFile, append(text, '\n'), 0o644)
}
