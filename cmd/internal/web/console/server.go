// Package console is `assay serve`: a JSON interface to the connected repositories and saved results, and a page that uses it.
package console

import (
	"crypto/subtle"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/assay-gate/assay/cmd/internal/report"
	"github.com/assay-gate/assay/cmd/internal/report/export"
	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/pipeline/batch/pool"
)

//go:embed page
var page embed.FS

// A Server answers only requests that have its token, name one of its hosts, and come from no other site.
type Server struct {
	Home   home.Dirs
	Token  string
	Hosts  []string // in lower case, and without ports
	Roots  []string // absolute, and with no symlink in them
	Pool   *pool.Pool
	Bundle string // the folder of an organisation's policy
}

// Handler returns the routes behind their guard.
func (s *Server) Handler() http.Handler {
	files, _ := fs.Sub(page, "page") // the name is valid
	routes := http.NewServeMux()
	for _, path := range []string{"/{$}", "/style.css", "/dom.js", "/main.js", "/repos.js", "/batches.js"} {
		routes.Handle("GET "+path, http.FileServerFS(files))
	}
	routes.HandleFunc("GET /palette.css", func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "palette.css", time.Time{}, strings.NewReader(export.Palette))
	})
	for pattern, handle := range map[string]endpoint{
		"POST /repos/probe":          s.probe,
		"GET /repos":                 s.listRepos,
		"POST /repos":                s.connect,
		"PUT /repos":                 s.edit,
		"DELETE /repos":              s.disconnect,
		"GET /repos/results":         s.listResults,
		"GET /repos/results/{id}":    s.openResult,
		"GET /batches":               s.listBatches,
		"GET /batches/{name}":        s.askBatch,
		"GET /batches/{name}/result": s.openRecord,
	} {
		routes.Handle(pattern, handle)
	}
	return s.guard(routes)
}

// guard takes the token from the Authorization header, or from the start of the path. The page is opened
// there, so its own requests carry it with no cookie, which other ports of this host would also get.
func (s *Server) guard(routes http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for name, value := range map[string]string{
			"Content-Security-Policy": "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
			"X-Content-Type-Options":  "nosniff", "Referrer-Policy": "same-origin", "Cache-Control": "no-store",
		} {
			w.Header().Set(name, value)
		}
		prefix, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		scheme, bearer, _ := strings.Cut(r.Header.Get("Authorization"), " ")
		switch origin := r.Header.Get("Origin"); {
		case !slices.Contains(s.Hosts, strings.ToLower((&url.URL{Host: r.Host}).Hostname())):
			refuse(w, failure{http.StatusForbidden, "This server does not go by that name. Open the address that it printed, or start it with --host."})
		case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host:
			refuse(w, failure{http.StatusForbidden, "Pages of other sites may not use this server."})
		case s.isToken(prefix) && r.URL.Path == "/"+prefix:
			http.Redirect(w, r, r.URL.Path+"/", http.StatusTemporaryRedirect)
		case s.isToken(prefix):
			http.StripPrefix("/"+prefix, routes).ServeHTTP(w, r)
		case strings.EqualFold(scheme, "Bearer") && s.isToken(bearer):
			routes.ServeHTTP(w, r)
		default:
			w.Header().Set("WWW-Authenticate", "Bearer")
			refuse(w, failure{http.StatusUnauthorized, "The token is missing or wrong. Open the address that `assay serve` printed, or send Authorization: Bearer TOKEN."})
		}
	})
}

func (s *Server) isToken(given string) bool {
	return given != "" && subtle.ConstantTimeCompare([]byte(given), []byte(s.Token)) == 1
}

// A failure is an error with its own status. Any other is one that the request could not be carried out for.
type failure struct {
	status  int
	message string
}

func (f failure) Error() string { return f.message }

// An endpoint returns a document to send as JSON.
type endpoint func(*http.Request) (any, error)

func (e endpoint) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	r.Body = http.MaxBytesReader(w, r.Body, 1<<20)
	if document, err := e(r); err != nil {
		refuse(w, err)
	} else {
		send(w, http.StatusOK, document)
	}
}

func refuse(w http.ResponseWriter, err error) {
	status := http.StatusUnprocessableEntity
	if known, ok := errors.AsType[failure](err); ok {
		status = known.status
	}
	send(w, status, map[string]string{"error": err.Error()})
}

func send(w http.ResponseWriter, status int, document any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = report.JSON(w, document) // the client has gone
}

func decode(r *http.Request, into any) error {
	body := json.NewDecoder(r.Body)
	body.DisallowUnknownFields()
	if err := body.Decode(into); err != nil {
		return failure{http.StatusBadRequest, fmt.Sprintf(`The body cannot be read: %v. Send a JSON object of up to 1 MiB, such as {"path": "/srv/repo"}.`, err)}
	}
	return nil
}
