package jvm

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// A compilation is one call of javac by the build tool.
type compilation struct {
	part, step, home string
	folder           string // of its classes
	classPath        []string
	processorPath    []string
	options          []string // all the others, less the strict ones
	sources          []string
}

func compilationsIn(ledger records, known knowledge) (all []*compilation) {
	strict := regexp.MustCompile(known.StrictOptions)
	for _, fields := range ledger.of("javac", 3) {
		c := &compilation{part: fields[0], step: fields[1], home: fields[2], sources: ledger.after("javac-source", fields[1])}
		c.sources = slices.DeleteFunc(c.sources, func(file string) bool { return filepath.Base(file) == "module-info.java" })
		for words := ledger.after("javac-word", c.step); len(words) > 0; words = words[1:] {
			switch word := words[0]; {
			case len(words) > 1 && slices.Contains(known.Fast.PlacingOptions, word):
				c.note(word, words[1])
				words = words[1:]
			case !strings.HasSuffix(word, ".java") && !strings.HasPrefix(word, "-J") && !strict.MatchString(word):
				c.options = append(c.options, word)
			}
		}
		if c.folder != "" {
			c.classPath = append([]string{c.folder}, c.classPath...)
			all = append(all, c)
		}
	}
	return all
}

func (c *compilation) note(option, value string) {
	paths := slices.DeleteFunc(filepath.SplitList(value), func(path string) bool { return path == "" })
	switch option {
	case "-d":
		c.folder = value
	case "-classpath", "--module-path":
		c.classPath = append(c.classPath, paths...)
	case "-processorpath":
		c.processorPath = paths
	}
}

// A javac is a compiler that stays warm. It reads requests from descriptor 3 and answers on 4, in records:
//
//	step STEP      requests for one step share their open jars
//	option WORD
//	source FILE
//	mode compare   with the classes that are on the class path
//	end
//
//	error FILE LINE CODE MESSAGE
//	constant NAME  other files may hold a copy of its old value
//	reshaped       a signature that other files can see has changed
//	built
//	remarks TEXT
//	end
type javac struct {
	requests *os.File
	answers  *bufio.Reader
	ended    chan string // gives its output
	stop     context.CancelFunc
}

func (r *runner) startJavac(ctx context.Context, c *workspace.Copy, s shim, home string) (*javac, error) {
	theirRequests, requests, err := os.Pipe()
	answers, theirAnswers, otherErr := os.Pipe()
	if err := errors.Join(err, otherErr); err != nil {
		return nil, err
	}
	classPath := strings.Join(append(compilerJar(home), s.worker()), ":")
	argv := slices.Concat([]string{filepath.Join(home, "bin", "java")}, r.known.JVMOptions, []string{"-cp", classPath, "assay.Javac"})
	j := &javac{requests: requests, answers: bufio.NewReader(answers), ended: make(chan string, 1)}
	ctx, j.stop = context.WithCancel(ctx)
	go func() {
		ended, err := c.Run(ctx, process.Spec{Argv: argv, Dir: r.suite.Dir, Env: r.env, Files: []*os.File{theirRequests, theirAnswers}})
		_, _, _ = theirRequests.Close(), theirAnswers.Close(), answers.Close()
		j.ended <- fmt.Sprintln(ended.Output, err)
		close(j.ended)
	}()
	return j, nil
}

func (j *javac) close() {
	j.stop()
	<-j.ended
	_ = j.requests.Close()
}

// ask returns a *adapter.BuildError if the compiler has gone.
func (j *javac) ask(request records) (records, error) {
	request.add("end")
	_, err := j.requests.Write(request.bytes())
	var text, line []byte
	for err == nil && !bytes.HasSuffix(text, []byte(recordEnd+"end"+recordEnd)) {
		line, err = j.answers.ReadBytes('\n')
		text = append(text, line...)
	}
	if err != nil {
		return nil, &adapter.BuildError{Output: "The compiler has stopped: " + <-j.ended}
	}
	return parseRecords(text), nil
}

// request words a call that puts some sources' classes in a folder of their own. It looks in first before its class path.
func (c *compilation) request(folder string, first, sources []string) (request records) {
	request.add("step", c.step)
	request.addEach("option", c.options)
	request.addEach("option", []string{
		"-d", folder, "-s", folder, "-sourcepath", "", "-implicit:none", "-nowarn", "-Xmaxerrs", "10000",
		"-classpath", strings.Join(slices.Concat(first, c.classPath), ":"),
	})
	if c.processorPath != nil {
		request.addEach("option", []string{"-processorpath", strings.Join(c.processorPath, ":")})
	}
	request.addEach("source", sources)
	return request
}

// A complaint is one compile error.
type complaint struct {
	file          string
	line          int
	code, message string
}

func complaintsIn(answer records) (all []complaint) {
	for _, fields := range answer.of("error", 4) {
		line, _ := strconv.Atoi(fields[1])
		all = append(all, complaint{fields[0], line, fields[2], fields[3]})
	}
	return all
}

func (c complaint) String() string {
	return fmt.Sprintf("%s:%d: %s", filepath.Base(c.file), c.line, c.message)
}

// refusal says why an answer is not `built`.
func refusal(answer records) string {
	if all := complaintsIn(answer); len(all) > 0 {
		return all[0].String()
	}
	return strings.Join(answer.after("remarks"), "")
}
