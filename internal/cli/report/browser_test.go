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
		timeline.Changes = append(timeline.Changes, &history.Step{Change: &edit, Concerns: concerns},
			&history.Step{Change: &repair, Concerns: concerns})
	}
	return timeline
}

func TestReportInChromium(t *testing.T) {
	b := open(t, busy())
	b.Want("#count", "10000 changes")
	b.Want("#detail", "w4999", "Cause: event 9999", "spec.replicas: 1 → 5", "applied in 41 ms", "Plan 10000")

	t.Log("the keyboard moves, follows the cause and switches the theme")
	b.Do(chromedp.KeyEvent("j" + kb.ArrowDown + "c"))
	b.Want("#detail", "w4998", "Led to")
	const background = "getComputedStyle(document.body).backgroundColor"
	light := b.Eval(background)
	if b.Do(chromedp.KeyEvent("t")); b.Eval(background) == light {
		t.Error("the theme stays the same")
	}

	t.Log("a click in a lane selects, and markup stays text")
	var top float64
	if _, err := fmt.Sscan(b.Eval(`document.querySelector("canvas").getBoundingClientRect().top`), &top); err != nil {
		t.Fatal(err)
	}
	b.Do(chromedp.MouseClickXY(169, top+36))
	b.Want("#detail", hostile, "Plan 2")
	b.Want(`.row[aria-selected="true"]`, "w0000")
	const facts = `[document.images.length, document.title, performance.getEntriesByType("resource").length,
		document.querySelectorAll(".row").length < 100]`
	if got := b.Eval(facts); got != "0,argolog report,0,true" {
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
		c.Ref = record.Ref{Kind: "Deployment", Namespace: "payments", Name: "argocd-" + c.Component +
			"-with-a-name-that-is-far-too-long-for-any-row-of-the-list-on-a-small-or-a-large-screen"}
		c.Summary, c.Reason = strings.Repeat("a long cause, ", 20), strings.Repeat("a long cause, ", 20)
		timeline.Changes = append(timeline.Changes, &history.Step{Change: c, Concerns: []string{"cd", "payments"}})
	}
	return timeline
}

