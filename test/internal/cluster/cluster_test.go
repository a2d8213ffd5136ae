package cluster_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/argolog/argolog/test/internal/cluster"
)

const deployment = `
apiVersion: apps/v1
kind: Deployment
metadata: {name: %[1]s}
spec:
  selector: {matchLabels: {app: %[1]s}}
  template:
    metadata: {labels: {app: %[1]s}}
    spec: {containers: [{name: main, image: %[1]s}]}
`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestCluster(t *testing.T) {
	ctx := t.Context()
	c, err := cluster.Start(ctx, cluster.Options{})
	must(t, err)
	defer c.Stop()
	must(t, c.StartControllers(ctx))

	t.Run("pods become ready unless their image is broken", func(t *testing.T) {
		for name, want := range map[string]string{"fine": "Running true ", cluster.BrokenImage: "Pending false ImagePullBackOff"} {
			must(t, c.In("default").Apply(ctx, fmt.Sprintf(deployment, name)))
			must(t, cluster.Until(ctx, time.Minute, func() error {
				pods, err := c.List(ctx, "pods", "app="+name)
				if len(pods) != 1 {
					return fmt.Errorf("%d pods (%w)", len(pods), err)
				}
				if got := pods[0].Field("{.status.phase} {..ready} {..waiting.reason}"); got != want {
					return fmt.Errorf("pod is %q, want %q", got, want)
				}
				return nil
			}))
		}
	})

	t.Run("a user has its own rights and requests", func(t *testing.T) {
		user, err := c.User("nobody")
		must(t, err)
		client, err := cluster.NewClient(user.Config)
		must(t, err)
		if err := client.Delete(ctx, "deployment/default/fine"); !apierrors.IsForbidden(err) {
			t.Fatalf("got %v, want Forbidden", err)
		}
		must(t, cluster.Until(ctx, time.Minute, func() error {
			requests, err := user.Requests()
			if got := fmt.Sprint(cluster.Writes(requests)); got != "[delete deployments/default/fine 403]" {
				return fmt.Errorf("writes are %s (%w)", got, err)
			}
			return nil
		}))
	})
}

func TestAssetsNameTheMissingProgram(t *testing.T) {
	t.Setenv("KUBEBUILDER_ASSETS", t.TempDir())
	if _, err := cluster.Assets(t.Context()); err == nil || !strings.Contains(err.Error(), "has no etcd") {
		t.Errorf("got %v", err)
	}
}
