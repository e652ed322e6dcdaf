package cli

import "github.com/spf13/cobra"

func probeCommands() []*cobra.Command { return nil }
