package main

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// inBrowser runs a command that asks for a person, and presses a button on its page. It returns what the page showed and the command said.
func (s *site) inBrowser(b *browser, button string, args ...string) (shown, said string, err error) {
	s.t.Helper()
	var out bytes.Buffer
	cmd := s.command(args...)
	cmd.Stdout = &out
	stderr, _ := cmd.StderrPipe()
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	defer func() { _ = cmd.Process.Kill() }()
	messages := bufio.NewReader(stderr)
	first, _ := messages.ReadString('\n')
	address, _ := messages.ReadString('\n')
	if address = strings.TrimSpace(address); !strings.HasPrefix(address, "http://localhost:") {
		s.t.Fatalf("assay %v: %s", args, first)
	}
	s.requireGuarded(address)
	b.call(http.MethodPost, "/url", object{"url": address}, nil)
	pressed := b.find(button + ":enabled")
	shown = b.text("body")
	b.call(http.MethodPost, pressed+"/click", object{}, nil)
	shown += b.text("#status:not(:empty)")
	rest, _ := io.ReadAll(messages)
	err = cmd.Wait()
	return shown, out.String() + string(rest), err
}

// requireGuarded asks for the page under another host's name, and without its secret path.
func (s *site) requireGuarded(address string) {
	s.t.Helper()
	for _, spoil := range []func(*http.Request){func(r *http.Request) { r.Host = "example.com" }, func(r *http.Request) { r.URL.Path = "/" }} {
		request, _ := http.NewRequest(http.MethodGet, address, nil)
		spoil(request)
		response, err := http.DefaultClient.Do(request)
		if err != nil || response.Body.Close() != nil || response.StatusCode < http.StatusBadRequest {
			s.t.Fatalf("got %v, %v", response, err)
		}
	}
}

func TestPasskeyConfirmsAnAcceptance(t *testing.T) {
	t.Parallel()
	s, b := newSite(t, "accept: {passkey: true, with_change: true}", 1), openBrowser(t)
	b.call(http.MethodPost, "/webauthn/authenticator", object{
		"protocol": "ctap2", "transport": "internal", "hasUserVerification": true, "isUserVerified": true,
	}, nil)
	id := s.check().Findings[0].ID
	if said, err := s.command("accept", id, "--reason", "Early.").CombinedOutput(); err == nil || !strings.Contains(string(said), "trust.yaml has none") {
		t.Fatalf("accepted without an enrolled key: %s", said)
	}

	s.Do("checkout", "-q", "main")
	if shown, said, err := s.inBrowser(b, "#confirm", "init", "--passkey", "laptop"); err != nil || !strings.Contains(shown, "Done.") {
		t.Fatalf("%v\n%s\n%s", err, shown, said)
	}
	s.Save(nil)
	s.Do("checkout", "-q", "work")
	s.Do("rebase", "-q", "main")
	s.check()

	const reason = "It <b>only</b> prints."
	if _, said, err := s.inBrowser(b, "#decline", "accept", id, "--reason", reason); err == nil || s.check().Findings[0].Accepted {
		t.Fatalf("accepted although declined: %s", said)
	}
	if shown, said, err := s.inBrowser(b, "#confirm", "accept", id, "--share", "--reason", reason); err != nil || !strings.Contains(shown, reason) {
		t.Fatalf("%v\n%s\n%s", err, shown, said)
	}
	s.Save(nil)
	if check := s.check(); check.Verdict.Decision != "SHIP" || check.Acceptances[0].ConfirmedBy != "laptop" {
		t.Fatalf("got %+v, %+v", check.Verdict, check.Acceptances)
	}

	// The signature covers the reason, so an edited one no longer counts.
	shared, _ := os.ReadFile(filepath.Join(s.Root, ".assay/accepted.yaml"))
	s.Save(map[string]string{".assay/accepted.yaml": strings.Replace(string(shared), "prints", "deploys", 1)})
	if finding := s.check().Findings[0]; finding.Accepted || !strings.Contains(finding.Acceptance, "passkey") {
		t.Fatalf("got %+v", finding)
	}
}
