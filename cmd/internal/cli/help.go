package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/assay-gate/assay/cmd/internal/report"
	"github.com/assay-gate/assay/evidence/source"
)

func addGroup(root *cobra.Command, title string, commands []*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}

// addHelp adds cobra's own commands, and gives every command its examples and completions.
func addHelp(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	help, _, _ := root.Find([]string{"help"})
	help.Example = "  assay help gate fast"
	for shell, example := range map[string]string{
		"bash": "source <(assay completion bash)", "zsh": "source <(assay completion zsh)",
		"fish": "assay completion fish | source", "powershell": "assay completion powershell | Out-String | Invoke-Expression",
	} {
		command, _, _ := root.Find([]string{"completion", shell})
		command.Example = "  " + example
	}
	finish(root)
	show := root.HelpFunc()
	root.SetHelpFunc(func(command *cobra.Command, args []string) {
		command.Flags().VisitAll(func(flag *pflag.Flag) {
			if flag.Value.Type() == "bool" {
				flag.Value = plainSwitch{flag.Value}
			}
		})
		show(command, args)
	})
}

// A plainSwitch hides the method for which pflag prints "[=true|false]" after a flag's name.
type plainSwitch struct{ pflag.Value }

var flagCompletions = map[string]cobra.CompletionFunc{
	"target": completeBranches, "rev": completeBranches, "finding": completeFindings, "root": completeFolders, "policy": completeFolders,
}

// finish gives a command that only holds others the first example of each.
func finish(command *cobra.Command) {
	var examples []string
	for _, child := range command.Commands() {
		if finish(child); !child.Hidden {
			first, _, _ := strings.Cut(child.Example, "\n")
			examples = append(examples, first)
		}
	}
	if command.Example == "" {
		command.Example = strings.Join(examples, "\n")
	}
	for name, complete := range flagCompletions {
		if command.Flags().Lookup(name) != nil {
			_ = command.RegisterFlagCompletionFunc(name, complete) // it fails only for a flag that has one
		}
	}
}

func completeFolders(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
	return nil, cobra.ShellCompDirectiveFilterDirs
}

func completeBranches(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
	names, _ := source.Output(source.Command(cmd.Context(), ".", "for-each-ref", "--format=%(refname:short)", "refs/heads", "refs/remotes"))
	return strings.Fields(string(names)), cobra.ShellCompDirectiveNoFileComp
}

func completeFindings(cmd *cobra.Command, _ []string, _ string) (ids []string, _ cobra.ShellCompDirective) {
	if result, err := replay(cmd); err == nil {
		for _, finding := range result.Findings {
			if !finding.Accepted {
				ids = append(ids, cobra.CompletionWithDesc(finding.ID, report.Printable(fmt.Sprintf("%q, line %d", finding.File, finding.Line))))
			}
		}
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
