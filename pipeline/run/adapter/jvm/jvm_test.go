package jvm

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/adapter/weave"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// reactor has app on lib, and tool by itself. The root builds into its own folder.
var reactor = records{
	{"part", "root", "/copy"}, {"makes", "root", "/copy"},
	{"part", "lib", "/copy/lib"}, {"makes", "lib", "/copy/lib/target"}, {"makes", "lib", "/elsewhere"}, {"compiles", "lib", "/copy/lib/A.java"},
	{"part", "app", "/copy/app"}, {"needs", "app", "lib"}, {"compiles", "app", "/copy/app/B.java"},
	{"test-source", "lib", "/copy/lib/test/a/T.java"}, {"test-source", "app", "/copy/app/test/a/T.java"},
	{"part", "tool", "/copy/tool"},
}

func programFor(edit adapter.Edit) *program {
	l := layoutOf(reactor, "/copy")
	return &program{
		runner: &runner{steps: map[testClass][]string{}}, copy: &workspace.Copy{Root: "/copy"},
		layout: l, edit: edit, affected: l.affectedBy(edit.File),
	}
}

func text(r records) string {
	var lines []string
	for _, record := range r {
		lines = append(lines, strings.Join(record, " "))
	}
	return strings.Join(slices.Compact(lines), "; ")
}

func TestOnlyProductsInTheCopyAreRemoved(t *testing.T) {
	products := layoutOf(reactor, "/copy").products
	if len(products) != 1 || !slices.Equal(products["lib"], []string{"lib/target"}) {
		t.Errorf("got %v", products)
	}
}

func TestAResourceRebuildsEveryPart(t *testing.T) {
	if got := layoutOf(reactor, "/copy").affectedBy("lib/limit.properties"); !slices.Equal(got, []string{"app", "lib", "root", "tool"}) {
		t.Errorf("got %v", got)
	}
}

func TestChoosingTests(t *testing.T) {
	for _, c := range []struct {
		edit adapter.Edit
		only []adapter.Test
		want string
	}{
		{adapter.Edit{}, nil, "mode all"},
		{adapter.Edit{File: "lib/A.java"}, nil, "part lib; part app"},
		{adapter.Edit{File: "app/B.java"}, []adapter.Test{{}}, "part app"},
		{adapter.Edit{File: "app/B.java", Whole: true}, nil, "mode all; part app"},
		{adapter.Edit{}, []adapter.Test{{Unit: "tool"}}, "part tool"},
		{adapter.Edit{}, []adapter.Test{{Unit: "app", Name: "a.T$In#x[#1]"}}, "part app; narrow app; class unit a/T; class unit a/T$In"},
	} {
		p := programFor(c.edit)
		p.remember(testClass{"app", "a.T$In"}, "unit")
		if got := text(p.choose(c.only, true)); got != c.want {
			t.Errorf("%v, %v: got %q, want %q", c.edit, c.only, got, c.want)
		}
	}
}

func TestAFailedStepIsBlamedUnlessItsReportsExplainIt(t *testing.T) {
	reports := t.TempDir()
	const failing = `<testsuite><testcase classname="a.T" name="adds(int)[1]"><failure>at a.T.adds(T.java:7)</failure></testcase></testsuite>`
	if err := os.WriteFile(filepath.Join(reports, "TEST-a.T.xml"), []byte(failing), 0o600); err != nil {
		t.Fatal(err)
	}
	test := adapter.Test{Unit: "app", Name: "a.T#adds"}
	for _, c := range []struct {
		failure []string
		want    []adapter.Test
	}{
		{[]string{"tests-failed", "app", "why"}, []adapter.Test{test}},
		{[]string{"tests-failed", "lib", "why"}, []adapter.Test{test, {Unit: "lib"}}},
		{[]string{"failed", "app", "a crash"}, []adapter.Test{test, {Unit: "app"}}},
	} {
		found, err := programFor(adapter.Edit{}).collect(records{{"tests", "app", "unit", reports}, c.failure, {"end"}}, process.Result{}, nil)
		same := func(r adapter.Result, want adapter.Test) bool { return r.Test == want && r.Status == adapter.Failed }
		if err != nil || !slices.EqualFunc(found, c.want, same) {
			t.Fatalf("%v: got %v, %v", c.failure, found, err)
		}
		if found[0].File != "app/test/a/T.java" || found[0].Line != 7 {
			t.Errorf("placed at %s:%d", found[0].File, found[0].Line)
		}
	}
}

func TestALedgerHoldsAnyTextAndSurvivesAKill(t *testing.T) {
	channel := t.TempDir()
	if err := os.WriteFile(filepath.Join(channel, "ledger"), []byte("failed\x00a b\x00one\nend\x00\nen"), 0o600); err != nil {
		t.Fatal(err)
	}
	ledger, err := readLedger(channel)
	if err != nil || len(ledger) != 1 || ledger[0][2] != "one\nend" || ledger.ended() {
		t.Errorf("got %q, %v", ledger, err)
	}
}

func TestMavenNeverInstalls(t *testing.T) {
	got := strings.Join(loadKnowledge().Maven.withoutInstalling(strings.Fields("mvn -pl deploy -P install clean install deploy")), " ")
	if got != "mvn -pl deploy -P install clean verify verify" {
		t.Errorf("got %q", got)
	}
}

