package meaning

import (
	"reflect"
	"testing"

	"github.com/assay-gate/assay/rules"
)

func shipped(t testing.TB) Rules {
	t.Helper()
	loaded, err := Load(rules.Files)
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestEachFormatsExamples(t *testing.T) {
	all := shipped(t)
	for _, format := range all.Formats {
		shown := map[Effect]bool{}
		for _, e := range format.Examples {
			got := all.Compare(e.Path, []byte(e.Old), []byte(e.New)).Effect
			if shown[got] = true; got != Effect(e.Is) {
				t.Errorf("%s, from %q to %q: got %s, want %s", e.Path, e.Old, e.New, got, e.Is)
			}
		}
		if !shown[Same] || !shown[Behaviour] {
			t.Errorf("%s: give one example that changes behaviour, and one that changes nothing", format.Read.At)
		}
	}
}

func TestAChangeNamesItsSettingsAndFirstLine(t *testing.T) {
	got := shipped(t).Compare("a.yaml", []byte("title: a\nweb: {port: 1}\ngone: 1\n"), []byte("title: b\n\nweb: {port: 2}\n"))
	if want := (Change{Behaviour, 3, []string{"web.port", "gone"}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestANewFileIsNeverTheSame(t *testing.T) {
	if got := shipped(t).Compare("a.yaml", nil, []byte("# nothing\n")); got.Effect == Same {
		t.Errorf("got %+v", got)
	}
}

func FuzzAFileMeansTheSameAsItself(f *testing.F) {
	all := shipped(f)
	for _, format := range all.Formats {
		for _, e := range format.Examples {
			f.Add(e.Path, e.New)
		}
	}
	f.Fuzz(func(t *testing.T, path, text string) {
		if got := all.Compare(path, append([]byte{}, text...), []byte(text)).Effect; got != Same && got != Unknown {
			t.Errorf("got %s", got)
		}
	})
}

func TestTextThatIsNotUTF8IsUnknown(t *testing.T) {
	if got := shipped(t).Compare("a.properties", []byte("a=\xe9\n"), []byte("a=\xe8\n")); got.Effect != Unknown {
		t.Errorf("got %+v", got)
	}
}

func TestHunks(t *testing.T) {
	for name, c := range map[string]struct {
		path, old, head string
		want            []string // the file without each hunk
	}{
		"two settings":    {"a.yaml", "a: 1\nb: 1\nc: 1\n", "a: 2\nb: 1\nc: 2\n", []string{"a: 1\nb: 1\nc: 2\n", "a: 2\nb: 1\nc: 1\n"}},
		"gone and new":    {"a.sh", "a\nb\n", "b\nc\n", []string{"a\nb\nc\n", "b\n"}},
		"one and a move":  {"a.yaml", "a: 1\nb: 1\nc: 1\nd: 1\ne: 1\n", "b: 1\nc: 1\na: 1\nd: 1\ne: 2\n", []string{"a: 1\nb: 1\nc: 1\nd: 1\ne: 1\n"}},
		"halves of an if": {"a.sh", "a\n", "if b; then\na\nfi\n", []string{"a\n"}},
	} {
		var got []string
		all, old, head := shipped(t), []byte(c.old), []byte(c.head)
		for _, hunk := range all.Hunks(c.path, old, head, all.Compare(c.path, old, head)) {
			got = append(got, string(hunk.Undone))
		}
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
