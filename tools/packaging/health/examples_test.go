//go:build tools

package health

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"testing"

	"k8s.io/apimachinery/pkg/util/yaml"
)

func TestTheChartAcceptsTheExamplesValues(t *testing.T) {
	var application struct {
		Spec struct {
			Source struct {
				Helm struct{ ValuesObject json.RawMessage }
			}
		}
	}
	var release struct {
		Spec struct{ Values json.RawMessage }
	}
	lastDocument(t, "argocd-application.yaml", &application)
	must(t, yaml.Unmarshal([]byte(documentsOf(t, "flux.yaml")[1]), &release))
	for _, values := range []json.RawMessage{application.Spec.Source.Helm.ValuesObject, release.Spec.Values} {
		helm := exec.CommandContext(t.Context(), "helm", "template", "argolog", deploy+"chart", "--values=-")
		helm.Stdin = bytes.NewReader(values)
		output, err := helm.CombinedOutput()
		if err != nil || !bytes.Contains(output, []byte("registry.example/argolog:v1")) {
			t.Errorf("with %s: %v\n%.500s", values, err, output)
		}
	}
}
