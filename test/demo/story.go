package main

import (
	_ "embed"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/argolog/argolog/test/internal/harness"
)

const (
	namespace = "cd"
	// mostLines of each output keep the story within two screens.
	mostLines = 10
)

//go:embed argocd.yaml
var manifest string

// tell leaves only the report behind, as the given file.
func tell(h *harness.Test, report string) {
	// await waits for a field of an object, and then until the operator is at rest and the instance Ready.
	await := func(what, ref, template, want string) {
		fmt.Printf("   Waiting for %s... ", what)
		began := time.Now()
		h.Expect(ref, template, want)
		h.Quiet(time.Second)
		h.Ready()
		fmt.Println(time.Since(began).Round(100 * time.Millisecond))
	}
	fmt.Println("\n1. An ArgoCD resource is applied, and the instance becomes Available.")
	h.Apply("{apiVersion: v1, kind: Namespace, metadata: {name: " + namespace + "}}")
	h.Apply(manifest)
	await("its pods", harness.Instance, "{.status.phase}", "Available")
	show(h, "status")

	fmt.Println("\n2. A change to argocd.yaml is previewed against the cluster. Nothing is written.")
	changed := strings.Replace(manifest, "replicas: 1", "replicas: 2", 1)
	h.Must(os.WriteFile(filepath.Join(h.Cluster.Dir, "argocd.yaml"), []byte(changed), 0o600))
	show(h, "plan --cluster -f argocd.yaml")

	fmt.Println("\n3. Someone creates the repo server's TLS Secret. The pods that read it are rolled out.")
	h.Apply(harness.TLSSecret("argocd-repo-server-tls"))
	await("the rollout", harness.RepoServer, `{.metadata.annotations.deployment\.kubernetes\.io/revision}`, "2")
	show(h, "why "+harness.RepoServer+" -n "+namespace)

	fmt.Println("\n4. Someone scales the server to 5 by hand. The edit is repaired.")
	h.Patch(harness.Server, "spec: {replicas: 5}")
	await("the repair", harness.Server, "{.spec.replicas}", "1")
	show(h, "why "+harness.Server+" -n "+namespace)

	fmt.Println("\n5. Argo CD is upgraded, the repo server first. With Applications and real pods, a rehearsal would come before that.")
	h.Patch(harness.Instance, "spec: {version: 3.5.x}")
	await("the upgrade", harness.Instance, "{.status.rollout.reason}", "Upgraded")
	show(h, "history -n "+namespace)

	fmt.Println("\n6. The log is replayed from its start, and every plan comes out the same.")
	show(h, "replay --verify")

	h.Must(h.Argolog("", "report", "--out", report).Err())
	fmt.Println("\nDone; removing the cluster. To try things yourself on the same set-up, run make dev.")
	fmt.Println("Open the report of these changes in a browser:", &url.URL{Scheme: "file", Path: report})
}

// show runs a command line of argolog's, and prints it with its output.
func show(h *harness.Test, args string) {
	fmt.Printf("\n    $ argolog %s\n", args)
	result := h.Argolog("", strings.Fields(args)...)
	h.Must(result.Err())
	lines := slices.Collect(strings.Lines(result.Stdout))
	if len(lines) > mostLines {
		lines = append(lines[:mostLines:mostLines], fmt.Sprintf("(and %d more lines)\n", len(lines)-mostLines))
	}
	fmt.Print("    ", strings.Join(lines, "    "))
}
