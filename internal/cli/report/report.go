// Package report writes a timeline as one HTML page that uses no network.
//
// The changes are embedded as JSON, and the script puts them on the page only as text.
package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"io"
	"strings"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/text/show"
)

var (
	//go:embed page.html
	page string
	//go:embed page.css
	style string
	//go:embed time.js
	timeScript string
	//go:embed address.js
	addressScript string
	//go:embed timeline.js
	timelineScript string
	//go:embed detail.js
	detailScript string
	//go:embed page.js
	pageScript string
)

// Write writes the page.
func Write(out io.Writer, timeline *history.Timeline) error {
	notes := []string{}
	for _, note := range timeline.Notes {
		notes = append(notes, show.Clean(note))
	}
	if timeline.More {
		notes = append(notes, "Earlier changes are left out; raise --limit to see them.")
	}
	// Marshal escapes <, so no text can end the element.
	data := quickjson.Marshal(map[string]any{"items": newItems(timeline.Changes), "notes": notes, "unmasked": timeline.Unmasked})
	script := timeScript + timelineScript + detailScript + addressScript + pageScript
	sum := sha256.Sum256([]byte(script))
	hash := base64.StdEncoding.EncodeToString(sum[:])
	parts := strings.NewReplacer("{{hash}}", hash, "{{style}}", style, "{{script}}", script, "{{data}}", string(data))
	if _, err := parts.WriteString(out, page); err != nil {
		return fmt.Errorf("write the report: %w", err)
	}
	return nil
}
