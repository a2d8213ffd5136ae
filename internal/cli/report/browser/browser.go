//go:build tools

// Package browser opens a report in Chromium, for tests.
package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

const timeout = 3 * time.Minute

// Tab is a page that is open. Its methods fail the test on an error.
type Tab struct {
	testing.TB
	ctx context.Context
}

// Open shows a page in a window that is 1,280 pixels wide, to a reader in India's time zone.
func Open(t testing.TB, page string) Tab {
	t.Helper()
	program, err := exec.LookPath("chromium")
	if err != nil {
		t.Fatal("this test needs chromium on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.WSURLReadTimeout(timeout),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Env("TZ=Asia/Kolkata"))
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	ctx, stop := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(func() { closeTab(); stop(); cancel() })
	b := Tab{t, ctx}
	b.Resize(1280, 800)
	b.Load(page)
	return b
}

// Load shows another page.
func (b Tab) Load(page string) {
	b.Helper()
	path := filepath.Join(b.TempDir(), "report.html")
	if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
		b.Fatal(err)
	}
	b.Do(chromedp.Navigate("file://" + path))
}

// Resize changes the window, and waits until the page has been drawn again.
func (b Tab) Resize(width, height int64) {
	b.Helper()
	b.Do(chromedp.EmulateViewport(width, height))
	b.Eval("(window.drawn = false, requestAnimationFrame(() => requestAnimationFrame(() => { window.drawn = true; })))")
	b.Await("window.drawn", "true")
}

// Do runs actions.
func (b Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.Fatal(err)
	}
}

// Eval gives the value of an expression, as a string.
func (b Tab) Eval(expression string) string {
	b.Helper()
	got, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.Fatal(err)
	}
	return got
}

// Await waits until an expression has a value.
func (b Tab) Await(expression, want string) {
	b.Helper()
	deadline := time.Now().Add(timeout / 6)
	for got := b.Eval(expression); got != want; got = b.Eval(expression) {
		if time.Now().After(deadline) {
			b.Fatalf("%s is %q, want %q", expression, got, want)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// Set gives a field or a menu a value, as a reader would.
func (b Tab) Set(selector, value string) {
	b.Helper()
	b.Eval(fmt.Sprintf(`Object.assign(document.querySelector(%q), {value: %q}).dispatchEvent(new Event("input", {bubbles: true}))`,
		selector, value))
}

// Text gives the text of an element.
func (b Tab) Text(selector string) string {
	b.Helper()
	return b.Eval(fmt.Sprintf("document.querySelector(%q).textContent", selector))
}

// Want checks that an element's text has every part.
func (b Tab) Want(selector string, parts ...string) {
	b.Helper()
	got := b.Text(selector)
	for _, part := range parts {
		if !strings.Contains(got, part) {
			b.Fatalf("%s lacks %q: %s", selector, part, got)
		}
	}
}
