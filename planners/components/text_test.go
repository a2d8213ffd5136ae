package components_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
)

const contextScene = `objects: [{kind: NotificationsConfiguration, metadata: {name: mine, namespace: cd}, spec: {context: {? %q: %q}}}]`

func (r rendered) configMap(name string) (data map[string]string, keep []string) {
	for _, c := range r.Components {
		for _, o := range c.Objects {
			if manifest, ok := o.Manifest.(*corev1.ConfigMap); ok && manifest.Name == name {
				return manifest.Data, o.Keep
			}
		}
	}
	return nil, nil
}

// JSON carries these texts as they are, and a YAML parser that reads such JSON refuses or changes them.
func TestAnyTextSurvivesInTheYAMLThatComponentsWrite(t *testing.T) {
	for _, text := range []string{"a\x7fb", "a\u0085b", "a\u009fb", "a\ufffeb", strings.Repeat("k", 1100)} {
		s := parseScene(t, fmt.Sprintf(contextScene, text, text))
		s.OpenShift = true
		s.Spec.ResourceIgnoreDifferences = &api.IgnoreDifferences{All: &api.IgnoredFields{ManagedFieldsManagers: []string{text}}}
		s.Spec.SSO = &api.SSO{Provider: "dex", Dex: &api.Dex{OpenShiftOAuth: true, Config: fmt.Sprintf("{a: %q, b: 10000000}", text)}}
		r := rendered{components.Render(s.inputs()), t}
		settings, _ := r.configMap("argocd-cm")
		notifications, _ := r.configMap("argocd-notifications-cm")

		var context map[string]string
		var ignored struct{ ManagedFieldsManagers []string }
		var dex struct{ A string }
		err := errors.Join(
			yaml.Unmarshal([]byte(notifications["context"]), &context),
			yaml.Unmarshal([]byte(settings["resource.customizations.ignoreDifferences.all"]), &ignored),
			yaml.Unmarshal([]byte(settings["dex.config"]), &dex))
		if err != nil || context[text] != text || !slices.Equal(ignored.ManagedFieldsManagers, []string{text}) || dex.A != text {
			t.Errorf("%.20q became %.20q, %.20q and %.20q: %v", text, context, ignored, dex, err)
		}
		if !strings.Contains(settings["dex.config"], "b: 10000000\n") {
			t.Errorf("a whole number has changed its form:\n%s", settings["dex.config"])
		}
	}
}

func TestAContextThatCannotBeReadBackLeavesTheLiveOne(t *testing.T) {
	r := render(t, contextScene, "<<", "a")
	data, keep := r.configMap("argocd-notifications-cm")
	if _, set := data["context"]; set || !slices.Contains(keep, "context") {
		t.Errorf("the ConfigMap would get %q, and keep %q", data, keep)
	}
	if problems := r.problems(); !strings.HasPrefix(problems, "NotificationsConfiguration mine: spec.context: ") {
		t.Errorf("the problems are %q", problems)
	}
}
