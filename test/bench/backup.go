package main

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

const applicationBytes = 20_000

// backUp times a backup and its restore, beside a bare client that creates the same Applications. No operator runs.
func (r *run) backUp() {
	r.addInstances(1)
	applications := r.Cluster.Dynamic.Resource(kinds.Get(kinds.Application).GVK.GroupVersion().WithResource("applications"))
	start := time.Now()
	r.each(senders, r.Applications, func(i int) {
		_, err := applications.Namespace(team(0)).Create(r.Context, application(i), metav1.CreateOptions{})
		r.Must(err)
	})
	bare := time.Since(start)
	r.note("backup.bare_create.seconds", bare.Seconds())

	dir := filepath.Join(r.Cluster.Dir, "backups")
	r.Must(os.Mkdir(dir, 0o700))
	r.Must(os.WriteFile(filepath.Join(dir, "backup.key"), []byte("the key"), 0o600))
	backup := func(verb, namespace string) time.Duration {
		_, took := r.command("backup."+verb, "backup", verb, "--namespace", namespace, "--secret-dir", dir, "--volume", dir)
		return took
	}
	backup("create", team(0))
	backup("verify", team(0))
	r.note("backup.restore.times_bare", backup("restore", team(1)).Seconds()/bare.Seconds())
}

// application has most of its bytes in its status, as one that Argo CD has synced does.
func application(i int) *unstructured.Unstructured {
	type fields = map[string]any
	var resources []any
	for size := 0; size < applicationBytes; {
		name := record.Sum(fmt.Append(nil, i, size)).String()[:16]
		resource := fields{
			"group": "apps", "version": "v1", "kind": "Deployment", "namespace": app(i), "name": name,
			"status": "Synced", "health": fields{"status": "Healthy"},
		}
		resources, size = append(resources, resource), size+len(quickjson.Marshal(resource))
	}
	return &unstructured.Unstructured{Object: fields{
		"apiVersion": "argoproj.io/v1alpha1", "kind": kinds.Application, "metadata": fields{"name": app(i)},
		"spec": fields{
			"project": "default", "destination": fields{"namespace": app(i)}, "source": fields{"repoURL": "https://git.example/apps"},
		},
		"status": fields{"resources": resources},
	}}
}
