package backup

import (
	"cmp"
	"context"
	"strings"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
)

// List prints the archives, oldest first. It needs a key only for those that have no header in clear.
func (o *Options) List(ctx context.Context) error {
	f, err := o.open(ctx)
	if err != nil {
		return err
	}
	entries, err := f.counted(ctx, isArchive)
	if err != nil {
		return err
	}
	p := show.NewPrinter(o.Log)
	if len(entries) == 0 {
		return p.Lines(f.store.String() + " has no backup")
	}
	rows := [][]any{{"ARCHIVE", "INSTANCE", "CLUSTER", "TIME", "VERSION", "APPLICATIONS", "APPLICATIONSETS", "PROJECTS", "SECRETS", "OBJECTS"}}
	for _, e := range entries {
		written := "?"
		if !e.Time.IsZero() {
			written = words.Time(e.Time)
		}
		if e.inFuture() {
			written += " (future)"
		}
		instance := cmp.Or(e.Namespace, "?") + "/" + cmp.Or(e.Instance, "?")
		row := []any{e.name, instance, cmp.Or(strings.Join(e.Cluster[:min(len(e.Cluster), 1)], ""), "?"), written, cmp.Or(e.Version, "?")}
		if e.unreadable == nil {
			row = append(row, e.Kinds[kinds.Application], e.Kinds[kinds.ApplicationSet], e.Kinds[kinds.AppProject], e.Kinds[kinds.Secret], e.Total())
		} else {
			row = append(row, e.unreadable)
		}
		rows = append(rows, row)
	}
	p.Table(rows)
	return p.Flush()
}
