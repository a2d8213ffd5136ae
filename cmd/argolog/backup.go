package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"k8s.io/client-go/dynamic"

	"github.com/argolog/argolog/internal/backup"
	"github.com/argolog/argolog/internal/backup/archive"
	"github.com/argolog/argolog/planners/backupjob"
)

func backupCommand() *cobra.Command {
	group := &cobra.Command{
		Use:   "backup",
		Short: "Make, restore and read backups of an instance",
		Long: `Make, restore and read backups of an instance.
The Jobs of an ArgoCDExport and of spec.import run create and restore for you.`,
		Example: "  argolog backup show 20260301T030000.000Z-cd-1f0c52aa.yaml.gz.age --key-file backup.key",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	group.AddCommand(createBackupCommand(), restoreCommand(), showBackupCommand(), copyProgramCommand())
	return group
}

// backupFlags adds the flags that create and restore share. The returned function completes the options.
func backupFlags(command *cobra.Command, o *backup.Options) func() error {
	flags := command.Flags()
	flags.StringVarP(&o.Namespace, "namespace", "n", "", "the instance's namespace")
	flags.StringArrayVar(&o.SourceNamespaces, "source-namespace", nil, "another `namespace` with Applications of the instance; may be repeated")
	flags.StringVar(&o.AdminSecret, "admin-secret", "argocd-cluster", "`name` of the instance's Secret with the admin's password")
	flags.StringVar(&o.Storage.Backend, "backend", backupjob.Local, "local, aws, azure or gcp; all but local need rclone on the PATH")
	flags.StringVar(&o.Storage.SecretDir, "secret-dir", "/secrets", "`folder` with a file for each key of the export's Secret")
	flags.StringVar(&o.Storage.Volume, "volume", "/backups", "`folder` of the local backend")
	flags.StringVar(&o.Storage.Path, "path", "", "`folder` within the volume or bucket")
	_ = command.MarkFlagRequired("namespace") // the flag exists
	cluster := clusterFlags(flags)
	return func() error {
		config, _, err := cluster()
		if err != nil {
			return err
		}
		o.Log = command.OutOrStdout()
		o.Client, err = dynamic.NewForConfig(config)
		return err
	}
}

func createBackupCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "create",
		Short:   "Write an encrypted backup of an instance",
		Example: "  argolog backup create -n cd --instance argocd --secret-dir ./secret --volume ./backups",
		Args:    cobra.NoArgs,
	}
	var b backup.Backup
	connect, flags := backupFlags(command, &b.Options), command.Flags()
	flags.StringVar(&b.Instance, "instance", "argocd", "`name` of the ArgoCD")
	flags.StringVar(&b.Export, "export", "", "`name` of the ArgoCDExport; each counts its own backups for --keep")
	flags.IntVar(&b.Keep, "keep", 0, "delete all but this many backups of the instance (default keep all)")
	flags.StringVar(&b.Job, "job", "", "`name` of the Job on which to record the result")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if b.Keep < 0 {
			return errors.New("--keep must not be negative")
		}
		if err := connect(); err != nil {
			return err
		}
		return b.Run(command.Context())
	}
	return command
}

func restoreCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "restore",
		Short:   "Restore a backup into an instance that exists",
		Example: "  argolog backup restore -n cd --secret-dir ./secret --volume ./backups",
		Args:    cobra.NoArgs,
	}
	var r backup.Restore
	connect, flags := backupFlags(command, &r.Options), command.Flags()
	flags.StringVar(&r.Archive, "archive", "", "`name` of the file to restore (default the newest)")
	flags.StringVar(&r.Record, "record", "", "`name` of the ConfigMap on which to record the result")
	command.RunE = func(command *cobra.Command, _ []string) error {
		if err := connect(); err != nil {
			return err
		}
		return r.Run(command.Context())
	}
	return command
}

func showBackupCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "show FILE --key-file PATH",
		Short:   "Decrypt a backup and print its manifests, Secrets included",
		Example: "  argolog backup show argocd-backup.yaml --key-file backup.key > manifests.yaml",
		Args:    cobra.ExactArgs(1),
	}
	keyFile := command.Flags().String("key-file", "", "`path` of a file with the value of "+backupjob.EncryptionKey)
	_ = command.MarkFlagRequired("key-file") // the flag exists
	command.RunE = func(command *cobra.Command, args []string) error {
		key, keyErr := os.ReadFile(*keyFile)
		sealed, err := os.ReadFile(args[0])
		if err := errors.Join(keyErr, err); err != nil {
			return err
		}
		text, err := archive.Open(key, sealed)
		if err != nil {
			return fmt.Errorf("open %s: %w", args[0], err)
		}
		_, err = command.OutOrStdout().Write(text)
		return err
	}
	return command
}

// copyProgramCommand lets a job run argolog in rclone's image. argolog's own image has no cp.
func copyProgramCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "copy-program PATH",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			self, err := os.Executable()
			if err != nil {
				return err
			}
			from, err := os.Open(self)
			if err != nil {
				return err
			}
			defer from.Close()
			to, err := os.OpenFile(args[0], os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o755) //nolint:gosec // a program
			if err != nil {
				return err
			}
			_, err = io.Copy(to, from)
			return errors.Join(err, to.Close())
		},
	}
}
