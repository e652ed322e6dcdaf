package compiler

import "slices"

// ReadPlan lists the files that a detector reads, as globs from the directory
// in hand. Tasks that it finds may refer to more.
func (r *Rules) ReadPlan(detector *Detector) ([]Read, error) {
	var reads []Read
	expressions := []Expr{detector.When, detector.Workspace}
	for _, step := range slices.Concat(detector.Setup, detector.Build, detector.Test) {
		expressions = append(expressions, step.When)
		for _, match := range placeholder().FindAllString(step.Run.Value, -1) {
			name, _ := placeholderName(match)
			expressions = append(expressions, r.Define[name])
		}
		if file := r.TaskFiles[detector.ReaderFor(step).Value]; file != nil {
			for _, source := range file.Sources {
				for _, name := range source.Files {
					reads = union(reads, []Read{{name, source.Format.Value}})
				}
			}
		}
	}
	for _, expr := range expressions {
		if expr.Value == "" {
			continue
		}
		compiled, err := r.program(expr)
		if err != nil {
			return nil, err
		}
		reads = union(reads, compiled.reads)
	}
	return reads, nil
}

// ReaderFor returns the name of the task file in which a step looks for its tasks.
func (d *Detector) ReaderFor(step Step) Expr {
	if step.Reader.Value != "" {
		return step.Reader
	}
	return d.Reader
}
