package argolog

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeBlock    = regexp.MustCompile("(?ms)^```.*?^```")
	heading      = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation  = regexp.MustCompile(`[^\w -]`)
	markdownLink = regexp.MustCompile(`\]\(([^):\s]+)\)`)
	// Paths in Argo CD's own manual have a dash in their folder, and do not match.
	manualPath = regexp.MustCompile(`\b(?:docs/(?:\w+/)?[\w-]+|(?:\w+/)+README)\.md(?:#[\w-]+)?`)
)

// TestLinks follows each link in a page, and each path of a page in code, messages, alerts and the chart.
func TestLinks(t *testing.T) {
	var followed int
	follow := func(from, file, anchor string) {
		followed++
		if _, err := os.Stat(file); err != nil {
			t.Errorf("%s: %v", from, err)
		} else if anchor != "" && !slices.Contains(anchors(read(t, file)), anchor) {
			t.Errorf("%s: %s has no heading #%s", from, file, anchor)
		}
	}
	err := fs.WalkDir(os.DirFS("."), ".", func(from string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains([]string{".git", ".cache", "bin", "dist"}, from) && entry.IsDir():
			return fs.SkipDir
		case !slices.Contains([]string{".md", ".go", ".yaml", ".tpl", ".txt", ".json", ".mk"}, path.Ext(from)) && from != "Makefile":
			return nil
		}
		text := read(t, from)
		for _, target := range manualPath.FindAllString(text, -1) {
			file, anchor, _ := strings.Cut(target, "#")
			if path.Ext(from) != ".md" || strings.HasPrefix(file, "docs/") {
				follow(from, file, anchor)
			}
		}
		if path.Ext(from) != ".md" || strings.HasPrefix(from, "deploy/internal/") { // a generator's piece of a page
			return nil
		}
		for _, link := range markdownLink.FindAllStringSubmatch(codeBlock.ReplaceAllString(text, ""), -1) {
			if file, anchor, _ := strings.Cut(link[1], "#"); file == "" {
				follow(from, from, anchor)
			} else {
				follow(from, path.Join(path.Dir(from), file), anchor)
			}
		}
		return nil
	})
	if err != nil || followed == 0 {
		t.Fatalf("followed %d links: %v", followed, err)
	}
}

// anchors gives the names that GitHub makes of a page's headings.
func anchors(page string) (names []string) {
	for _, title := range heading.FindAllStringSubmatch(codeBlock.ReplaceAllString(page, ""), -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(title[1]), ""), " ", "-"))
	}
	return names
}

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
