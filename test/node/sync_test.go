//go:build node

package node

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/argolog/argolog/test/internal/harness"
)

const applicationSet = `
apiVersion: argoproj.io/v1alpha1
kind: ApplicationSet
metadata: {name: teams}
spec:
  generators:
    - git: {repoURL: %[1]q, revision: HEAD, directories: [{path: team-*}]}
  template:
    metadata: {name: "{{path}}"}
    spec:
      project: default
      source: {repoURL: %[1]q, path: "{{path}}"}
      destination: {server: "https://kubernetes.default.svc", namespace: %[2]s}
      syncPolicy: {automated: {}}
`

// The commit's message comes from the repo server, so the notification also tests the way there.
const notifications = `
apiVersion: argoproj.io/v1alpha1
kind: NotificationsConfiguration
metadata: {name: test}
spec:
  services:
    service.webhook.test: "url: %s"
  triggers:
    trigger.on-test: "[{when: app.status.sync.status == 'Synced', send: [test]}]"
  templates:
    template.test: |
      webhook:
        test:
          method: POST
          body: "{{.app.metadata.name}} is synced: {{(call .repo.GetCommitMetadata .app.status.sync.revision).Message}}"
`

func TestSync(t *testing.T) {
	a := install(t, `{applicationSet: {}, notifications: {enabled: true}}`)
	a.expectVersion(suite.version)
	r := a.newRepository()
	a.argocd(r.addCommand()...)

	managed := a.addNamespace("managed")
	a.In(managed).ManageFrom(a.Namespace)
	a.answers([]string{"cluster", "get", inCluster}, managed)
	shop := r.deploy("shop", managed)

	t.Log("an unmanaged namespace is refused")
	stray := &application{r, "stray", a.addNamespace("unmanaged")}
	stray.write("first")
	a.argocd(stray.createCommand()...)
	a.refuses([]string{"app", "sync", stray.name, "--timeout", "100"}, stray.namespace, "is not managed")
	a.ExpectGone(stray.configMap())

	shop.expectApplicationSet()
	shop.expectNotification()
}

// expectApplicationSet has an ApplicationSet make an application for each of two new folders, beside this one.
func (app *application) expectApplicationSet() {
	a := app.a
	a.t.Helper()
	a.t.Log("an ApplicationSet makes applications")
	teams := []*application{{app.repository, "team-a", app.namespace}, {app.repository, "team-b", app.namespace}}
	for _, team := range teams {
		team.write("generated")
	}
	app.expectSynced(app.git("rev-parse", "HEAD")) // which renews the repo server's idea of HEAD
	a.Apply(fmt.Sprintf(applicationSet, app.url, app.namespace))
	for _, team := range teams {
		a.Expect(team.configMap(), "{.data.value}", "generated")
	}
	a.answers([]string{"app", "list", "--output", "name"}, "team-a", "team-b")
}

// expectNotification subscribes a webhook to the application, and waits for its call.
func (app *application) expectNotification() {
	a := app.a
	a.t.Helper()
	a.t.Log("a notification reaches a webhook")
	var calls journal
	a.Apply(fmt.Sprintf(notifications, a.serve(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body) //nolint:errcheck // a part of it fails the check below
		calls.add(string(body))
	}))))
	a.ExpectPart("configmap/argocd-notifications-cm", "{.data}", "service.webhook.test")
	a.Patch("application/"+app.name, `metadata: {annotations: {notifications.argoproj.io/subscribe.on-test.test: ""}}`)
	a.Eventually(func() error { return harness.Contains(calls.String(), app.name+" is synced: Change a file") })
}

// journal collects lines from a server's handlers.
type journal struct {
	mu    sync.Mutex
	lines []string
}

func (j *journal) add(line string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.lines = append(j.lines, line)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return strings.Join(j.lines, "\n")
}
