// Package given names what the user gives to the suite and to its node, through variables.
package given

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
)

// The variables that describe a cluster. The command in test/node/vm sets them for its own.
const (
	// KubeconfigVariable names an administrator's kubeconfig. KUBECONFIG is never read.
	KubeconfigVariable = "ARGOLOG_TEST_KUBECONFIG"
	// HostVariable is an address of this machine that pods can reach.
	HostVariable = "ARGOLOG_TEST_HOST"
	// ValuesVariable names a file of chart values, which says where argolog's image is.
	ValuesVariable = "ARGOLOG_TEST_VALUES"
	// OwnNodeVariable is set only on the node of test/node/vm, whose images hold the given programs.
	OwnNodeVariable = "ARGOLOG_NODE_WORK"
)

// The variables that name the installs to adopt.
const (
	// ChartVariable names the folder of Argo CD's Helm chart.
	ChartVariable = "ARGOCD_CHART"
	// ManifestsVariable names Argo CD's install.yaml.
	ManifestsVariable = "ARGOCD_MANIFESTS"
)

// OperatorVersion is the version and the image tag of the argolog that is built for the node.
const OperatorVersion = "v0.0.0-node"

// AsCLI is the variable that makes Argo CD's binary its command line client, whatever its file is called.
const AsCLI = "ARGOCD_BINARY_NAME=argocd"

// Program is a variable that holds the absolute path of a static linux/amd64 binary.
type Program string

// The programs that the node's root disk does not have.
const (
	// ArgoCD is Argo CD's multi-call binary.
	ArgoCD Program = "ARGOCD"
	// NextArgoCD is the same for the following minor version.
	NextArgoCD Program = "ARGOCD_NEXT"
	// Helm and Kustomize go into Argo CD's images. NextHelm, of the following major version, goes into those tagged -next-helm.
	Helm, NextHelm, Kustomize Program = "HELM", "HELM_NEXT", "KUSTOMIZE"
	// Dex is Dex's server.
	Dex Program = "DEX"
	// Enforcer is kube-network-policies.
	Enforcer Program = "ENFORCER"
	// Rclone takes backups to a bucket. conda-forge's build will do.
	Rclone Program = "RCLONE"
)

// IsSet reports whether the user gave the program.
func (p Program) IsSet() bool { return os.Getenv(string(p)) != "" }

// Path gives the program's path, or an error that names the variable.
func (p Program) Path() (string, error) {
	if !p.IsSet() {
		return "", fmt.Errorf("set %s to the path of a program: see docs/project/testing.md", p)
	}
	path, err := exec.LookPath(os.Getenv(string(p)))
	if err != nil {
		return "", fmt.Errorf("%s names no program: %w", p, err)
	}
	return path, nil
}

// Version asks an Argo CD binary for its version, which is also the tag of its image.
func (p Program) Version(ctx context.Context) (string, error) {
	path, err := p.Path()
	if err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, path, "version", "--client", "--short")
	cmd.Env = []string{AsCLI, "HOME=" + os.TempDir()}
	output, err := cmd.CombinedOutput()
	version := regexp.MustCompile(`v\d+\.\d+\.\d+(-rc\d+)?`).Find(output)
	if err != nil || version == nil {
		return "", fmt.Errorf("%s is not Argo CD's binary: asked for its version, it said %q", p, output)
	}
	return string(version), nil
}
