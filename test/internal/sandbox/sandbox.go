// Package sandbox runs a pod's containers under bubblewrap, where there is no container engine.
//
// A container gets its user, variables and mounts, no capabilities, a read-only
// root, and processes and a host name of its own. It shares the caller's network.
package sandbox

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// Pod is a pod on this machine.
type Pod struct {
	Name string
	Spec corev1.PodSpec
	// Root maps paths in every container to the files and folders here that make up its image.
	Root map[string]string
	// Env is what the image and the kubelet set, as NAME=value.
	Env []string
	// Volumes maps each volume's name to its folder.
	Volumes map[string]string
}

// Command gives the command line that runs a program in one of the pod's containers.
func (p *Pod) Command(container *corev1.Container, program ...string) []string {
	line := []string{
		"bwrap", "--unshare-user", "--unshare-pid", "--unshare-uts", "--die-with-parent", "--clearenv", "--cap-drop", "ALL",
		"--uid", fmt.Sprint(*p.Spec.SecurityContext.RunAsUser), "--hostname", p.Name, "--proc", "/proc", "--dev", "/dev", "--chdir", "/",
	}
	for _, path := range slices.Sorted(maps.Keys(p.Root)) {
		line = append(line, "--ro-bind-try", p.Root[path], path)
	}
	for _, mount := range container.VolumeMounts {
		bind := "--bind"
		if mount.ReadOnly {
			bind = "--ro-bind"
		}
		line = append(line, bind, p.Volumes[mount.Name], mount.MountPath)
	}
	for _, variable := range p.Env {
		name, value, _ := strings.Cut(variable, "=")
		line = append(line, "--setenv", name, value)
	}
	for _, variable := range container.Env {
		value := variable.Value
		if from := variable.ValueFrom; from != nil && from.ResourceFieldRef != nil {
			limit := container.Resources.Limits[corev1.ResourceName(strings.TrimPrefix(from.ResourceFieldRef.Resource, "limits."))]
			value = fmt.Sprint(limit.Value())
		}
		line = append(line, "--setenv", variable.Name, value)
	}
	return slices.Concat(line, []string{"--remount-ro", "/", "--"}, program)
}

// Fill writes the files of a volume.
func Fill(dir string, mode fs.FileMode, files map[string]string) (err error) {
	for name, text := range files {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(text), mode))
	}
	return err
}
