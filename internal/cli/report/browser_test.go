//go:build tools

package report

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/argolog/argolog/internal/cli/report/browser"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/store/record"
)

const hostile = `</script><img src=x onerror="document.title='run'">{{style}}`

func written(t testing.TB, timeline *history.Timeline) string {
	var page strings.Builder
	if err := Write(&page, timeline); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

func open(t testing.TB, timeline *history.Timeline) browser.Tab {
	return browser.Open(t, written(t, timeline))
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
		repair.Seq, repair.ByArgolog, repair.Drift, repair.Causes = edit.Seq+1, true, true, []record.Cause{{Seq: edit.Seq}}
		repair.Summary, repair.Outcome = edit.Summary+", so update", &history.Outcome{Effect: record.Applied, Took: 41 * time.Millisecond}
		concerns := []string{edit.Namespace}
		timeline.Changes = append(timeline.Changes, &history.Step{Change: &edit, Concerns: concerns}, &history.Step{Change: &repair, Concerns: concerns})
	}
	return timeline
}

func TestReportInChromium(t *testing.T) {
	b := open(t, busy())
	b.Want("#count", "10000 changes")
	b.Want("#detail", "w4999", "Cause: event 9999", "spec.replicas: 1 → 5", "applied in 41 ms", "Plan 10000")
	b.Shoot("light")

	t.Log("the keyboard moves, follows the cause and switches the theme")
	b.Do(chromedp.KeyEvent("j" + kb.ArrowDown + "c"))
	b.Want("#detail", "w4998", "Led to")
	const background = "getComputedStyle(document.body).backgroundColor"
	light := b.Eval(background)
	if b.Do(chromedp.KeyEvent("t")); b.Eval(background) == light {
		t.Error("the theme stays the same")
	}
	b.Shoot("dark")

	t.Log("a click in a lane selects, and markup stays text")
	var top float64
	_, _ = fmt.Sscan(b.Eval(`document.querySelector("canvas").getBoundingClientRect().top`), &top)
	b.Do(chromedp.MouseClickXY(169, top+36))
	b.Want("#detail", hostile, "Plan 2")
	b.Want(`.row[aria-selected="true"]`, "w0000")
	if got := b.Eval(`[document.images.length, document.title, performance.getEntriesByType("resource").length, document.querySelectorAll(".row").length < 100]`); got != "0,argolog report,0,true" {
		t.Errorf("images, title, requests and whether rows are few: %s", got)
	}

	t.Log("filters narrow the list")
	b.Do(chromedp.Click(chromedp.CSS(`input[value="others"]`)))
	b.Want("#count", "5000 of 10000")
	b.Do(chromedp.Focus(chromedp.CSS("#namespace")), chromedp.KeyEvent(kb.ArrowDown))
	b.Want("#count", "500 of 10000")
	b.Do(chromedp.Focus(chromedp.CSS("#list")), chromedp.KeyEvent("/"+kb.Backspace+"w0420")) // chromedp types even a key that the page takes
	b.Want("#count", "1 of 10000")
	b.Do(chromedp.KeyEvent("x"))
	b.Want("#detail", "No change")
}

// restarts has one of each way in which pods restart, a write, and a held change that would restart them.
func restarts() *history.Timeline {
	applied := &history.Outcome{Seq: 900, Effect: record.Applied}
	timeline := &history.Timeline{}
	for i, c := range []*history.Change{
		{Component: "redis", Verb: history.Restart, Restarts: true},
		{Component: "repo", Verb: record.Update, Restarts: true, ByArgolog: true, Drift: true, Outcome: applied},
		{Component: "repo", Verb: record.Rollout, Restarts: true, ByArgolog: true, Outcome: applied},
		{Component: "server", Verb: record.Update, Restarts: true, ByArgolog: true, Hold: record.Paused},
		{Component: "applicationset", Verb: record.Create, ByArgolog: true, Outcome: &history.Outcome{Seq: 901, Effect: record.Applied}},
	} {
		c.Seq, c.Time = uint64(700+i), time.Date(2026, 3, 1, 8, i, 0, 0, time.UTC)
		c.Ref = record.Ref{Kind: "Deployment", Namespace: "payments", Name: "argocd-" + c.Component + "-with-a-name-that-is-far-too-long-for-any-row-of-the-list-on-a-small-or-a-large-screen"}
		c.Summary, c.Reason = strings.Repeat("a long cause, ", 20), strings.Repeat("a long cause, ", 20)
		timeline.Changes = append(timeline.Changes, &history.Step{Change: c, Concerns: []string{"cd", "payments"}})
	}
	return timeline
}

