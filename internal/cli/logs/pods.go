package logs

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

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/kube/jsonapi"
	"github.com/argolog/argolog/store"
)

// DefaultSelector matches the pods of the chart.
const DefaultSelector = "app.kubernetes.io/name=argolog,app.kubernetes.io/component=operator"

// program names both the container and the binary on its PATH.
const program = "argolog"

// unreadableHelp is where to go on when no pod gives its log.
const unreadableHelp = "docs/troubleshoot/symptoms.md#the-operator-does-nothing"

// openPods merges an export from each of the operator's pods. A pod that cannot be read is noted as a gap.
// Each replica keeps its own log, and exec is the only way to it from outside the pod.
func (s *Source) openPods(ctx context.Context) (*history.Log, error) {
	config, _, err := s.Config()
	if err != nil {
		return nil, err
	}
	client, err := jsonapi.New(config)
	if err != nil {
		return nil, err
	}
	pods, err := s.findPods(ctx, client)
	if err != nil {
		return nil, fmt.Errorf("read the operator's logs: %w", err)
	}
	readers := map[string]*store.Reader{}
	var failures []error
	for _, pod := range pods {
		fullName, name := pod.Namespace+"/"+pod.Name, pod.Name
		if readers[name] != nil { // the namespace is needed only where two pods have one name
			name = fullName
		}
		err := fmt.Errorf("it is %s", pod.Status.Phase)
		if pod.Status.Phase == corev1.PodRunning {
			s.Progress().Step("reading "+fullName, 0, 0)
			err = run(ctx, config, s.exportRequest(client, &pod), func(export io.Reader) error {
				reader, err := store.ReadStream(fullName, export)
				if err == nil {
					readers[name] = reader
				}
				return err
			})
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("read pod %s: %w", fullName, err))
		}
	}
	if len(readers) == 0 {
		return nil, fmt.Errorf("read the operator's logs: %w; see %s", errors.Join(failures...), unreadableHelp)
	}
	log := history.New(store.Merge(readers))
	log.NoteMissing(errors.Join(failures...))
	return log, nil
}

func (s *Source) findPods(ctx context.Context, client *rest.RESTClient) ([]corev1.Pod, error) {
	selector := cmp.Or(s.PodSelector, DefaultSelector)
	pods, err := jsonapi.Read[corev1.PodList](ctx, client.Get().AbsPath("/api/v1").
		NamespaceIfScoped(s.PodNamespace, s.PodNamespace != "").Resource("pods").Param("labelSelector", selector))
	if err != nil {
		return nil, fmt.Errorf("find the operator's pods: %w", err)
	} else if len(pods.Items) == 0 {
		return nil, fmt.Errorf("no pod in %s has the labels %s; for an operator outside the cluster, use --data-dir",
			cmp.Or(s.PodNamespace, "any namespace"), selector)
	}
	return pods.Items, nil
}

func (s *Source) exportRequest(client *rest.RESTClient, pod *corev1.Pod) *rest.Request {
	request := client.Get().AbsPath("/api/v1").Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("exec").
		Param("container", program).Param("stdout", "true").Param("stderr", "true")
	for _, word := range []string{program, "export", "--out=-", "--unmasked", "--namespace=" + s.Namespace} {
		request.Param("command", word)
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
	_, drainErr := io.Copy(io.Discard, output)
	return cmp.Or(<-ended, err, drainErr)
}
