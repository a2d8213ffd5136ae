// Package logs is what the commands on the log share: it opens the log that they name, and prints their answers.
package logs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// ErrInterrupted means that the context ended before the answer was complete.
var ErrInterrupted = errors.New("interrupted")

// Source says which log a command reads, and how it prints the answer.
type Source struct {
	show.Streams
	// DataDir is a data folder, an export, or - for an export on standard input. Without it, DefaultDir is read.
	DataDir, DefaultDir string
	// Cluster reads the logs of the operator's pods instead, in the cluster that Config gives.
	Cluster                   bool
	PodNamespace, PodSelector string
	Config                    func() (config *rest.Config, namespace string, err error)

	// Namespace narrows the question.
	Namespace string
	Unmasked  bool
	// Format is text, json, yaml or csv.
	Format string
}

// Ask prints the answer to one question. For the format text it calls asText.
func Ask[A any](ctx context.Context, s *Source, asText func(*show.Printer, A), question func(*history.Log) (A, error)) error {
	return s.read(ctx, func(log *history.Log) error {
		answer, err := question(log)
		if err != nil || ctx.Err() != nil {
			return err
		}
		return printAnswer(s.Out, s.Format, answer, asText)
	})
}

func printAnswer[A any](out io.Writer, format string, answer A, asText func(*show.Printer, A)) error {
	switch format {
	case "json":
		return show.JSON(out, answer)
	case "yaml":
		return show.YAML(out, answer)
	}
	p := show.NewPrinter(out)
	asText(p, answer)
	return p.Flush()
}

// read opens the log and calls use. Afterwards it prints a warning for each part that could not be read.
func (s *Source) read(ctx context.Context, use func(*history.Log) error) error {
	log, err := s.open(ctx)
	if err != nil {
		return err
	}
	defer log.Close()
	log.Unmasked = s.Unmasked
	log.Progress = s.Progress().Step
	log.StopWith(ctx)
	if err = cmp.Or(use(log), s.warn(log.Notes()...)); ctx.Err() != nil {
		return ErrInterrupted
	}
	return err
}

func (s *Source) warn(notes ...string) error {
	p := show.NewPrinter(s.Err)
	for _, note := range notes {
		p.Line("%s %s", show.Yellow.Of("warning:"), note)
	}
	return p.Flush()
}

func (s *Source) open(ctx context.Context) (*history.Log, error) {
	if s.Cluster {
		return s.openPods(ctx)
	}
	if s.DataDir == "-" {
		reader, err := store.ReadStream("standard input", s.In)
		return history.New(reader), err
	}
	log, err := history.Open(cmp.Or(s.DataDir, s.DefaultDir))
	if s.DataDir == "" && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no log in %s: name one with --data-dir, or read the operator's with --cluster", s.DefaultDir)
	}
	return log, err
}

// Objects lists the log's objects that match a pattern, for completion. It reads neither a cluster nor standard input.
func (s *Source) Objects(pattern record.Ref) []record.Ref {
	if s.Cluster || s.DataDir == "-" {
		return nil
	}
	log, err := history.Open(cmp.Or(s.DataDir, s.DefaultDir))
	if err != nil {
		return nil
	}
	defer log.Close()
	return log.LatestObjects(pattern)
}
