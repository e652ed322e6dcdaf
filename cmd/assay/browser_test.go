package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// A browser is headless Chromium, driven through the WebDriver protocol.
type browser struct {
	t       *testing.T
	session string
}

func openBrowser(t *testing.T) *browser {
	driver := exec.Command("chromedriver", "--port=0")
	announcements, err := driver.StdoutPipe()
	if err == nil {
		err = driver.Start()
	}
	if err != nil {
		t.Fatalf("%v; `make tools` installs Chromium", err)
	}
	t.Cleanup(func() { _, _ = driver.Process.Kill(), driver.Wait() })
	b := &browser{t: t}
	for lines := bufio.NewScanner(announcements); b.session == "" && lines.Scan(); {
		if _, port, found := strings.Cut(lines.Text(), "successfully on port "); found {
			b.session = "http://127.0.0.1:" + strings.TrimSuffix(port, ".") + "/session"
		}
	}
	args := []string{"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync"}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root without it
	}
	var created struct{ SessionID string }
	b.call(http.MethodPost, "", object{"capabilities": object{"alwaysMatch": object{
		"goog:chromeOptions": object{"args": args}, "timeouts": object{"implicit": 60000},
	}}}, &created)
	b.session += "/" + created.SessionID
	t.Cleanup(func() { b.call(http.MethodDelete, "", object{}, nil) })
	return b
}

type object = map[string]any

func (b *browser) call(method, path string, body, value any) {
	b.t.Helper()
	encoded, _ := json.Marshal(body)
	if body == nil {
		encoded = nil
	}
	request, err := http.NewRequest(method, b.session+path, bytes.NewReader(encoded))
	if err != nil {
		b.t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		b.t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil || response.StatusCode != http.StatusOK {
		b.t.Fatalf("%s: %v %s", path, err, reply.Value)
	}
	if value != nil {
		_ = json.Unmarshal(reply.Value, value)
	}
}

// find waits for an element, and returns its path in the session.
func (b *browser) find(selector string) string {
	b.t.Helper()
	var found map[string]string
	b.call(http.MethodPost, "/element", object{"using": "css selector", "value": selector}, &found)
	for _, id := range found {
		return "/element/" + id
	}
	return ""
}

func (b *browser) text(selector string) (text string) {
	b.t.Helper()
	b.call(http.MethodGet, b.find(selector)+"/text", nil, &text)
	return text
}
