package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/show"
)

// printable is an answer that can draw itself, and otherwise is written as JSON.
type printable interface{ Print(*show.Printer) }

// logOutput is the flag -o of the commands on the log.
type logOutput struct {
	format  string
	formats []string
}

func outputFlag(command *cobra.Command, formats ...string) *logOutput {
	o := &logOutput{format: formats[0], formats: formats}
	command.Flags().VarP(o, "output", "o", "one of "+strings.Join(o.formats, ", "))
	_ = command.RegisterFlagCompletionFunc("output", cobra.FixedCompletions(o.formats, cobra.ShellCompDirectiveNoFileComp))
	return o
}

func (o *logOutput) String() string { return o.format }
func (o *logOutput) Type() string   { return "format" }

func (o *logOutput) Set(format string) error {
	if o.format = format; !slices.Contains(o.formats, format) {
		return errors.New("choose one of " + strings.Join(o.formats, ", "))
	}
	return nil
}

func (o *logOutput) print(out io.Writer, answer printable) error {
	switch o.format {
	case "json":
		return show.JSON(out, answer)
	case "yaml":
		return printYAML(out, answer)
	}
	p := show.NewPrinter(out)
	answer.Print(p)
	return p.Flush()
}

func printYAML(out io.Writer, value any) error {
	var document strings.Builder
	if err := show.JSONLine(&document, value); err != nil {
		return err
	}
	text, err := yaml.JSONToYAML([]byte(document.String()))
	if err != nil {
		return fmt.Errorf("write YAML: %w", err)
	}
	_, err = out.Write(text)
	return err
}

// answerLimit is the flag --limit.
type answerLimit int

func (l *answerLimit) String() string { return strconv.Itoa(int(*l)) }
func (l *answerLimit) Type() string   { return "count" }

func (l *answerLimit) Set(text string) error {
	n, err := strconv.Atoi(text)
	if *l = answerLimit(n); err != nil || n < 1 {
		return errors.New("give a number from 1 up")
	}
	return nil
}

// holds reports whether a file is the export that is read, or a log file in the data folder.
func (s *logSource) holds(path string) bool {
	source, _ := os.Stat(cmp.Or(s.dataDir, defaultDataDir()))
	file, _ := os.Stat(path)
	folder, _ := os.Stat(filepath.Dir(path))
	return os.SameFile(source, file) || (os.SameFile(source, folder) && filepath.Ext(path) == ".db")
}

// writeOut writes standard output for "-", or else a file that only its owner can read and that appears whole or not at all.
func (s *logSource) writeOut(command *cobra.Command, path string, write func(io.Writer) error) error {
	if path == "-" {
		return write(command.OutOrStdout())
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is not a regular file; use --out - for a pipe", path)
	} else if err == nil && s.holds(path) {
		return fmt.Errorf("cannot write %s: it is part of the log that is being read", path)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".argolog-")
	if err != nil {
		return fmt.Errorf("write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(draft.Name()) //nolint:errcheck // gone once it is renamed
	if err := errors.Join(write(draft), draft.Close(), command.Context().Err()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
