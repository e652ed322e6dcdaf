// Package web serves pages to a browser on this machine.
package web

import (
	"context"
	"crypto/rand"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/assay-gate/assay/evidence/model"
	"github.com/assay-gate/assay/policy/passkey"
)

//go:embed passkey.html passkey.js
var pages embed.FS

const patience = 5 * time.Minute

// A ceremony is what the page shows and asks the browser for.
type ceremony struct {
	Title       string      `json:"title"`
	Facts       [][2]string `json:"facts"`
	Challenge   string      `json:"challenge"`
	Enrol       string      `json:"enrol"` // the new key's name, or empty to sign
	Credentials []string    `json:"credentials"`
}

// Enrol has a person make a passkey. announce gets the page's address.
func Enrol(ctx context.Context, name string, announce func(url string)) (key passkey.Key, err error) {
	challenge := []byte(rand.Text())
	c := ceremony{Title: "Enrol a passkey", Facts: [][2]string{{"Name", name}}, Enrol: name, Challenge: base64.RawURLEncoding.EncodeToString(challenge)}
	err = c.hold(ctx, announce, func(answer []byte) (err error) {
		key, err = passkey.Register(name, challenge, answer)
		return err
	})
	return key, err
}

// Confirm has a person sign an acceptance with one of the keys.
func Confirm(ctx context.Context, a model.Acceptance, keys []passkey.Key, announce func(url string)) (*model.Assertion, error) {
	c := ceremony{
		Title:     "Accept this finding?",
		Facts:     [][2]string{{"File", a.File}, {"Finding", a.Kind + " " + a.Finding}, {"Reason", a.Reason}},
		Challenge: base64.RawURLEncoding.EncodeToString(passkey.Challenge(a)),
	}
	for _, key := range keys {
		c.Credentials = append(c.Credentials, key.Credential)
	}
	err := c.hold(ctx, announce, func(answer []byte) (err error) {
		if a.Passkey, err = passkey.Assertion(answer); err == nil {
			_, err = passkey.Signer(a, keys)
		}
		return err
	})
	return a.Passkey, err
}

// hold serves the page, on loopback and under a secret path, until the browser answers once.
func (c ceremony) hold(ctx context.Context, announce func(string), verify func(answer []byte) error) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	host, secret := fmt.Sprint(passkey.RelyingParty, ":", listener.Addr().(*net.TCPAddr).Port), "/"+rand.Text()+"/"
	answers, verdicts := make(chan []byte), make(chan error)
	routes := http.NewServeMux()
	routes.HandleFunc("GET "+secret+"{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, pages, "passkey.html") })
	routes.HandleFunc("GET "+secret+"passkey.js", func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, pages, "passkey.js") })
	routes.HandleFunc("GET "+secret+"ceremony", func(w http.ResponseWriter, _ *http.Request) { _ = json.NewEncoder(w).Encode(c) })
	routes.HandleFunc("POST "+secret+"answer", func(w http.ResponseWriter, r *http.Request) {
		answer, _ := io.ReadAll(http.MaxBytesReader(w, r.Body, 1<<20))
		select {
		case answers <- answer:
			if err := <-verdicts; err != nil {
				http.Error(w, err.Error(), http.StatusBadRequest)
			}
		case <-r.Context().Done():
		}
	})
	server := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if origin := r.Header.Get("Origin"); r.Host != host || origin != "" && origin != "http://"+host {
			http.Error(w, "Open the address that Assay printed.", http.StatusForbidden)
			return
		}
		w.Header().Set("Content-Security-Policy", "default-src 'self'; style-src 'unsafe-inline'; frame-ancestors 'none'")
		routes.ServeHTTP(w, r)
	})}
	go func() { _ = server.Serve(listener) }()
	defer func() {
		// The page is owed its reply, but a browser's spare connection is not waited for.
		soon, cancel := context.WithTimeout(context.WithoutCancel(ctx), 300*time.Millisecond)
		defer cancel()
		_, _ = server.Shutdown(soon), server.Close()
	}()

	announce("http://" + host + secret)
	select {
	case answer := <-answers:
		if len(answer) == 0 {
			err = &model.Problem{Cause: "it was declined in the browser", Remedy: "Nothing was saved."}
		} else if err = verify(answer); err != nil {
			err = &model.Problem{Cause: "the passkey's answer was refused: " + err.Error(), Remedy: "Try again with an enrolled passkey."}
		}
		verdicts <- err
		return err
	case <-time.After(patience):
		return &model.Problem{Cause: fmt.Sprint("no one answered within ", patience), Remedy: "Run the command again, and have a person open its address."}
	case <-ctx.Done():
		return ctx.Err()
	}
}