func TestFiltersAddressAndLayout(t *testing.T) {
	b := open(t, restarts())
	b.Await(`document.querySelector("#unmasked").checkVisibility()`, "false")

	t.Log("a search finds a namespace, an outcome, a time and an entry")
	for search, count := range map[string]string{
		"payments": "5 changes", "applied": "3 of 5", "13:33": "1 of 5", "702": "1 of 5", "entry 901": "1 of 5",
	} {
		b.Set("#search", search)
		b.Want("#count", count)
	}
	b.Set("#search", "")

	t.Log("restarts are shown whoever caused them, and lanes without any go")
	for _, sort := range []string{"others", "write", "repair", "held", "failed", "step", "fail", "recover"} {
		b.Do(chromedp.Click(chromedp.CSS(`input[value="` + sort + `"]`)))
	}
	b.Want("#count", "3 of 5")
	b.Await(`document.querySelector("canvas").clientHeight`, "70")

	t.Log("the address holds the view, and Back undoes a step")
	b.Set("#namespace", "cd")
	b.Set("#lane", "repo")
	b.Set("#search", "long")
	b.Eval(`document.querySelector("#row-1").click()`)
	const view = `[...["#search", "#namespace", "#lane"].map((id) => document.querySelector(id).value),
		document.querySelectorAll("input:checked").length,
		document.querySelector("#count").firstChild.data, document.querySelector("#detail").textContent.match(/entry \d+/)]`
	b.Do(chromedp.Reload())
	b.Await(view, "long,cd,repo,1,2 of 5 changes,entry 701")
	b.Eval("history.back()")
	b.Await(view, "long,cd,repo,1,2 of 5 changes,entry 702")
	b.Eval(`location.hash = "hide=%"`)
	b.Await(view, ",,,9,5 changes,entry 704")
	b.Await(`document.querySelector("#missing").checkVisibility()`, "false")

	t.Log("what an address names that is not there is said to be missing, and no other change opens")
	b.Eval(`location.hash = "namespace=gone&component=lost&change=<b>nothing"`)
	for range 2 {
		b.Await(view, ",,,9,5 changes,")
		b.Want("#missing", "no namespace gone and no component lost and no change <b>nothing")
		b.Await(`document.querySelectorAll("[aria-selected=true]").length`, "0")
		b.Do(chromedp.Reload())
	}
	b.Do(chromedp.KeyEvent("j"))
	b.Await(view+`.concat(document.querySelector("#missing").checkVisibility())`, ",,,9,5 changes,entry 704,false")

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

// rotation is a request, argolog's write for it, a restart for that write, a write that is held and then released, and a rollout's step.
func rotation() *history.Timeline {
	secret, redis := record.Ref{Kind: "Secret", Name: "password"}, record.Ref{Kind: "Deployment", Name: "redis"}
	applied := func(seq uint64) *history.Outcome {
		return &history.Outcome{Seq: seq, Effect: record.Applied, Took: time.Second}
	}
	timeline := &history.Timeline{}
	for _, c := range []*history.Change{
		{Seq: 10, Ref: secret, Verb: record.Update, Summary: "kubectl asked", Diff: []fields.Change{{Path: "rotate", After: "true"}}},
		{
			Seq: 11, Ref: secret, Verb: record.Update, ByArgolog: true, Summary: "renewed", Reason: "somebody wished it",
			Causes: []record.Cause{{Seq: 10}}, Events: []uint64{12}, Outcome: applied(13), Fields: []string{"data.auth"},
		},
		{Seq: 14, Ref: redis, Verb: record.Rollout, ByArgolog: true, Summary: "waiting", Causes: []record.Cause{{Seq: 12}}, Hold: record.Paused},
		{
			Seq: 15, Ref: redis, Verb: record.Rollout, ByArgolog: true, Summary: "restarted", Reason: "the Secret changed", Restarts: true,
			Causes: []record.Cause{{Seq: 12}, {Seq: 4711}}, Outcome: applied(16),
		},
		{
			Seq: 17, Ref: record.Ref{Kind: "ArgoCD", Name: "argocd"}, Verb: history.RolloutStep, ByArgolog: true,
			Summary: "the rollout is Dreaming (Sheep)", Rollout: &history.Rollout{Phase: "Dreaming"},
		},
	} {
		c.Time, c.Replica, c.Ref.Namespace = time.Date(2026, 3, 1, 8, 0, int(c.Seq), 0, time.UTC), "argolog-0", "cd"
		timeline.Changes = append(timeline.Changes, &history.Step{Change: c, Concerns: []string{"cd"}})
	}
	timeline.Changes[2].HoldEnd = &history.HoldEnd{How: history.Released, Seq: 15, Replica: "argolog-0"}
	return timeline
}

func TestCausesLeadThroughArgologsOwnWrites(t *testing.T) {
	b := open(t, rotation())
	b.Want("#row-0", "step ArgoCD argocd", "the rollout is Dreaming (Sheep)")
	if detail := b.Text("#detail"); strings.Contains(detail, "Outcome") || strings.Contains(detail, "Plan") {
		t.Errorf("a rollout's step is shown as an action: %s", detail)
	}
	b.Do(chromedp.KeyEvent("j"))
	b.Want("#detail", "restarted", "update Secret password in cd, applied")
	b.Do(chromedp.KeyEvent("c"))
	b.Want("#detail", "renewed", "Secret password in cd: kubectl asked", "Led torollout Deployment redis in cd, released")
	b.Do(chromedp.KeyEvent("c"))
	b.Want("#detail", "kubectl asked", "Led toupdate Secret password")
}

func TestASearchFindsEveryWordThatAChangeShows(t *testing.T) {
	b := open(t, rotation())
	// The links in the detail are left out: their words are those of other changes.
	const missed = `[0, 1, 2, 3, 4].flatMap((row) => {
		const box = document.querySelector("#search");
		const search = (value) => Object.assign(box, { value }).dispatchEvent(new Event("input", { bubbles: true }));
		const texts = (selector) => [...document.querySelectorAll(selector)].map((e) => e.textContent);
		search("");
		document.querySelector("#row-" + row).click();
		const title = texts("#detail h2")[0];
		const words = texts("#row-" + row + " :is(span, time), #detail :is(h2, h3, p, span)").join(" ").match(/\S+/g);
		return words.filter((word) => {
			search("");
			document.querySelector("#row-" + row).click();
			search(word); // the selection stays if the change is found
			return texts("#detail h2")[0] !== title;
		});
	})`
	if got := b.Eval(missed); got != "" {
		t.Errorf("a search misses %s", got)
	}
	b.Set("#search", "wished")
	b.Want("#count", "1 of 5")
}

func TestTheDetailEndsOnAShortScreen(t *testing.T) {
	timeline := restarts()
	timeline.Unmasked, timeline.Notes = true, []string{"gap: one", "gap: two", "gap: three", "gap: four"}
	for i := range 12 {
		lane := &history.Change{Component: fmt.Sprint("lane", i), Time: timeline.Changes[0].Time}
		timeline.Changes = append([]*history.Step{{Change: lane}}, timeline.Changes...)
	}
	b := open(t, timeline)
	for _, size := range [][2]int64{{1280, 520}, {1280, 360}, {844, 390}, {390, 560}} {
		b.Resize(size[0], size[1])
		for _, chartOpen := range []bool{true, false} {
			b.Eval(fmt.Sprintf(`document.querySelector("#chart").open = %v`, chartOpen))
			b.Await(`((detail) => {
				detail.scrollTop = detail.scrollHeight;
				const end = detail.lastChild.getBoundingClientRect().bottom;
				return [end <= innerHeight, detail.clientHeight >= 90, document.documentElement.scrollHeight <= innerHeight];
			})(document.querySelector("#detail"))`, "true,true,true")
		}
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

func TestApplicationsHaveALane(t *testing.T) {
	start := time.Date(2026, 3, 1, 8, 0, 0, 0, time.UTC)
	edit := &history.Change{Seq: 1, Time: start, Ref: record.Ref{Kind: "Secret", Name: "shop-repo"}, Summary: "me changed data.password"}
	burst := &history.Change{
		Seq: 2, Time: start.Add(8 * time.Second), Ref: record.Ref{Kind: "Application", Name: "shop"}, Component: "applications",
		Verb: history.Fail, Applications: &history.Burst{Count: 42}, Summary: "42 Applications began to fail: " + hostile,
	}
	b := open(t, &history.Timeline{Changes: []*history.Step{
		{Change: edit, Afterwards: []string{"42 Applications began to fail 8 s later"}}, {Change: burst},
	}})
	b.Want("#detail", "42 Applications began to fail: "+hostile)
	const height = `document.querySelector("canvas").style.height`
	withLane := b.Eval(height)
	b.Do(chromedp.KeyEvent("j"))
	b.Want("#detail", "me changed data.password; 42 Applications began to fail 8 s later")
	b.Eval(`document.querySelector("input[value=fail]").click()`)
	b.Want("#count", "1 of 2")
	if b.Eval(height) == withLane {
		t.Error("the failures had no lane of their own")
	}
}
