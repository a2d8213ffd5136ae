package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/argolog/argolog/internal/argocd"
)

// installManifests is the one that has every process.
const installManifests = "manifests/install-with-hydrator.yaml"

// manifest has the fields that are read, of all kinds.
type manifest struct {
	Kind     string
	Metadata struct{ Name string }
	Data     map[string]string
	Rules    []rbacv1.PolicyRule
	Spec     struct{ Template corev1.PodTemplateSpec }
}

func readManifests(checkout fs.FS, release *argocd.Release) error {
	file, err := checkout.Open(installManifests)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // read only
	for name := range programs() {
		release.Processes[name] = &argocd.Process{
			Flags: map[string]argocd.Flag{}, Params: map[string]string{}, Settings: map[string]string{}, Mounts: map[string]argocd.Mount{},
		}
	}
	decoder := utilyaml.NewYAMLToJSONDecoder(file)
	for {
		var m manifest
		err := decoder.Decode(&m)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = note(release, m)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", installManifests, err)
		}
	}
}

func note(release *argocd.Release, m manifest) (err error) {
	process := release.Processes[m.Metadata.Name]
	switch {
	case m.Kind == "ConfigMap" && m.Metadata.Name == argocd.SettingsConfigMap:
		release.Defaults, err = withoutComments(m.Data)
	case process == nil:
	case m.Kind == "Role" || m.Kind == "ClusterRole":
		process.Rules = append(process.Rules, m.Rules...)
	case m.Kind == "Deployment" || m.Kind == "StatefulSet":
		noteVariables(process, m.Spec.Template.Spec.Containers[0])
		noteMounts(process, m.Spec.Template.Spec)
	}
	return err
}

// withoutComments rewrites values that are YAML.
func withoutComments(data map[string]string) (map[string]string, error) {
	plain := map[string]string{}
	for key, text := range data {
		var value any
		if err := yaml.Unmarshal([]byte(text), &value); err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		rewritten, err := yaml.Marshal(value)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
		plain[key] = string(rewritten)
	}
	return plain, nil
}

func noteVariables(process *argocd.Process, main corev1.Container) {
	for _, variable := range main.Env {
		if variable.ValueFrom == nil || variable.ValueFrom.ConfigMapKeyRef == nil {
			continue
		}
		source := variable.ValueFrom.ConfigMapKeyRef
		switch source.Name {
		case argocd.ParamsConfigMap:
			process.Params[source.Key] = variable.Name
		case argocd.SettingsConfigMap:
			process.Settings[source.Key] = variable.Name
		}
	}
}

func noteMounts(process *argocd.Process, pod corev1.PodSpec) {
	for _, mount := range pod.Containers[0].VolumeMounts {
		volume := pod.Volumes[slices.IndexFunc(pod.Volumes, func(v corev1.Volume) bool { return v.Name == mount.Name })]
		var name string
		var items []corev1.KeyToPath
		switch {
		case volume.Secret != nil:
			name, items = volume.Secret.SecretName, volume.Secret.Items
		case volume.ConfigMap != nil:
			name, items = volume.ConfigMap.Name, volume.ConfigMap.Items
		default:
			continue
		}
		files := map[string]string{}
		for _, item := range items {
			files[item.Key] = item.Path
		}
		process.Mounts[name] = argocd.Mount{Path: mount.MountPath, Files: files}
	}
}
