package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/yaml"
)

// name is that of the package, the release and the operator's objects.
const name = "argolog"

// chart is what the chart renders.
type chart struct {
	operator            appsv1.StatefulSet
	hook                batchv1.Job
	service             corev1.Service
	rules, clusterRules []rbacv1.PolicyRule
}

// values fit the chart to OLM, which installs neither claims nor admission policies. OpenShift assigns the user and groups.
func (b bundle) values() ([]byte, error) {
	image := map[string]string{}
	if repository, digest, pinned := strings.Cut(b.image, "@"); pinned {
		image["repository"], image["digest"] = repository, digest
	} else if colon := strings.LastIndex(b.image, ":"); colon > strings.LastIndex(b.image, "/") {
		image["repository"], image["tag"] = b.image[:colon], b.image[colon+1:]
	} else {
		return nil, fmt.Errorf("the image %q has no tag or digest", b.image)
	}
	return json.Marshal(map[string]any{
		"image": image, "log": map[string]string{"storage": "emptyDir"}, "deletionProtection": false,
		"podSecurityContext": map[string]any{"runAsUser": nil, "runAsGroup": nil, "fsGroup": nil, "fsGroupChangePolicy": nil},
	})
}

func (b bundle) renderChart(ctx context.Context) (*chart, error) {
	values, err := b.values()
	if err != nil {
		return nil, err
	}
	helm := exec.CommandContext(ctx, "helm", "template", name, filepath.Join(b.source, "deploy", "chart"), "--values=-")
	helm.Stdin, helm.Stderr = bytes.NewReader(values), os.Stderr
	output, err := helm.Output()
	if err != nil {
		return nil, fmt.Errorf("render the chart: %w", err)
	}
	var c chart
	for documents := yaml.NewYAMLToJSONDecoder(bytes.NewReader(output)); ; {
		var document json.RawMessage
		err := documents.Decode(&document)
		if errors.Is(err, io.EOF) {
			c.service.Namespace = ""
			return &c, nil
		}
		if err == nil && len(document) > 0 {
			err = c.add(document)
		}
		if err != nil {
			return nil, fmt.Errorf("read the chart's output: %w", err)
		}
	}
}

// add fails for a kind that it does not know, so that nothing new in the chart is left out unnoticed.
func (c *chart) add(document []byte) error {
	var object rbacv1.Role // every manifest has a kind, and roles have rules
	if err := json.Unmarshal(document, &object); err != nil {
		return err
	}
	switch object.Kind {
	case "StatefulSet":
		return json.Unmarshal(document, &c.operator)
	case "Job":
		return json.Unmarshal(document, &c.hook)
	case "Service":
		return json.Unmarshal(document, &c.service)
	case "Role":
		c.rules = append(c.rules, object.Rules...)
	case "ClusterRole":
		c.clusterRules = append(c.clusterRules, object.Rules...)
	case "", "ServiceAccount", "RoleBinding", "ClusterRoleBinding": // OLM makes these
	default:
		return fmt.Errorf("the bundle has no place for a %s", object.Kind)
	}
	return nil
}

// deployment gives the operator as a Deployment, the only workload that OLM installs. The hook becomes its init container.
func (c *chart) deployment() appsv1.DeploymentSpec {
	spec := appsv1.DeploymentSpec{Replicas: c.operator.Spec.Replicas, Selector: c.operator.Spec.Selector, Template: c.operator.Spec.Template}
	installer := c.hook.Spec.Template.Spec.Containers[0]
	installer.Name = "crds"
	spec.Template.Spec.InitContainers = []corev1.Container{installer}
	return spec
}
