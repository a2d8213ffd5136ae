package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"slices"
)

//go:embed chart.svg.tmpl
var chartTemplate string

const (
	barWidth  = 380
	barHeight = 18
	groupGap  = 14
)

type chart struct {
	Caption string
	Height  int
	Groups  []group
}

type group struct {
	Title string
	Y     int
	Bars  []bar
}

// bar ends at the median, and has a line from Low to High.
type bar struct {
	Contender, Label string
	Y                int
	Width, Low, High float64
}

// draw gives each headline figure a group of bars, scaled to its own largest sample.
func (r *results) draw(out io.Writer) error {
	o := r.Options
	c := chart{
		Caption: fmt.Sprintf("%d instances; %s; median and range of %d runs. Shorter is better.", o.Instances, r.Machine, o.Runs), Height: 44,
	}
	for _, row := range []struct{ figure, title, unit string }{
		{"install.seconds", "Install", "s"},
		{"install.cpu_s", "Install, CPU", "s"},
		{"upgrade.seconds", "Upgrade every instance", "s"},
		{"drift.median_ms", "Repair drift", "ms"},
		{"restart.cpu_s", "Restart, CPU", "s"},
		{"namespaces.seconds", fmt.Sprint(o.Namespaces, " managed namespaces"), "s"},
		{"install.peak_mib", "Peak memory", "MiB"},
		{"crowded.peak_mib", fmt.Sprint("Beside ", o.Secrets, " Secrets"), "MiB"},
	} {
		g := group{Title: row.title, Y: c.Height, Bars: bars(r.figure(row.figure), row.unit)}
		if len(g.Bars) > 0 {
			c.Groups, c.Height = append(c.Groups, g), c.Height+len(g.Bars)*barHeight+groupGap
		}
	}
	return template.Must(template.New("chart").Parse(chartTemplate)).Execute(out, c)
}

func bars(f *figure, unit string) (bars []bar) {
	var largest float64
	for _, samples := range f.Samples {
		largest = max(largest, slices.Max(samples))
	}
	scale := barWidth / cmp.Or(largest, 1)
	for _, contender := range []string{argolog, peer, limit} {
		if samples := f.Samples[contender]; len(samples) > 0 {
			bars = append(bars, bar{
				Contender: contender, Label: round(median(samples)) + " " + unit, Y: len(bars) * barHeight,
				Width: scale * median(samples), Low: scale * slices.Min(samples), High: scale * slices.Max(samples),
			})
		}
	}
	return bars
}
