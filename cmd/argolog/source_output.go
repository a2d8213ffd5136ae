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

	"github.com/argolog/argolog/internal/text/show"
)

// logOutput is the flag -o. The first of its formats is the default.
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
	if !slices.Contains(o.formats, format) {
		return errors.New("choose one of " + strings.Join(o.formats, ", "))
	}
	o.format = format
	return nil
}

func printAnswer[A any](out io.Writer, format string, answer A, asText func(*show.Printer, A)) error {
	switch format {
	case "json":
		return show.JSON(out, answer)
	case "yaml":
		return printYAML(out, answer)
	}
	p := show.NewPrinter(out)
	asText(p, answer)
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
	if err != nil || n < 1 {
		return errors.New("give a number from 1 up")
	}
	*l = answerLimit(n)
	return nil
}

// isPartOfLog reports whether a file is the export that is read, or a log file in the data folder.
func (s *logSource) isPartOfLog(path string) bool {
	source, _ := os.Stat(cmp.Or(s.dataDir, defaultDataDir()))
	file, _ := os.Stat(path)
	folder, _ := os.Stat(filepath.Dir(path))
	inDataFolder := os.SameFile(source, folder) && filepath.Ext(path) == ".db"
	return inDataFolder || os.SameFile(source, file)
}

// writeOut writes to a file or, for "-", to standard output.
// Only its owner can read the file. It is renamed into place, so a failure leaves no partial file.
func (s *logSource) writeOut(command *cobra.Command, path string, write func(io.Writer) error) error {
	if path == "-" {
		return write(command.OutOrStdout())
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is not a regular file; use --out - for a pipe", path)
	} else if err == nil && s.isPartOfLog(path) {
		return fmt.Errorf("cannot write %s: it is part of the log that is being read", path)
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".argolog-")
	if err != nil {
		return fmt.Errorf("write %s: %w", path, errors.Unwrap(err))
	}
	defer os.Remove(temp.Name()) //nolint:errcheck // gone once it is renamed
	if err := errors.Join(write(temp), temp.Close(), command.Context().Err()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}
