package cli

import (
	"github.com/spf13/cobra"

	"github.com/assay-gate/assay/cmd/internal/report"
	"github.com/assay-gate/assay/evidence/home"
	"github.com/assay-gate/assay/pipeline/gate"
	"github.com/assay-gate/assay/pipeline/gate/doctor"
)

func doctorCommand() *cobra.Command {
	options := gate.Options{Profile: gate.Fast}
	var output outputFlags
	var release bool
	command := &cobra.Command{
		Use: "doctor", Short: "Say what keeps Assay from working here, and how to mend it", Args: cobra.NoArgs,
		Long: "Doctor examines the tools, the environment, the settings, the store, the hook and the\nconnected repos. It exits 2 if it finds a fault of high severity.",
		Example: `  assay doctor
  assay doctor --release --json`,
		PreRunE: func(cmd *cobra.Command, _ []string) error { return output.check(cmd) },
		RunE: withHome(func(cmd *cobra.Command, _ []string, dirs home.Dirs) error {
			options.Home = dirs
			if release {
				options.Profile = gate.Release
			}
			result, err := doctor.Run(cmd.Context(), options)
			if err != nil {
				return err
			}
			code := 0
			if !result.OK {
				code = exitIncomplete
			}
			return output.print(cmd, code, plainWriters(result, writing(report.Doctor, result), writing(report.DoctorMarkdown, result)))
		}),
	}
	output.declare(command, plainFormats)
	command.Flags().StringVar(&options.Dir, "root", ".", "a `folder` of the repository")
	command.Flags().BoolVar(&release, "release", false, "also ask what a release needs")
	command.Flags().BoolVar(&options.Strict, "strict", false, "also fail on a fault of medium severity")
	bundleFlag(command, &options.Policy)
	return command
}
