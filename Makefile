.PHONY: build demo test tools

# The toolchains that the machine lacked, if any.
export PATH := $(PATH):$(CURDIR)/.tools/base/bin

build:
	go build -o bin/assay ./cmd/assay

demo: build
	@testdata/example/run "$(CURDIR)/bin/assay"

# The real test runners that the transcripts drive, under .tools/.
tools:
	@for script in .ci/*.sh; do bash "$$script" || exit; done

test: tools
	go test -timeout 25m ./...
