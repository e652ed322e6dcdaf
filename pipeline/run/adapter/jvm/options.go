package jvm

import (
	"os"
	"os/user"
	"slices"
	"strings"

	"github.com/assay-gate/assay/pipeline/run/process"
)

// userHome is the JVM's, which comes from the account and not from HOME.
func userHome(jvmOptions []string) string {
	if home := option(jvmOptions, "-Duser.home"); home != "" {
		return home
	}
	if account, err := user.Current(); err == nil {
		return account.HomeDir
	}
	return os.Getenv("HOME")
}

// wordsOf splits the values of these variables.
func wordsOf(env []string, names ...string) (words []string) {
	for _, name := range names {
		words = append(words, strings.Fields(process.Getenv(env, name))...)
	}
	return words
}

// option returns the value of the last of these options, written as two words or with "=".
func option(words []string, names ...string) string {
	for i, word := range slices.Backward(words) {
		name, value, joined := strings.Cut(word, "=")
		if joined && slices.Contains(names, name) {
			return value
		} else if slices.Contains(names, word) && i+1 < len(words) {
			return words[i+1]
		}
	}
	return ""
}
