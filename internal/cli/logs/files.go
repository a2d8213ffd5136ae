package logs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/argolog/argolog/internal/cli/draw"
	"github.com/argolog/argolog/internal/cli/export"
	"github.com/argolog/argolog/internal/cli/report"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
)

// Export copies the log to a file or, for "-", to standard output, and prints a summary.
func (s *Source) Export(ctx context.Context, path string) error {
	return s.read(ctx, func(log *history.Log) error {
		var summary *export.Summary
		err := s.writeOut(ctx, path, func(w io.Writer) (err error) {
			summary, err = export.Write(w, log, s.Namespace)
			return err
		})
		if err != nil {
			return err
		}
		if path == "-" {
			return printAnswer(s.Err, s.Format, summary, draw.Export)
		}
		return printAnswer(s.Out, s.Format, summary, draw.Export)
	})
}

// Report writes the timeline of the latest changes, as a page or as JSON. An empty path is the format's default.
func (s *Source) Report(ctx context.Context, path string, filter history.Filter, limit int) error {
	return s.read(ctx, func(log *history.Log) error {
		timeline := log.Timeline(filter, limit)
		if s.Format == "json" {
			return s.writeOut(ctx, cmp.Or(path, "-"), func(w io.Writer) error { return show.JSON(w, timeline) })
		}
		path = cmp.Or(path, "report.html")
		if err := s.writeOut(ctx, path, func(w io.Writer) error { return report.Write(w, timeline) }); err != nil || path == "-" {
			return err
		}
		return show.NewPrinter(s.Out).Lines(fmt.Sprintf("Wrote %s to %s.", words.Count(len(timeline.Changes), "change"), path))
	})
}

// writeOut writes to a file or, for "-", to standard output.
// Only its owner can read the file. It is renamed into place, so a failure leaves no partial file.
func (s *Source) writeOut(ctx context.Context, path string, write func(io.Writer) error) error {
	if path == "-" {
		return write(s.Out)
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
	if err := errors.Join(write(temp), temp.Close(), ctx.Err()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), path)
}

// isPartOfLog reports whether a file is the export that is read, or a log file in the data folder.
func (s *Source) isPartOfLog(path string) bool {
	source := cmp.Or(s.DataDir, s.DefaultDir)
	return sameFile(source, path) || (sameFile(source, filepath.Dir(path)) && filepath.Ext(path) == ".db")
}

func sameFile(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}
