package components

import (
	"slices"
	"strings"
	"testing"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/store/record"
)

func TestAPanicBlocksOnlyItsComponent(t *testing.T) {
	i := newInstance(Inputs{Namespace: "cd", ArgoCD: &api.ArgoCD{}})
	i.run(part{"broken", func(*builder) { panic("oops") }}, part{"sound", (*builder).rbacConfigMap})
	broken, sound := i.out.Components[0], i.out.Components[1]
	if p := broken.Problems[0]; p.Severity != record.Blocked || !strings.Contains(p.Message, "oops") {
		t.Errorf("the broken component has the problem %+v", p)
	}
	if len(sound.Objects) != 1 || len(sound.Problems) > 0 {
		t.Errorf("the next component gives %+v", sound)
	}
	if !slices.Contains(i.argoConfig.Keep, "*") {
		t.Error("the broken component's keys would leave argocd-cm")
	}
}
