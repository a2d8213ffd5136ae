//go:build tools

package install

import (
	"cmp"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
	"github.com/argolog/argolog/test/internal/sandbox"
)

// image is what "make image" builds, unpacked.
type image struct {
	root   string
	Config struct{ Entrypoint, Env []string }
}

func unpackImage(t *testing.T, h *harness.Test) *image {
	dir := t.TempDir()
	_, err := cluster.Go(t.Context(), inCheckout(h, "tools/release"), "run", ".", "image",
		"-out", dir, "-version", harness.Version, "-platforms=linux/"+runtime.GOARCH, "-trimpath=false")
	h.Must(err)
	run(t, h, "tar", "-C", dir, "-xf", dir+"/argolog-image.tar")

	type descriptor struct{ Digest string }
	var document struct {
		Manifests, Layers []descriptor
		Config            descriptor
	}
	blob := func(d descriptor) string { return filepath.Join(dir, "blobs", strings.Replace(d.Digest, ":", "/", 1)) }
	read := func(path string, into any) {
		text, err := os.ReadFile(path)
		h.Must(cmp.Or(err, json.Unmarshal(text, into)))
	}
	read(dir+"/index.json", &document)
	for document.Layers == nil {
		read(blob(document.Manifests[0]), &document)
	}
	unpacked := &image{root: t.TempDir()}
	read(blob(document.Config), unpacked)
	run(t, h, "tar", "-C", unpacked.root, "--no-same-owner", "-xzf", blob(document.Layers[0]))
	return unpacked
}

// pod gives the sandbox for a pod that the API server has admitted, with the token of its account and the test's data folder.
func (i *image) pod(t *testing.T, h *harness.Test, object cluster.Object) *sandbox.Pod {
	var pod corev1.Pod
	h.Must(object.Into(&pod))
	api, err := url.Parse(h.Cluster.Config.Host)
	h.Must(err)
	p := &sandbox.Pod{
		Name: pod.Name, Spec: pod.Spec, Root: map[string]string{"/usr": i.root + "/usr"}, Volumes: map[string]string{},
		Env: append(slices.Clone(i.Config.Env), "KUBERNETES_SERVICE_HOST="+api.Hostname(), "KUBERNETES_SERVICE_PORT="+api.Port()),
	}
	for _, volume := range pod.Spec.Volumes {
		dir := h.Operator.DataDir
		if volume.Projected != nil {
			dir = t.TempDir()
			h.Must(sandbox.Fill(dir, 0o600, map[string]string{
				"token": token(t, h, pod.Spec.ServiceAccountName), "namespace": h.Namespace, "ca.crt": string(h.Cluster.Config.CAData),
			}))
		}
		h.Must(os.MkdirAll(dir, 0o700))
		p.Volumes[volume.Name] = dir
	}
	return p
}

func (i *image) command(p *sandbox.Pod) []string {
	container := &p.Spec.Containers[0]
	return p.Command(container, slices.Concat(i.Config.Entrypoint, container.Args)...)
}

// start runs one of the StatefulSet's pods as the test's operator. Only its addresses differ from the manifest's.
func (i *image) start(t *testing.T, h *harness.Test, name string) *sandbox.Pod {
	p := i.pod(t, h, h.Get("pod/"+name))
	h.Operator.Command, h.Operator.MetricsToken = i.command(p), token(t, h, "argolog-scraper")
	h.Must(h.Operator.Start())
	h.Must(h.Operator.WaitReady(t.Context()))
	return p
}

func token(t *testing.T, h *harness.Test, account string) string {
	request := map[string]any{"apiVersion": "authentication.k8s.io/v1", "kind": "TokenRequest", "metadata": map[string]any{"name": account}}
	return post(t, h, "serviceaccounts", "token", request).Field("{.status.token}")
}

// post creates an object in a subresource of the core group.
func post(t *testing.T, h *harness.Test, resource, subresource string, object map[string]any) cluster.Object {
	reply, err := h.Cluster.Dynamic.Resource(corev1.SchemeGroupVersion.WithResource(resource)).Namespace(h.Namespace).
		Create(t.Context(), &unstructured.Unstructured{Object: object}, metav1.CreateOptions{}, subresource)
	h.Must(err)
	return cluster.Object{Unstructured: reply}
}

func run(t *testing.T, h *harness.Test, command ...string) string {
	t.Helper()
	result := h.Cluster.Run(t.Context(), "", []string{"KUBECONFIG=" + h.Cluster.Kubeconfig, "HOME=" + h.Cluster.Dir}, command...)
	h.Must(result.Err())
	return result.Stdout
}

func inCheckout(h *harness.Test, path string) string {
	root, err := cluster.Root()
	h.Must(err)
	return filepath.Join(root, path)
}
