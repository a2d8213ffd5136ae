//go:build tools

package report

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/argolog/argolog/internal/fields"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/store/record"
)

var screenshots = flag.String("screenshots", "", "keep screenshots in this folder")

const hostile = `</script><img src=x onerror="document.title='run'">{{style}}`

// tab is a report that is open in Chromium.
type tab struct {
	testing.TB
	ctx context.Context
}

func open(t testing.TB, timeline *history.Timeline) tab {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal("this test needs chromium on the PATH")
	}
	var page strings.Builder
	path := filepath.Join(t.TempDir(), "report.html")
	if err := Write(&page, timeline); err != nil || os.WriteFile(path, []byte(page.String()), 0o600) != nil {
		t.Fatal("cannot write the page: ", err)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(browser), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stop(); cancel() })
	b := tab{t, ctx}
	b.do(chromedp.EmulateViewport(1200, 700), chromedp.Navigate("file://"+path))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

func (b tab) eval(expression string) string {
	b.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.Fatal(err)
	}
	return got
}

func (b tab) want(selector string, parts ...string) {
	b.Helper()
	got := b.eval(fmt.Sprintf("document.querySelector(%q).textContent", selector))
	for _, part := range parts {
		if !strings.Contains(got, part) {
			b.Fatalf("%s lacks %q: %s", selector, part, got)
		}
	}
}

func (b tab) shoot(name string) {
	if *screenshots == "" {
		return
	}
	image, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	if err != nil || os.WriteFile(filepath.Join(*screenshots, name+".png"), image, 0o600) != nil {
		b.Fatal("cannot keep the screenshot: ", err)
	}
}

// busy gives 10,000 changes: edits by hand, each with its repair. The first pair is in a lane of its own.
func busy() *history.Timeline {
	timeline, start := &history.Timeline{}, time.Date(2026, 3, 1, 8, 0, 0, 0, time.UTC)
	for i := range uint64(5000) {
		edit := history.Change{
			Seq: 2*i + 1, Time: start.Add(time.Duration(i*i) * time.Millisecond), Namespace: fmt.Sprint("team", i%10),
			Component: []string{"server", "repo", "redis"}[i%3], Ref: record.Ref{Kind: "Deployment", Name: fmt.Sprintf("w%04d", i)},
			Verb: record.Update, Summary: "me changed spec.replicas", Diff: []fields.Change{{Path: "spec.replicas", Before: 1, After: 5}},
		}
		if i == 0 {
			edit.Component, edit.Summary, edit.Diff = "a"+hostile, hostile, []fields.Change{{Path: hostile, After: hostile}}
		}
		repair := edit
		repair.Seq, repair.ByArgolog, repair.Drift, repair.Cause.Seq = edit.Seq+1, true, true, edit.Seq
		repair.Summary, repair.Outcome = edit.Summary+", so update", &history.Outcome{Effect: record.Applied, Took: 41 * time.Millisecond}
		timeline.Changes = append(timeline.Changes, &edit, &repair)
	}
	return timeline
}

func TestReportInChromium(t *testing.T) {
	b := open(t, busy())
	b.want("#count", "10000 changes")
	b.want("#detail", "w4999", "Cause: event 9999", "spec.replicas: 1 → 5", "applied in 41 ms", "Plan 10000")
	b.shoot("light")

	t.Log("the keyboard moves, follows the cause and switches the theme")
	b.do(chromedp.KeyEvent("j" + kb.ArrowDown + "c"))
	b.want("#detail", "w4998", "Led to")
	const background = "getComputedStyle(document.body).backgroundColor"
	light := b.eval(background)
	if b.do(chromedp.KeyEvent("t")); b.eval(background) == light {
		t.Error("the theme stays the same")
	}
	b.shoot("dark")

	t.Log("a click in a lane selects, and markup stays text")
	var top float64
	_, _ = fmt.Sscan(b.eval(`document.querySelector("canvas").getBoundingClientRect().top`), &top)
	b.do(chromedp.MouseClickXY(145, top+36))
	b.want("#detail", hostile, "Plan 2")
	b.want(`.row[aria-selected="true"]`, "w0000")
	if got := b.eval(`[document.images.length, document.title, performance.getEntriesByType("resource").length, document.querySelectorAll(".row").length < 100]`); got != "0,argolog report,0,true" {
		t.Errorf("images, title, requests and whether rows are few: %s", got)
	}

	t.Log("filters narrow the list")
	b.do(chromedp.Click(chromedp.CSS(`input[value="others"]`)))
	b.want("#count", "5000 of 10000")
	b.do(chromedp.Focus(chromedp.CSS("#namespace")), chromedp.KeyEvent(kb.ArrowDown))
	b.want("#count", "500 of 10000")
	b.do(chromedp.Focus(chromedp.CSS("#list")), chromedp.KeyEvent("/"+kb.Backspace+"w0420")) // chromedp types even a key that the page takes
	b.want("#count", "1 of 10000")
	b.do(chromedp.KeyEvent("x"), chromedp.EmulateViewport(400, 800))
	b.want("#detail", "No change")
	b.shoot("narrow")
}

func TestEmptyReportSaysSo(t *testing.T) {
	b := open(t, &history.Timeline{Answer: history.Answer{Notes: []string{"gap: a file is missing"}}})
	b.want("#count", "0 changes")
	b.want("#notes", "a file is missing")
}

// BenchmarkPage is the time that the page takes to answer a key, at 10,000 changes.
func BenchmarkPage(b *testing.B) {
	page := open(b, busy())
	for b.Loop() {
		page.do(chromedp.KeyEvent("j"))
	}
}