func TestTheLastOptionWins(t *testing.T) {
	for words, want := range map[string]string{"-s a --settings=b": "b", "--settings=b -s a": "a", "test -s": "", "-show x": ""} {
		if got := option(strings.Fields(words), "-s", "--settings"); got != want {
			t.Errorf("%s gives %q", words, got)
		}
	}
}

func TestACacheInTheCheckoutIsNotShared(t *testing.T) {
	for folder, shared := range map[string]bool{"/me/.m2/repository": true, "/repo/.m2/repository": false, ".m2/repository": false} {
		r := &runner{suite: model.Suite{Command: model.Command{Argv: []string{"mvn", "test"}}}}
		r.shareCache(folder, "/repo")
		argv, _ := maven{runner: r}.command(&workspace.Copy{Keep: "/keep"}, "/shim")
		if own := option(argv, "-Dmaven.repo.local") == "/keep/maven-repository"; own == shared || slices.Contains(r.description.Caches, folder) != shared {
			t.Errorf("%s: runs %q, and may write to %q", folder, argv, r.description.Caches)
		}
	}
}

func TestLocalRepository(t *testing.T) {
	settings := filepath.Join(t.TempDir(), "settings.xml")
	if got := localRepository(settings, "/me"); got != "/me/.m2/repository" {
		t.Errorf("without settings: %q", got)
	}
	content := "\uFEFF<?xml version=\"1.0\"?>\r\n<settings><localRepository> ${user.home}/jars </localRepository></settings>"
	if err := os.WriteFile(settings, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := localRepository(settings, "/me"); got != "/me/jars" {
		t.Errorf("with settings: %q", got)
	}
}

func TestStrictOptionsAreToldFromOthers(t *testing.T) {
	known := *loadKnowledge()
	strict := regexp.MustCompile(known.StrictOptions)
	for option, want := range map[string]string{
		"-Xlint:all -Werror":                     "-Xlint:all ",
		"-Xplugin:ErrorProne\n -Xep:NullAway:ON": "",
		"javac-with-errorprone":                  "javac",
		"-Xplugin:Manifold":                      "-Xplugin:Manifold",
	} {
		if got := strict.ReplaceAllString(option, ""); got != want {
			t.Errorf("%q becomes %q", option, got)
		}
	}
}

func TestAMutantIsCompiledWithoutTheStrictOptionsOrTheModule(t *testing.T) {
	ledger := records{{"javac", "lib", "main", "/jdk"}, {"javac-source", "main", "/A.java"}, {"javac-source", "main", "/module-info.java"}}
	for _, word := range strings.Fields("-d /out -classpath /a.jar: --module-path /b.jar -Werror -g -J-Xmx1g --release 11 /A.java") {
		ledger.add("javac-word", "main", word)
	}
	c := compilationsIn(ledger, *loadKnowledge())[0]
	got := strings.Join(slices.Concat(c.options, c.classPath, c.sources), " ")
	if want := "-g --release 11 /out /a.jar /b.jar /A.java"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatRulesOutTheFastPath(t *testing.T) {
	known := *loadKnowledge()
	r := &runner{known: known, toolKnowledge: known.Maven}
	junit := records{{"loaded", "org/junit/runner/Runner"}, {"folder", "/copy/app"}}
	for want, seen := range map[string]*observation{
		"":                       {ledger: records{{"step", "tool", "shade:shade"}, {"beside-tests", "app", "jacoco:prepare-agent"}}},
		"shade:shade may run":    {ledger: records{{"step", "app", "shade:shade"}}},
		"docker:start runs":      {ledger: records{{"beside-tests", "tool", "docker:start"}}},
		"may run the code":       {products: map[string][]byte{"lib/target/classes/META-INF/maven/plugin.xml": nil}},
		"are not JUnit's":        {launches: []*launch{{part: "app"}}},
		"report no method names": {launches: []*launch{{part: "app", facts: junit}}},
		"run with --module-path": {launches: []*launch{{part: "app", tests: []string{"A#b"}, facts: append(records{{"option", "--module-path=/a"}}, junit...)}}},
	} {
		seen.root = "/copy"
		if got := seen.obstacle(r, layoutOf(reactor, "/copy"), []string{"lib", "app"}); !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestAnErrorIsBlamedOnItsVariantOrElseOnItsFunction(t *testing.T) {
	cloth := weave.Cloth{Text: []byte("f\n0\n1\n}\ng\n2\n"), Variants: map[int]model.Span{0: {Start: 2, End: 3}, 1: {Start: 4, End: 5}, 2: {Start: 10, End: 11}}}
	var strands []weave.Strand
	for number, function := range []string{"f", "f", "g"} {
		strands = append(strands, weave.Strand{Number: number, Mutant: &model.Mutant{Function: function}})
	}
	for c, want := range map[complaint][]weave.Strand{
		{line: 3}: strands[1:2],
		{line: 4}: strands[:2],
		{line: 5, code: "compiler.err.limit.code"}: strands[2:],
	} {
		if got := blame(c, cloth, strands); !slices.Equal(got, want) {
			t.Errorf("line %d: got %v, want %v", c.line, got, want)
		}
	}
}
