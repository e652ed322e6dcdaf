package process

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// A shorter value, such as "true", would blank ordinary words.
const shortestSecret = 8

// Scrubber returns a function that takes secrets out of output before it is
// shown or saved: the values of env's secret-looking variables, passwords in
// URLs, authorization headers and private keys.
func Scrubber(env []string) func(string) string {
	secretName := regexp.MustCompile(`(?i)token|secret|passw|credential|(^|_)(key|apikey|auth|pass|pat|dsn)($|_)`)
	shapes := regexp.MustCompile(`(://[^/\s:@]*:)[^/\s@]+(@)|((?i:authorization: *\w+ +))\S+` +
		`|(-----BEGIN [A-Z ]*PRIVATE KEY-----)(?s:.*?)(-----END|$)`)
	var secrets, replacements []string
	for _, pair := range env {
		if name, value, _ := strings.Cut(pair, "="); len(value) >= shortestSecret && secretName.MatchString(name) {
			secrets = append(secrets, value)
		}
	}
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, secret := range secrets {
		replacements = append(replacements, secret, "[secret]")
	}
	values := strings.NewReplacer(replacements...)
	return func(text string) string {
		return shapes.ReplaceAllString(values.Replace(text), "$1$3$4[secret]$2$5")
	}
}
