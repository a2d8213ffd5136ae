package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strconv"
	"text/tabwriter"
)

// results is also the JSON output.
type results struct {
	Machine string    `json:"machine"`
	Options options   `json:"options"`
	Figures []*figure `json:"figures"`
}

// figure holds each contender's samples, one for each run. Less is better.
type figure struct {
	Name    string               `json:"name"`
	Samples map[string][]float64 `json:"samples"`
}

func newResults(o options) *results {
	return &results{Machine: fmt.Sprintf("%s/%s, %d cores", runtime.GOOS, runtime.GOARCH, runtime.NumCPU()), Options: o}
}

// figure gives the one of that name, which has no samples if it was not measured.
func (r *results) figure(name string) *figure {
	if i := slices.IndexFunc(r.Figures, func(f *figure) bool { return f.Name == name }); i >= 0 {
		return r.Figures[i]
	}
	return &figure{name, map[string][]float64{}}
}

func (r *results) add(name, contender string, value float64) {
	f := r.figure(name)
	if len(f.Samples) == 0 {
		r.Figures = append(r.Figures, f)
	}
	f.Samples[contender] = append(f.Samples[contender], value)
}

// spread gives the median and, of several samples, the range.
func (f *figure) spread(contender string) string {
	switch samples := f.Samples[contender]; len(samples) {
	case 0:
		return "-"
	case 1:
		return round(samples[0])
	default:
		return fmt.Sprintf("%s (%s to %s)", round(median(samples)), round(slices.Min(samples)), round(slices.Max(samples)))
	}
}

func (f *figure) ratio(above, below string) string {
	if len(f.Samples[above]) == 0 || median(f.Samples[below]) == 0 {
		return "-"
	}
	return round(median(f.Samples[above]) / median(f.Samples[below]))
}

// round keeps three digits, or all that come before the point.
func round(value float64) string {
	if value >= 100 {
		return strconv.FormatFloat(value, 'f', 0, 64)
	}
	return strconv.FormatFloat(value, 'g', 3, 64)
}

func (r *results) print(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	fmt.Fprintf(table, "\n%s; median (range)\n\nFIGURE\tARGOLOG\tPEER\tPEER/ARGOLOG\tLIMIT\tARGOLOG/LIMIT\n", r.Machine)
	for _, f := range r.Figures {
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%s\t%s\n",
			f.Name, f.spread(argolog), f.spread(peer), f.ratio(peer, argolog), f.spread(limit), f.ratio(argolog, limit))
	}
	return table.Flush()
}

func (r *results) writeJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// save writes a file, if one was asked for.
func save(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	var content bytes.Buffer
	if err := write(&content); err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return os.WriteFile(path, content.Bytes(), 0o644)
}
