// Command assay tells whether a change to a git repository is safe to ship, and proves it.
package main

import (
	"os"

	"github.com/assay-gate/assay/cmd/internal/cli"
)

func main() { os.Exit(cli.Main(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
