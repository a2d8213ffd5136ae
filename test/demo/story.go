package main

import (
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"k8s.io/client-go/util/cert"
)

const (
	namespace  = "cd"
	instance   = "argocd/argocd"
	repoServer = "deployment/argocd-repo-server"
	server     = "deployment/argocd-server"

	tlsSecret = `{apiVersion: v1, kind: Secret, type: kubernetes.io/tls, metadata: {name: argocd-repo-server-tls},
stringData: {tls.crt: %q, tls.key: %q}}`
)

//go:embed argocd.yaml
var manifest string

func (s *stage) tell() error {
	certificate, key, err := cert.GenerateSelfSignedCertKey("argocd-repo-server", nil, nil)
	if err != nil {
		return err
	}
	changed := strings.Replace(manifest, "replicas: 1", "replicas: 2", 1)
	return steps(
		say("1. An ArgoCD resource is applied, and the instance becomes Available."),
		s.apply("{apiVersion: v1, kind: Namespace, metadata: {name: "+namespace+"}}"),
		s.apply(manifest),
		s.await(instance, has("{.status.phase}", "Available")),
		s.show("status"),

		say("2. A change to argocd.yaml is previewed against the cluster. Nothing is written."),
		func() error { return os.WriteFile(filepath.Join(s.cluster.Dir, "argocd.yaml"), []byte(changed), 0o600) },
		s.show("plan --cluster -f argocd.yaml"),

		say("3. Someone creates the repo server's TLS Secret. The pods that read it are rolled out."),
		s.apply(fmt.Sprintf(tlsSecret, certificate, key)),
		s.await(repoServer, has(`{.metadata.annotations.deployment\.kubernetes\.io/revision}`, "2")),
		s.show("why "+repoServer+" -n "+namespace),

		say("4. Someone scales the server to 5 by hand. The edit is repaired."),
		func() error { return s.client.Patch(s.ctx, server, "spec: {replicas: 5}") },
		s.await(server, has("{.spec.replicas}", "1")),
		s.show("why "+server+" -n "+namespace),

		say("5. The log is folded again from its start, and every plan comes out the same."),
		s.show("replay --verify"),

		say("Done; stopping and removing everything. To try things yourself on the same set-up, run make dev."),
	)
}
