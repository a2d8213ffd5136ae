package logs

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/argolog/argolog/internal/cli/draw"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/text/show"
)

// PrintEntries prints the log's entries as it reads them.
func (s *Source) PrintEntries(ctx context.Context, listing history.Listing) error {
	if s.Format == "csv" {
		return errors.New("-o csv needs --rights")
	}
	listing.Bodies = s.Format == "json"
	return s.read(ctx, func(log *history.Log) (err error) {
		if listing.Follow {
			s.Progress().Stop()
		}
		p := show.NewPrinter(s.Out)
		var found bool
		for entry := range log.Entries(ctx, listing) {
			found = found || entry != nil
			switch {
			case entry == nil: // the end of a file
				err = cmp.Or(p.Flush(), s.warn(log.TakeNotes()...))
			case listing.Bodies:
				err = show.JSONLine(s.Out, entry)
			default:
				draw.Entry(p, entry, listing.Kinds)
			}
			if err != nil {
				return err
			}
		}
		if !found && !listing.Follow {
			log.Note("no entry of the log matches the filters")
		}
		return p.Flush()
	})
}

// PrintRights prints the changes that granted or revoked rights.
func (s *Source) PrintRights(ctx context.Context, filter history.Filter) error {
	return s.read(ctx, func(log *history.Log) error {
		records, err := log.Rights(filter)
		if err != nil || log.Stopped() {
			return err
		}
		if len(records) == 0 {
			log.Note("no change of rights in the log matches the filters")
		}
		switch s.Format {
		case "csv":
			return draw.RightsCSV(s.Out, records)
		case "text":
			return printAnswer(s.Out, s.Format, records, draw.Rights)
		}
		for _, record := range records {
			if err := show.JSONLine(s.Out, record); err != nil {
				return err
			}
		}
		return nil
	})
}

// PrintGeneration prints an instance with the spec that it had in one generation.
func (s *Source) PrintGeneration(ctx context.Context, name string, generation int64) error {
	if s.Format == "text" {
		s.Format = "yaml"
	}
	return Ask(ctx, s, nil, func(log *history.Log) (json.RawMessage, error) { return log.Manifest(s.Namespace, name, generation) })
}
