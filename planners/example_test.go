package planners_test

import (
	"fmt"
	"log"

	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

const exampleManifest = `
apiVersion: argoproj.io/v1beta1
kind: ArgoCD
metadata:
  name: argocd
  namespace: cd
  generation: 5
spec:
  server:
    replicas: 4
`

// This program asks what the operator would do to the server if a manifest were applied.
// The planner knows nothing but events, so the cluster comes from a log, and the manifest is one more event.
func ExampleState_Plan() {
	state, err := stateAtEndOf("../store/testdata/format1")
	if err != nil {
		log.Fatal(err)
	}
	manifest, err := yaml.YAMLToJSON([]byte(exampleManifest))
	if err != nil {
		log.Fatal(err)
	}
	tell := func(event record.Event) {
		state.Fold(record.Entry{Seq: state.Seq() + 1, Time: state.Now(), Event: &event})
	}

	// An edit keeps the resource's UID and status.
	instance := record.Ref{Kind: "ArgoCD", Namespace: "cd", Name: "argocd"}
	edited := *state.Object(instance)
	edited.Body = record.NewBody(manifest)
	tell(record.Event{Type: record.Observed, Ref: instance, Object: &edited})

	// A plan waits until it has heard about each Secret and ConfigMap that it reads.
	decision := state.Plan(record.Unit{Namespace: "cd"})
	for decision.Waiting {
		for _, ref := range decision.Follow {
			if !state.Knows(ref) {
				tell(record.Event{Type: record.Absent, Ref: ref})
			}
		}
		decision = state.Plan(record.Unit{Namespace: "cd"})
	}

	for _, action := range decision.Plan.Actions {
		if action.Ref.Kind == "Deployment" && action.Ref.Name == "argocd-server" {
			fmt.Println(action.Verb, action.Ref)
			fmt.Println("restarts pods:", action.Restarts)
		}
	}
	// Output:
	// update Deployment/cd/argocd-server
	// restarts pods: true
}

// stateAtEndOf folds the newest file of a log. Every file starts with a snapshot, so the older ones are not needed.
func stateAtEndOf(path string) (*planners.State, error) {
	reader, err := store.Read(path)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	for file := range reader.Backward() {
		state := planners.NewState()
		for entry := range file.Snapshot() {
			file.Fill(entry)
			state.Fold(entry)
		}
		for entry := range file.Entries() {
			file.Fill(entry)
			state.Fold(entry)
		}
		return state, nil
	}
	return nil, fmt.Errorf("%s has no log", path)
}
