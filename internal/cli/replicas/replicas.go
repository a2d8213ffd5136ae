// Package replicas runs a command in every pod of the operator, through the exec API.
//
// Each replica keeps its own log, and this is the only way to it from outside the pod, so reading a log needs
// permission to exec.
package replicas

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/remotecommand"
	"k8s.io/client-go/util/exec"

	"github.com/argolog/argolog/internal/kube/jsonapi"
)

// DefaultSelector matches the pods of the chart.
const DefaultSelector = "app.kubernetes.io/name=argolog,app.kubernetes.io/component=operator"

// program names both the container and the binary on its PATH.
const program = "argolog"

// Options says where the pods are. The defaults are every namespace and DefaultSelector.
type Options struct{ Namespace, Selector string }

// Each runs argolog with args in one pod after another, and calls read with the pod's namespace/name and output.
// A pod that fails is named in the joined error, and the others are still read.
func Each(ctx context.Context, config *rest.Config, o Options, args []string, read func(pod string, stdout io.Reader) error) error {
	client, err := jsonapi.New(config)
	if err != nil {
		return err
	}
	selector := cmp.Or(o.Selector, DefaultSelector)
	pods, err := jsonapi.Read[corev1.PodList](ctx, client.Get().AbsPath("/api/v1").
		NamespaceIfScoped(o.Namespace, o.Namespace != "").Resource("pods").Param("labelSelector", selector))
	if err != nil {
		return fmt.Errorf("find the operator's pods: %w", err)
	} else if len(pods.Items) == 0 {
		return fmt.Errorf("no pod in %s has the labels %s", cmp.Or(o.Namespace, "any namespace"), selector)
	}
	var failures []error
	for _, pod := range pods.Items {
		name := pod.Namespace + "/" + pod.Name
		err := fmt.Errorf("it is %s", pod.Status.Phase)
		if pod.Status.Phase == corev1.PodRunning {
			err = run(ctx, config, execRequest(client, &pod, args), func(stdout io.Reader) error { return read(name, stdout) })
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("read pod %s: %w", name, err))
		}
	}
	return errors.Join(failures...)
}

func execRequest(client *rest.RESTClient, pod *corev1.Pod, args []string) *rest.Request {
	request := client.Get().AbsPath("/api/v1").Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("exec").
		Param("container", program).Param("stdout", "true").Param("stderr", "true").Param("command", program)
	for _, arg := range args {
		request.Param("command", arg)
	}
	return request
}

// run streams a command's output to read. If both fail, the command's error is returned, as it is the cause.
func run(ctx context.Context, config *rest.Config, request *rest.Request, read func(io.Reader) error) error {
	executor, err := remotecommand.NewWebSocketExecutor(config, http.MethodGet, request.URL().String())
	if err != nil {
		return err
	}
	output, stdout := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		var stderr strings.Builder
		err := executor.StreamWithContext(ctx, remotecommand.StreamOptions{Stdout: stdout, Stderr: &stderr})
		if errors.As(err, new(exec.ExitError)) && stderr.Len() > 0 {
			err = errors.New(strings.TrimSpace(stderr.String()))
		}
		stdout.CloseWithError(err)
		ended <- err
	}()
	err = read(output)
	_, _ = io.Copy(io.Discard, output)
	return cmp.Or(<-ended, err)
}
