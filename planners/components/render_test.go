package components

import (
	"slices"
	"strings"
	"testing"

	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/store/record"
)

// RenderShuffled is Render with the list of components in another order.
func RenderShuffled(in Inputs, shuffle func(n int, swap func(i, j int))) Output {
	parts := instanceParts()
	shuffle(len(parts), func(i, j int) { parts[i], parts[j] = parts[j], parts[i] })
	return render(in, parts)
}

func TestAPanicBlocksOnlyItsComponent(t *testing.T) {
	done := runAll(build.New(Inputs{Namespace: "cd"}),
		part{"broken", func(*build.Builder) { panic("oops") }},
		part{"sound", func(b *build.Builder) { b.Warn("spec", "is fine") }})
	broken, sound := done[0], done[1]
	if p := broken.Component.Problems[0]; p.Severity != record.Blocked || !strings.Contains(p.Message, "oops") {
		t.Errorf("the broken component has the problem %+v", p)
	}
	if problems := sound.Component.Problems; len(problems) != 1 || problems[0].Severity != record.Warning {
		t.Errorf("the next component has the problems %+v", problems)
	}
	if !slices.Contains(broken.ArgoConfig.Keep, "*") || !slices.Contains(broken.ArgoSecret.Keep, "*") {
		t.Error("the broken component's keys would leave argocd-cm or argocd-secret")
	}
}
