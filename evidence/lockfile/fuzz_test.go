package lockfile

import "testing"

func FuzzAnyLockfileIsReadOrRefused(f *testing.F) {
	f.Add("[[package]]\nname = 'a'\nversion = '1'\nsource = 'registry+b'\n")
	f.Add(`{"default": {"a": {"version": "==1"}}, "packages": {"node_modules/@a/b": {"version": "1"}}, "dependencies": {"a": {"version": "npm:b@1"}}}`)
	f.Add(`{"packages": {"a": ["@a/b@1", ""],}}`)
	f.Add("packages:\n  /@a/b@1(c@2): {}\n  /d/1.0.0_e: {}\n")
	f.Add("\"@a/b@^1\", c@npm:d@2:\n  version \"1\"\n")
	f.Add("module m\nrequire a.b/c v1.0.0\nreplace a.b/c => d.e/f v1.1.0\n")
	f.Add("a[b]==1.0 ; c \\\n --hash=d\n-r e\n")
	f.Fuzz(func(t *testing.T, text string) {
		for name := range readers {
			packages, _ := Read(name, []byte(text))
			for _, found := range packages {
				if found.Line < 0 || len(found.Name) > 3*len(text) {
					t.Fatalf("%s gives %+v", name, found)
				}
			}
		}
	})
}
