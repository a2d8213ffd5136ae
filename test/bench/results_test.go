package main

import (
	"encoding/xml"
	"strings"
	"testing"
)

func measured() *results {
	r := newResults(options{Runs: 3, Instances: 100})
	for contender, samples := range map[string][]float64{argolog: {9, 8, 12}, peer: {54, 50, 60}, limit: {6}} {
		for _, sample := range samples {
			r.add("install.seconds", contender, sample)
		}
	}
	r.add("restart.writes", argolog, 0)
	r.add("restart.writes", peer, 1500)
	return r
}

func TestTableHasMediansRangesAndRatios(t *testing.T) {
	var out strings.Builder
	if err := measured().print(&out); err != nil {
		t.Fatal(err)
	}
	const want = "install.seconds 9 (8 to 12) 54 (50 to 60) 6 6 1.5 restart.writes 0 1500 - - -"
	if got := strings.Join(strings.Fields(out.String()), " "); !strings.HasSuffix(got, want) {
		t.Errorf("got %s\nwant it to end in %s", got, want)
	}
}

func TestChartScalesBarsToTheLargestSample(t *testing.T) {
	var out strings.Builder
	if err := measured().draw(&out); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Bars []struct {
			Width float64 `xml:"width,attr"`
		} `xml:"g>g>rect"`
	}
	if err := xml.Unmarshal([]byte(out.String()), &svg); err != nil {
		t.Fatal(err)
	}
	if len(svg.Bars) != 3 || svg.Bars[0].Width != barWidth*9/60 || svg.Bars[1].Width != barWidth*54/60 {
		t.Errorf("bars are %v", svg.Bars)
	}
}
