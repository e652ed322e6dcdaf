package jvm

import (
	"cmp"
	"context"
	"encoding/xml"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay-gate/assay/pipeline/run/adapter"
	"github.com/assay-gate/assay/pipeline/run/process"
	"github.com/assay-gate/assay/pipeline/run/workspace"
)

// Maven is the adapter for Surefire and Failsafe.
var Maven = adapter.Kind{Open: openMaven}

type maven struct{ *runner }

func openMaven(_ context.Context, setup adapter.Setup) (adapter.Runner, error) {
	r, err := newRunner("Maven", setup)
	if err != nil {
		return nil, err
	}
	config, _ := os.ReadFile(filepath.Join(setup.Installed, setup.Suite.Dir, ".mvn", "maven.config"))
	options := wordsOf(r.env, "JAVA_TOOL_OPTIONS", "MAVEN_OPTS", "MAVEN_ARGS")
	r.dependOn(options...)
	options = slices.Concat(options, strings.Fields(string(config)), setup.Suite.Argv)
	home := userHome(options)
	settings := cmp.Or(option(options, "-s", "--settings"), filepath.Join(home, ".m2", "settings.xml"))
	if !filepath.IsAbs(settings) {
		settings = filepath.Join(setup.Installed, setup.Suite.Dir, settings)
	}
	r.dependOnFiles(settings, filepath.Join(home, ".m2", "toolchains.xml"))
	r.shareCache(cmp.Or(option(options, "-Dmaven.repo.local"), localRepository(settings, home)), setup.Installed)
	if isWrapper(setup.Suite.Argv[0]) {
		// Older wrappers go by the JVM's home, and newer ones by the shell's.
		for _, m2 := range []string{filepath.Join(home, ".m2"), filepath.Join(process.Getenv(r.env, "HOME"), ".m2")} {
			r.description.Caches = append(r.description.Caches, filepath.Join(cmp.Or(process.Getenv(r.env, "MAVEN_USER_HOME"), m2), "wrapper"))
		}
	}
	r.tool, r.toolKnowledge = maven{r}, r.known.Maven
	return r, nil
}

func localRepository(settingsFile, home string) string {
	var settings struct {
		LocalRepository string `xml:"localRepository"`
	}
	text, _ := os.ReadFile(settingsFile)
	_ = xml.Unmarshal(text, &settings) // Maven words the complaint
	folder := cmp.Or(strings.TrimSpace(settings.LocalRepository), "${user.home}/.m2/repository")
	return strings.NewReplacer("${user.home}", home, "${env.HOME}", home).Replace(folder)
}

func (maven) equip(*workspace.Copy) error { return nil }

// extension is compiled against the Maven that will load it.
func (m maven) extension(ctx context.Context, c *workspace.Copy) (folders, classPath []string, err error) {
	home, err := m.home(ctx, c)
	return []string{"maven"}, []string{filepath.Join(home, "lib", "*")}, err
}

var homeLine = regexp.MustCompile(`(?m)^Maven home: (.+?)\r?$`)

func (m maven) home(ctx context.Context, c *workspace.Copy) (string, error) {
	ended, err := c.Run(ctx, process.Spec{Argv: []string{m.suite.Argv[0], "--batch-mode", "--version"}, Dir: m.suite.Dir, Env: m.env})
	if err != nil {
		return "", err
	}
	found := homeLine.FindStringSubmatch(ended.Output)
	if found == nil {
		return "", m.problem("Maven does not start: " + process.LastLines(ended.Output))
	}
	return found[1], nil
}

func (m maven) command(c *workspace.Copy, compiled shim) (argv, env []string) {
	const extensions = "-Dmaven.ext.class.path"
	theirs := option(slices.Concat(wordsOf(m.env, "MAVEN_OPTS", "MAVEN_ARGS"), m.suite.Argv), extensions)
	argv = append(m.withoutInstalling(m.suite.Argv), extensions+"="+strings.TrimPrefix(theirs+":"+compiled.classes(), ":"))
	if m.ownCache {
		argv = append(argv, "-Dmaven.repo.local="+filepath.Join(c.Keep, "maven-repository"))
	}
	options := slices.Concat(m.known.JVMOptions, wordsOf(m.env, "MAVEN_OPTS"))
	return argv, append(slices.Clip(m.env), "MAVEN_OPTS="+strings.Join(options, " "))
}

// withoutInstalling ends the lifecycle at verify, so that nothing is installed even if the extension is not loaded.
func (k toolKnowledge) withoutInstalling(argv []string) []string {
	argv = slices.Clone(argv)
	for i := 1; i < len(argv); i++ {
		if phase, found := k.Instead[argv[i]]; found && !slices.Contains(k.Valued, argv[i-1]) {
			argv[i] = phase
		}
	}
	return argv
}
