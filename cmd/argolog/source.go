package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"

	"github.com/spf13/cobra"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/cli/replicas"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/store"
)

// logSource holds the flags that say which log a command reads, and how it prints the answer.
type logSource struct {
	dataDir, namespace string
	unmasked           bool
	output             *logOutput

	cluster bool
	pods    replicas.Options
	config  func() (*rest.Config, string, error)
}

// logFlags adds the flags that all commands that read the log share. Every such command has the formats text and json.
func logFlags(command *cobra.Command, moreFormats ...string) *logSource {
	formats := append([]string{"text", "json"}, moreFormats...)
	s := &logSource{output: outputFlag(command, formats...)}
	flags := command.Flags()
	flags.StringVar(&s.dataDir, "data-dir", "", "the log's `path`: a data folder, an export, or - for an export on standard input (default $ARGOLOG_DATA_DIR, or /var/lib/argolog)")
	flags.StringVarP(&s.namespace, "namespace", "n", "", "look only in this namespace")
	flags.BoolVar(&s.unmasked, "unmasked", false, "show the secrets that resources hold inline, such as env values")
	flags.BoolVar(&s.cluster, "cluster", false, "read the logs of the operator's pods, which needs permission to exec into them")
	flags.StringVar(&s.pods.Namespace, "operator-namespace", "", "with --cluster, where the operator's pods are (default any namespace)")
	flags.StringVar(&s.pods.Selector, "operator-selector", replicas.DefaultSelector, "with --cluster, the labels of the operator's pods")
	s.config = clusterFlags(flags)
	command.MarkFlagsMutuallyExclusive("data-dir", "cluster")
	_ = command.RegisterFlagCompletionFunc("namespace", s.completeNamespace)
	return s
}

// read opens the log and calls use. Afterwards it prints a warning for each part that could not be read.
func (s *logSource) read(command *cobra.Command, use func(*history.Log) error) error {
	progress := show.NewProgress(command.ErrOrStderr())
	log, err := s.open(command, progress)
	progress.Clear()
	if err != nil {
		return err
	}
	defer log.Close() //nolint:errcheck // read only
	log.Unmasked = s.unmasked
	log.ReportTo(progress)
	log.StopWith(command.Context())
	err = use(log)
	printWarnings(command, log.Notes())
	if command.Context().Err() != nil {
		return exitInterrupted
	}
	return err
}

func printWarnings(command *cobra.Command, notes []string) {
	p := show.NewPrinter(command.ErrOrStderr())
	for _, note := range notes {
		p.Line("%s %s", show.Yellow.Of("warning:"), note)
	}
	_ = p.Flush()
}

// ask prints the answer to one question. For the format text it calls asText.
func ask[A any](command *cobra.Command, s *logSource, asText func(*show.Printer, A), question func(*history.Log) (A, error)) error {
	return s.read(command, func(log *history.Log) error {
		answer, err := question(log)
		if err != nil || command.Context().Err() != nil {
			return err
		}
		return printAnswer(command.OutOrStdout(), s.output.format, answer, asText)
	})
}

func (s *logSource) open(command *cobra.Command, progress *show.Progress) (*history.Log, error) {
	if s.cluster {
		return s.openReplicas(command.Context(), progress)
	}
	if s.dataDir == "-" {
		reader, err := store.ReadStream("standard input", command.InOrStdin())
		return history.New(reader), err
	}
	log, err := history.Open(cmp.Or(s.dataDir, defaultDataDir()))
	if s.dataDir == "" && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no log in %s: name one with --data-dir, or read the operator's with --cluster", defaultDataDir())
	}
	return log, err
}

// openReplicas merges an export from each pod. A pod that cannot be read is noted as a gap.
func (s *logSource) openReplicas(ctx context.Context, progress *show.Progress) (*history.Log, error) {
	config, _, err := s.config()
	if err != nil {
		return nil, err
	}
	readers := map[string]*store.Reader{}
	args := []string{"export", "--out=-", "--unmasked", "--namespace=" + s.namespace}
	err = replicas.Each(ctx, config, s.pods, args, func(pod string, export io.Reader) error {
		progress.Step("reading "+pod, 0, 0)
		reader, err := store.ReadStream(pod, export)
		if err != nil {
			return err
		}
		if readers[path.Base(pod)] == nil { // the namespace is needed only where two pods have one name
			pod = path.Base(pod)
		}
		readers[pod] = reader
		return nil
	})
	if len(readers) == 0 {
		return nil, fmt.Errorf("read the operator's logs: %w", err)
	}
	log := history.New(store.Merge(readers))
	log.NoteMissing(err)
	return log, nil
}
