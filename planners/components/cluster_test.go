package components_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

const namespace = "cd"

// scene is a cluster in which the ArgoCD cd/demo is about to be installed.
type scene struct {
	Spec     api.ArgoCDSpec  `json:"spec"`
	Settings record.Settings `json:"settings"`
	// OpenShift adds OpenShift's APIs to all the others.
	OpenShift bool `json:"openShift"`
	// MissingAPIs are kinds that the cluster does not serve.
	MissingAPIs []string `json:"missingAPIs"`
	// Objects are as the log holds them, so a Secret's status is what is known about its values.
	Objects []map[string]any `json:"objects"`
}

func parseScene(t *testing.T, text string) *scene {
	t.Helper()
	var s scene
	must(t, yaml.UnmarshalStrict([]byte(text), &s))
	return &s
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (s *scene) inputs() components.Inputs {
	cr := &api.ArgoCD{Spec: s.Spec}
	cr.Name, cr.Namespace, cr.UID = "demo", namespace, "uid-of-demo"
	return components.Inputs{
		Namespace: namespace, ArgoCD: cr, Settings: s.Settings, Now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC), Cluster: s,
	}
}

func refOf(object map[string]any) record.Ref {
	u := unstructured.Unstructured{Object: object}
	return record.Ref{Kind: u.GetKind(), Namespace: u.GetNamespace(), Name: u.GetName()}
}

func (s *scene) Get(ref record.Ref) (*components.Observed, error) {
	at := slices.IndexFunc(s.Objects, func(object map[string]any) bool { return refOf(object) == ref })
	if at < 0 {
		return nil, nil
	}
	var observed components.Observed
	var err error
	body := map[string]any{"apiVersion": kinds.Get(ref.Kind).GVK.GroupVersion().String()}
	for field, value := range s.Objects[at] {
		if field == "status" {
			observed.Status, err = json.Marshal(value)
		} else {
			body[field] = value
		}
	}
	if err != nil {
		return nil, err
	}
	document, err := json.Marshal(body)
	if err == nil {
		observed.Object, err = kinds.Get(ref.Kind).Decode(document)
	}
	return &observed, err
}

func (s *scene) List(kind, namespace string) (names []string, _ error) {
	for _, object := range s.Objects {
		if ref := refOf(object); ref.Kind == kind && ref.Namespace == namespace {
			names = append(names, ref.Name)
		}
	}
	slices.Sort(names)
	return names, nil
}

func (s *scene) Serves(kind string) (bool, error) {
	if s.Settings.Namespaced && kinds.Get(kind).Cluster {
		return false, nil
	}
	if strings.HasSuffix(kinds.Get(kind).GVK.Group, ".openshift.io") {
		return s.OpenShift, nil
	}
	return !slices.Contains(s.MissingAPIs, kind), nil
}

func (s *scene) Labelled(manager string) (namespaces []string) {
	for _, object := range s.Objects {
		if (&unstructured.Unstructured{Object: object}).GetLabels()[kinds.ManagedByLabel] == manager {
			namespaces = append(namespaces, refOf(object).Name)
		}
	}
	return namespaces
}

func (s *scene) Applicants(manager string) (namespaces []string) {
	for _, object := range s.Objects {
		if spec, _ := object["spec"].(map[string]any); spec["managedBy"] == manager {
			namespaces = append(namespaces, refOf(object).Namespace)
		}
	}
	return namespaces
}
