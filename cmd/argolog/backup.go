package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/backup"
	"github.com/argolog/argolog/internal/backup/archive"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/planners/backupjob"
)

func backupCommand() *cobra.Command {
	group := &cobra.Command{
		Use:   "backup",
		Short: "Make, check and restore backups of an instance",
		Long: `Make, check and restore backups of an instance.
The Jobs of an ArgoCDExport and of spec.import run create and restore for you.`,
		Example: `  argolog backup list -n cd --export nightly
  argolog backup restore -n drill --export cd/nightly`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	group.AddCommand(createBackupCommand(),
		restoreCommand("list", "Show each archive's instance, time, version and counts", (*backup.Restore).List),
		restoreCommand("verify", "Read an archive whole, and exit with 1 if it would not restore", (*backup.Restore).Verify),
		restoreCommand("restore", "Restore an archive; in another namespace or cluster, as a copy", (*backup.Restore).Run),
		restoreCommand("promote", "Let a copy run, after writing what it left out", (*backup.Restore).Promote),
		showBackupCommand(), copyProgramCommand())
	return group
}

// backupFlags adds the flags that all but show share, and has the command call run with the options complete.
func backupFlags(command *cobra.Command, o *backup.Options, run func(ctx context.Context, export string, recipients []string) error) {
	flags := command.Flags()
	flags.StringVarP(&o.Namespace, "namespace", "n", "", "the instance's namespace")
	export := flags.String("export", "", "the ArgoCDExport, as `[NAMESPACE/]NAME`; it gives the storage and key, unless --secret-dir is set")
	flags.StringArrayVar(&o.SourceNamespaces, "source-namespace", nil, "one more `namespace` with its Applications; may be repeated")
	flags.StringVar(&o.Storage.Backend, "backend", backupjob.Local, "local, aws, azure or gcp; all but local need rclone on the PATH")
	flags.StringVar(&o.Storage.SecretDir, "secret-dir", "/secrets", "`folder` with a file for each key of the export's Secret")
	flags.StringVar(&o.Storage.Volume, "volume", "/backups", "`folder` of the local backend")
	flags.StringVar(&o.Storage.Path, "path", "", "`folder` within the volume or bucket")
	flags.BoolVar(&o.Storage.WorkloadIdentity, "workload-identity", false, "reach the bucket with the cloud identity of this pod or user")
	cluster := clusterFlags(flags)

	prepareAndRun := func(ctx context.Context) error {
		// The export's namespace is production's, so it is no default for a command that writes to the cluster.
		writes := command.Name() == "restore" || command.Name() == "promote"
		if o.Namespace == "" && (writes || (command.Name() == "create" && *export == "")) {
			return errors.New("name the instance's namespace with -n")
		}
		if *export == "" && (o.Namespace == "" || command.Name() == "list") {
			return run(ctx, "", nil)
		}
		config, namespace, err := cluster()
		if err != nil {
			return err
		}
		namespace, name := cmp.Or(o.Namespace, namespace), *export
		if before, after, qualified := strings.Cut(name, "/"); qualified {
			namespace, name = before, after
		}
		o.Namespace = cmp.Or(o.Namespace, namespace)
		if err := o.Connect(config); err != nil {
			return err
		}
		if name == "" || flags.Changed("secret-dir") {
			return run(ctx, name, nil)
		}
		dir, err := os.MkdirTemp("", "argolog-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(dir) //nolint:errcheck // a leftover temporary file is no failure
		recipients, err := o.UseExport(ctx, namespace, name, dir)
		if err != nil {
			return err
		}
		if o.Storage.Backend == backupjob.Local && !flags.Changed("volume") {
			return fmt.Errorf("the export %s uses a PersistentVolumeClaim: copy its archives here, and give that folder with --volume", name)
		}
		return run(ctx, name, recipients)
	}
	command.RunE = func(command *cobra.Command, _ []string) error {
		o.Log = command.OutOrStdout()
		if err := prepareAndRun(command.Context()); err != nil {
			return errors.New(show.Clean(err.Error())) // it may have names from an archive
		}
		return nil
	}
}

func createBackupCommand() *cobra.Command {
	command := &cobra.Command{
		Use:     "create",
		Short:   "Write an encrypted backup of an instance, and read it back",
		Example: "  argolog backup create -n cd --secret-dir ./secret --volume ./backups",
		Args:    cobra.NoArgs,
	}
	var b backup.Backup
	backupFlags(command, &b.Options, func(ctx context.Context, export string, recipients []string) error {
		if b.Keep < 0 {
			return errors.New("--keep must not be negative")
		}
		b.Export, b.Recipients = export, append(b.Recipients, recipients...)
		return b.Run(ctx)
	})
	flags := command.Flags()
	flags.StringVar(&b.Instance, "instance", "", "`name` of the ArgoCD (default the namespace's)")
	flags.StringArrayVar(&b.Recipients, "recipient", nil, "age public `key` to encrypt to, in place of backup.key; may be repeated")
	flags.IntVar(&b.Keep, "keep", 0, "delete all but this many of the export's backups of the instance (default keep all)")
	flags.StringVar(&b.Job, "job", "", "`name` of the Job on which to record the result")
	return command
}

// restoreCommand gives one of the commands that read archives. They have the same flags, so that only the verb has to be changed.
func restoreCommand(verb, short string, run func(*backup.Restore, context.Context) error) *cobra.Command {
	command := &cobra.Command{
		Use: verb, Short: short, Args: cobra.NoArgs,
		Example: fmt.Sprintf(`  argolog backup %[1]s -n cd --export nightly
  argolog backup %[1]s -n cd --secret-dir ./secret --volume ./backups`, verb),
	}
	var r backup.Restore
	backupFlags(command, &r.Options, func(ctx context.Context, _ string, _ []string) error { return run(&r, ctx) })
	flags := command.Flags()
	flags.StringVar(&r.Archive, "archive", "", "`name` of the file to read (default the instance's newest)")
	flags.StringVar(&r.IdentityFile, "identity", "", "`file` with the age identity of a recipient")
	flags.BoolVar(&r.DryRun, "dry-run", false, "show what would be created and overwritten, and write nothing")
	flags.BoolVar(&r.Force, "force", false, "go ahead despite a refusal that protects a working instance, such as that it would become a copy")
	flags.StringVar(&r.Record, "record", "", "`name` of the ConfigMap on which a restore records its result")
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
	identityFile := command.Flags().String("identity", "", "`file` with the age identity of a recipient")
	command.MarkFlagsOneRequired("key-file", "identity")
	command.RunE = func(command *cobra.Command, args []string) error {
		key, keyErr := os.ReadFile(cmp.Or(*keyFile, os.DevNull))
		identity, identityErr := os.ReadFile(cmp.Or(*identityFile, os.DevNull))
		keys, parseErr := archive.ParseKeys(string(key), string(identity))
		sealed, err := os.Open(args[0])
		if err := cmp.Or(keyErr, identityErr, parseErr, err); err != nil {
			return err
		}
		defer sealed.Close() //nolint:errcheck // it was only read
		text, err := keys.Decrypt(sealed)
		if err == nil {
			_, err = io.Copy(command.OutOrStdout(), text)
		}
		if err != nil {
			return fmt.Errorf("read %s: %w", args[0], err)
		}
		return nil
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
			defer from.Close()                                                         //nolint:errcheck // it was only read
			to, err := os.OpenFile(args[0], os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o755) //nolint:gosec // a program
			if err != nil {
				return err
			}
			_, err = io.Copy(to, from)
			return errors.Join(err, to.Close())
		},
	}
}
