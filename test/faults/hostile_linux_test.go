package faults

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/procfs"
	"golang.org/x/sync/errgroup"

	"github.com/argolog/argolog/test/internal/cluster"
	"github.com/argolog/argolog/test/internal/harness"
)

func blob(size int) string {
	data := make([]byte, size*3/4)
	_, _ = rand.Read(data)
	return base64.StdEncoding.EncodeToString(data)
}

// hostile is all that a tenant can do to the operator with rights in its own namespace only. Each takes the number of its turn.
func hostile(ctx context.Context, tenant *cluster.Client, uid string) []func(int) error {
	var users []string
	for i := range 50 {
		users = append(users, fmt.Sprintf("{name: u%d, tokenLifetime: 1s}", i))
	}
	aliases := "metadata: {annotations: {a: &x " + blob(50_000) + strings.Repeat(", b: *x", 500) + "}}"
	const bulk = `{apiVersion: v1, kind: ConfigMap, metadata: {name: %s-%d, %s}, data: {blob: "%s"}}`
	return []func(int) error{
		func(int) error {
			return tenant.Apply(ctx, `{apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: b674928d.argoproj.io},
				spec: {holderIdentity: tenant, leaseDurationSeconds: 86400, renewTime: "`+time.Now().UTC().Format("2006-01-02T15:04:05.000000Z")+`"}}`)
		},
		func(i int) error {
			return tenant.Apply(ctx, fmt.Sprintf(bulk, "labelled", i%120, "labels: {app.kubernetes.io/part-of: argocd}", blob(870_000)))
		},
		func(i int) error {
			owned := "labels: {app.kubernetes.io/part-of: argocd}, annotations: {argolog/prune: 'false'}, " +
				"ownerReferences: [{apiVersion: argoproj.io/v1beta1, kind: ArgoCD, name: argocd, controller: true, uid: " + uid + "}]"
			return tenant.Apply(ctx, fmt.Sprintf(bulk, "owned", i%120, owned, blob(870_000)))
		},
		func(int) error {
			return tenant.Patch(ctx, harness.Instance,
				fmt.Sprintf(`spec: {extraConfig: {ui.cssurl: "%s"}, localUsers: [%s], overrides: [{target: {kind: Service}, patch: "%s"}]}`,
					blob(500_000), strings.Join(users, ", "), aliases))
		},
	}
}

func TestAHostileTenantHurtsNobodyElse(t *testing.T) {
	const mostMiB, logMiB = 150, 16
	h := harness.Serial(t)
	tenant := h.In(h.AddNamespace("hostile"))
	h.Operator.Env = append(h.Operator.Env, "GOGC=")
	h.Start("--log-max-size="+strconv.Itoa(logMiB)+"Mi", "--leader-elect", "--leader-election-namespace="+h.Namespace)
	h.Install("")
	tenant.Install("")
	h.Spec("banner: {content: remember me}")
	h.ExpectPart("configmap/argocd-cm", "{.data}", "remember me")

	var noise errgroup.Group
	done := make(chan error, 1)
	for _, act := range hostile(t.Context(), h.Cluster.In(tenant.Namespace), string(tenant.Get(harness.Instance).GetUID())) {
		noise.Go(func() (err error) {
			for i := 0; i < size(24, 240) && err == nil; i++ {
				err = act(i)
				time.Sleep(500 * time.Millisecond)
			}
			return err
		})
	}
	go func() { done <- noise.Wait() }()
	var repairs []time.Duration
	for len(done) == 0 && len(repairs) < size(4, 100) { // more in quick succession would count as a fight
		h.Patch("configmap/argocd-cm", "data: {ui.bannercontent: tampered}")
		start := time.Now()
		h.Expect("configmap/argocd-cm", `{.data.ui\.bannercontent}`, "remember me")
		repairs = append(repairs, time.Since(start).Round(time.Millisecond))
		time.Sleep(size(4*time.Second, 11*time.Second))
	}
	h.Must(<-done)

	process, err := procfs.NewProc(h.Operator.PID())
	h.Must(err)
	status, err := process.NewStatus()
	h.Must(err)
	t.Logf("the operator took %d MiB, and the quiet tenant's %d repairs at most %v", status.VmHWM>>20, len(repairs), slices.Max(repairs))
	if status.VmHWM > mostMiB<<20 {
		t.Errorf("the operator took more than %d MiB", mostMiB)
	}
	if *soak && slices.Max(repairs) > time.Second { // the short form shares its machine with other tests
		t.Errorf("repairs took %v", repairs)
	}
	tenant.ExpectPart(harness.Instance, harness.Condition("Warnings", "message"), "past its limit of 16 MiB")
	if h.Metric("argolog_log_capped_timestamp_seconds") == 0 {
		t.Error("the tenant has not filled the log")
	}
	h.Must(h.Argolog("", "replay", "--verify").Err())
	why := h.Argolog("", "why", "configmap/argocd-cm", "-n", h.Namespace, "--limit=1000").Stdout
	h.Must(harness.Contains(why, "generation 2", "the instance is new"))
	if n := strings.Count(why, "tampered"); n != len(repairs) {
		t.Errorf("the quiet tenant's history has %d of %d repairs:\n%s", n, len(repairs), why)
	}
}