func TestFiltersAddressAndLayout(t *testing.T) {
	b := open(t, restarts())
	b.Await(`document.querySelector("#unmasked").checkVisibility()`, "false")

	t.Log("a search finds a namespace, an outcome, a time and an entry")
	for search, count := range map[string]string{"payments": "5 changes", "applied": "3 of 5", "13:33": "1 of 5", "702": "1 of 5", "entry 901": "1 of 5"} {
		b.Set("#search", search)
		b.Want("#count", count)
	}
	b.Set("#search", "")

	t.Log("restarts are shown whoever caused them, and lanes without any go")
	for _, sort := range []string{"others", "write", "repair", "held", "failed"} {
		b.Do(chromedp.Click(chromedp.CSS(`input[value="` + sort + `"]`)))
	}
	b.Want("#count", "3 of 5")
	b.Await(`document.querySelector("canvas").clientHeight`, "70")

	t.Log("the address holds the view, and Back undoes a step")
	b.Set("#namespace", "cd")
	b.Set("#lane", "repo")
	b.Set("#search", "long")
	b.Eval(`document.querySelector("#row-1").click()`)
	const view = `[...["#search", "#namespace", "#lane"].map((id) => document.querySelector(id).value), document.querySelectorAll("input:checked").length,
		document.querySelector("#count").firstChild.data, document.querySelector("#detail").textContent.match(/entry \d+/)]`
	b.Do(chromedp.Reload())
	b.Await(view, "long,cd,repo,1,2 of 5 changes,entry 701")
	b.Eval("history.back()")
	b.Await(view, "long,cd,repo,1,2 of 5 changes,entry 702")
	b.Eval(`location.hash = "namespace=gone&change=nothing&hide=%"`)
	b.Await(view, ",,,6,5 changes,entry 704")

	t.Log("at either width a row has its verb, namespace, zone and outcome, and the detail is on the screen")
	for _, width := range []int64{1280, 390} {
		b.Resize(width, 800)
		b.Do(chromedp.Reload())
		b.Want("#row-0", "create", "payments", "03-01 13:34:00 UTC+5:30", "applied")
		b.Await(`[...document.querySelectorAll("#row-0 :is(.verb, .namespace, time, .state), #detail h2")].filter((e) => {
			const box = e.getBoundingClientRect();
			return box.right > innerWidth || box.bottom > innerHeight || box.width === 0 || e.scrollWidth > Math.ceil(box.width);
		}).map((e) => e.outerHTML)`, "")
		b.Await("document.documentElement.scrollWidth <= innerWidth", "true")
	}
}

func TestAnEmptyAndUnmaskedReportSaysSo(t *testing.T) {
	b := open(t, &history.Timeline{Unmasked: true, Answer: history.Answer{Notes: []string{"gap: a file is missing"}}})
	b.Want("#count", "0 changes")
	b.Want("#notes", "a file is missing")
	b.Await(`document.querySelector("#unmasked").checkVisibility()`, "true")
}

// BenchmarkPage is the time that the page takes to answer a key, at 10,000 changes.
func BenchmarkPage(b *testing.B) {
	page := open(b, busy())
	for b.Loop() {
		page.Do(chromedp.KeyEvent("j"))
	}
}
