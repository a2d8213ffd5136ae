package store_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

// This program lists the restarts that argolog planned, with their reasons.
// The path may be a data folder, even that of a running operator, or an export.
func ExampleRead() {
	reader, err := store.Read("testdata/format1")
	if err != nil {
		log.Fatal(err)
	}
	defer reader.Close()

	for file := range reader.Files() {
		for entry := range file.Entries() {
			if entry.Plan == nil {
				continue
			}
			for _, action := range entry.Plan.Actions {
				if action.Restarts {
					fmt.Printf("%s: %s\n", action.Ref.Name, action.Reason)
				}
			}
		}
		// Damage is not an error: everything else in the file has been read.
		for _, damage := range file.Damage {
			fmt.Println("warning:", damage)
		}
	}
	// Output:
	// argocd-repo-server: Secret argocd-repo-server-tls changed
	// argocd-server: Secret argocd-repo-server-tls changed
	// argocd-application-controller: Secret argocd-repo-server-tls changed
	// argocd-repo-server: the spec changed (generation 2)
	// argocd-repo-server: the spec changed (generation 3)
}

// Entries hold only the hashes of manifests. This program loads them, to print each version of an ArgoCD's spec.
func ExampleFile_Fill() {
	reader, err := store.Read("testdata/format1")
	if err != nil {
		log.Fatal(err)
	}
	defer reader.Close()

	var lastGeneration int64
	for file := range reader.Files() {
		for entry := range file.Entries("ArgoCD") { // entries without this word are not decoded
			event := entry.Event
			if event == nil || event.Type != record.Observed || event.Ref.Kind != "ArgoCD" {
				continue
			}
			if !file.Fill(entry) {
				continue // the manifest was in a damaged part of the file
			}
			var argocd struct {
				Metadata struct{ Generation int64 }
				Spec     struct{ Server json.RawMessage }
			}
			if err := json.Unmarshal(event.Object.Body.JSON(), &argocd); err != nil {
				fmt.Println(err)
				return
			}
			if argocd.Metadata.Generation != lastGeneration {
				lastGeneration = argocd.Metadata.Generation
				fmt.Printf("generation %d: server: %s\n", lastGeneration, argocd.Spec.Server)
			}
		}
	}
	// Output:
	// generation 1: server: {"replicas":2}
	// generation 2: server: {"replicas":2}
	// generation 3: server: {"replicas":2}
	// generation 4: server: {"replicas":3}
}
