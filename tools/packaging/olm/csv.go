package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/operator-framework/api/pkg/lib/version"
	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

// definitions gives argolog's own CRDs, as files of the bundle and as entries of its ClusterServiceVersion.
// Argo CD's are left to the init container, as OLM would overwrite the full ones with stand-ins.
func (b bundle) definitions() (files map[string][]byte, owned []olm.CRDDescription, err error) {
	paths, _ := filepath.Glob(filepath.Join(b.source, "deploy", "crds", "*.yaml")) //nolint:errcheck // it fails only for a bad pattern
	files = map[string][]byte{}
	for _, path := range paths {
		var crd apiextensionsv1.CustomResourceDefinition
		text, err := os.ReadFile(path)
		if err = errors.Join(err, yaml.Unmarshal(text, &crd)); err != nil {
			return nil, nil, fmt.Errorf("read %s: %w", path, err)
		}
		files["manifests/"+filepath.Base(path)] = text
		for _, served := range crd.Spec.Versions {
			kind := crd.Spec.Names.Kind
			owned = append(owned, olm.CRDDescription{
				Name: crd.Name, Version: served.Name, Kind: kind, DisplayName: kind,
				Description: strings.Join(strings.Fields(served.Schema.OpenAPIV3Schema.Description), " "),
			})
		}
	}
	return files, owned, nil
}

func (b bundle) clusterServiceVersion(c *chart, owned []olm.CRDDescription) (*olm.ClusterServiceVersion, error) {
	var about struct {
		Description, KubeVersion string
		Keywords                 []string
	}
	var example json.RawMessage
	for path, into := range map[string]any{"chart/Chart.yaml": &about, "examples/basic.yaml": &example} {
		text, err := os.ReadFile(filepath.Join(b.source, "deploy", path))
		if err = errors.Join(err, yaml.Unmarshal(text, into)); err != nil {
			return nil, fmt.Errorf("read %s: %w", path, err)
		}
	}
	account := c.operator.Spec.Template.Spec.ServiceAccountName
	csv := &olm.ClusterServiceVersion{Spec: olm.ClusterServiceVersionSpec{
		DisplayName: name, Provider: olm.AppLink{Name: name}, Description: about.Description, Keywords: about.Keywords,
		Version:                   version.OperatorVersion{Version: b.version},
		MinKubeVersion:            strings.TrimSuffix(strings.TrimPrefix(about.KubeVersion, ">="), "-0"),
		CustomResourceDefinitions: olm.CustomResourceDefinitions{Owned: owned},
		RelatedImages:             []olm.RelatedImage{{Name: name, Image: b.image}},
		InstallModes: []olm.InstallMode{
			{Type: olm.InstallModeTypeAllNamespaces, Supported: true},
			{Type: olm.InstallModeTypeOwnNamespace}, {Type: olm.InstallModeTypeSingleNamespace}, {Type: olm.InstallModeTypeMultiNamespace},
		},
		InstallStrategy: olm.NamedInstallStrategy{StrategyName: olm.InstallStrategyNameDeployment, StrategySpec: olm.StrategyDetailsDeployment{
			DeploymentSpecs:    []olm.StrategyDeploymentSpec{{Name: name, Label: c.operator.Labels, Spec: c.deployment()}},
			Permissions:        []olm.StrategyDeploymentPermissions{{ServiceAccountName: account, Rules: c.rules}},
			ClusterPermissions: []olm.StrategyDeploymentPermissions{{ServiceAccountName: account, Rules: c.clusterRules}},
		}},
	}}
	csv.SetGroupVersionKind(olm.SchemeGroupVersion.WithKind(olm.ClusterServiceVersionKind))
	csv.Name = name + ".v" + b.version.String()
	csv.Annotations = map[string]string{
		"alm-examples": "[" + string(example) + "]", "capabilities": "Seamless Upgrades", "categories": "Integration & Delivery",
		"containerImage": b.image, "description": about.Description,
		"olm.skipRange": "<" + b.version.String(), // any earlier version upgrades to this one
		"operatorframework.io/suggested-namespace": "argolog-system",
	}
	return csv, nil
}
