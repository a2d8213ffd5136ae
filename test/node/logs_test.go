//go:build node

package node

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// saveLogs adds the namespaces' Events and their pods' logs to a folder under .cache/node.
func saveLogs(ctx context.Context, name string, namespaces ...string) error {
	dir := filepath.Join(suite.root, ".cache", "node", name)
	failures := []error{os.MkdirAll(dir, 0o750)}
	save := func(file string, content []byte) {
		failures = append(failures, os.WriteFile(filepath.Join(dir, file), content, 0o600))
	}
	for _, namespace := range namespaces {
		state := tool(ctx, "", "kubectl", "get", "pods,events", "--namespace", namespace, "--sort-by=.metadata.creationTimestamp")
		save(namespace+".txt", []byte(state.Stdout+state.Stderr))
		client := suite.cluster.In(namespace)
		pods, err := client.List(ctx, "pod", "")
		failures = append(failures, err)
		for _, pod := range pods {
			for container := range strings.FieldsSeq(pod.Field("{.spec.initContainers[*].name} {.spec.containers[*].name}")) {
				for suffix, previous := range map[string]bool{".log": false, ".previous.log": true} {
					// A container that has not run, or has run only once, gives an error.
					if text, err := client.Logs(ctx, pod.GetName(), container, previous); err == nil && len(text) > 0 {
						save(pod.GetName()+"."+container+suffix, text)
					}
				}
			}
		}
	}
	return errors.Join(failures...)
}
