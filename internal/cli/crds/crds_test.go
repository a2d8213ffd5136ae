package crds

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/argolog/argolog/internal/object/quickjson"
)

func definitionOf(name string) string {
	return "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n" +
		"metadata: {name: " + name + ", uid: a, labels: {b: c}}\nspec: {group: d}\nstatus: {}\n"
}

func TestOnlyArgoCDsDefinitionsAreTakenFromAFolder(t *testing.T) {
	folder := t.TempDir()
	err := os.CopyFS(folder, fstest.MapFS{
		"kustomization.yaml": {Data: []byte("resources: [projects.yaml]")},
		"projects.yaml":      {Data: []byte("\ufeff" + definitionOf("appprojects.argoproj.io") + "---\n" + definitionOf("argocds.argoproj.io"))},
		"other.yaml":         {Data: []byte("{apiVersion: v1, kind: Widget, metadata: {name: applications.argoproj.io}, spec: {}}")},
	})
	if err != nil {
		t.Fatal(err)
	}
	full, err := ReadFull([]string{folder}, nil)
	want := `{"appprojects.argoproj.io":{"apiVersion":"apiextensions.k8s.io/v1","kind":"CustomResourceDefinition",` +
		`"metadata":{"labels":{"b":"c"},"name":"appprojects.argoproj.io"},"spec":{"group":"d"}}}`
	if got := string(quickjson.Marshal(full)); err != nil || got != want {
		t.Errorf("got %s and the error %v", got, err)
	}
}

func TestAPathThatAddsNoDefinitionIsAnError(t *testing.T) {
	_, err := ReadFull([]string{"-"}, strings.NewReader(definitionOf("widgets.example.com")))
	if !strings.Contains(fmt.Sprint(err), "adds no definition") {
		t.Errorf("the error is %v", err)
	}
}

func TestOnlyStandInsAreTakenForStandIns(t *testing.T) {
	all, err := embedded(nil)
	if err != nil || len(all) == 0 {
		t.Fatal(err)
	}
	for _, d := range all {
		if isStandIn(d.Unstructured) != d.standIn {
			t.Errorf("that %s is a stand-in should be %t", d.GetName(), d.standIn)
		}
	}
}
