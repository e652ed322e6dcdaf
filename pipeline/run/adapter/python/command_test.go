package python

import (
	"strings"
	"testing"
)

func TestCommandsStartInTheCopysEnvironment(t *testing.T) {
	find := func(name string) (string, bool) { return "/copy/" + name, name == "pytest" }
	for command, want := range map[string]string{
		"pytest -q":                         "/copy/python /copy/pytest -q",
		"py.test -q":                        "/copy/python -m pytest -q",
		"../.venv/bin/python3.12 -m pytest": "/copy/python -m pytest",
		"./manage.py test":                  "/copy/python ./manage.py test",
		"make test":                         "make test",
	} {
		if got := strings.Join(rehome(strings.Fields(command), find), " "); got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}

func TestDjangoRunsInOneProcessAndOneOrder(t *testing.T) {
	for command, want := range map[string]string{
		"python manage.py test --parallel auto --shuffle 7 shop": "python manage.py test --noinput shop",
		"django-admin test --parallel shop --shuffle=7 -v 2":     "django-admin test --noinput shop -v 2",
		"make test": "make test",
	} {
		if got := strings.Join(forDjango(strings.Fields(command)), " "); got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}
