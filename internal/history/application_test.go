package history_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/internal/cli/export"
	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/store"
	"github.com/argolog/argolog/store/record"
)

const shopRepository = "https://git.test/shop"

func appRef(namespace, name string) record.Ref {
	return record.Ref{Kind: kinds.Application, Namespace: namespace, Name: name}
}

// apps reports Applications of the instance in cd. With an error, their repository refuses them.
func (s *scene) apps(namespace string, count int, failure string) {
	for i := range count {
		app := &record.Application{Sync: "Synced", Health: "Healthy", Repository: shopRepository, Controller: "cd"}
		if failure != "" {
			app.Failure = record.Failure{Class: record.BadCredential, Of: record.OfRepository, Text: failure, Since: s.State().Now()}
		}
		s.Emit(record.Event{Type: record.Compared, Ref: appRef(namespace, fmt.Sprint("shop-", i)), Application: app})
	}
	s.converge()
}

func (s *scene) accessSecret(name, kind string, data map[string]string) {
	secret := &corev1.Secret{Data: map[string][]byte{}}
	secret.ObjectMeta = metav1.ObjectMeta{Namespace: "cd", Name: name, Labels: map[string]string{kinds.SecretTypeLabel: kind}}
	for key, value := range data {
		secret.Data[key] = []byte(value)
	}
	s.Put(kinds.Get(kinds.Secret), secret)
}

func TestAnswersTellWhatChangedBeforeApplicationsFailed(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "")
	s.apps("cd", 4, "")
	wantInOrder(t, text(must(s.open().Why(appRef("", "shop-0"), 5))), "does not fail. It is Synced and Healthy")

	s.accessSecret("all-repos", "repo-creds", map[string]string{"url": "https://git.test", "password": "wrong"})
	s.accessSecret("billing-repo", "repository", map[string]string{"url": "https://git.test/billing", "password": "right"})
	s.rotate()
	s.apply("cd", "banner: {content: hello}")
	s.Advance(8 * time.Second)
	s.apps("cd", 4, "authentication required")
	s.apply("cd", "banner: {content: afterwards}")

	why := text(must(s.open().Why(appRef("cd", "shop-0"), 5)))
	wantInOrder(t, why, "fails since", "authentication required", "3 other Applications of the repository "+shopRepository,
		"before: ArgoCD argocd", "hello", "before: Secret all-repos")
	for _, wrong := range []string{"billing", "afterwards", "because"} {
		if strings.Contains(why, wrong) {
			t.Errorf("%q is in:\n%s", wrong, why)
		}
	}

	s.apps("cd", 4, "")
	wantInOrder(t, text(must(s.open().History("", "", 10))), "4 Applications recovered", "generation 3", "4 Applications recovered",
		"4 Applications began to fail: authentication required", "generation 2", "4 Applications began to fail 8", "later", "generation 1")
	var timeline string
	for _, step := range s.open().Timeline(history.Filter{}, 1000).Changes {
		timeline += fmt.Sprintln(step.Component, step.Summary, step.Afterwards)
	}
	wantInOrder(t, timeline, "[4 Applications began to fail 8", "applications 4 Applications began to fail: ",
		"applications 4 Applications recovered")
}

func TestOnlyTheInstancesExportHasEveryNamespacesApplications(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.Configure(record.Settings{Build: "v1", Env: map[string]string{"ARGOCD_CLUSTER_CONFIG_NAMESPACES": "cd"}})
	s.apply("cd", "sourceNamespaces: [red, blue]")
	s.rotate()
	s.apps("red", 3, "red's own words")
	s.apps("blue", 3, "blue's own words")
	for namespace, others := range map[string]int{"cd": 5, "blue": 2} {
		var out bytes.Buffer
		must(export.Write(&out, s.open(), namespace))
		log := history.New(must(store.ReadStream("export", &out)))
		if why := must(log.Why(appRef("blue", "shop-0"), 1)); why.Application.Others != others {
			t.Errorf("in the export of %s, %d others fail", namespace, why.Application.Others)
		}
		if entries := listed(log, history.Listing{}); strings.Contains(entries, "red's") != (namespace == "cd") {
			t.Errorf("the export of %s has:\n%s", namespace, entries)
		}
	}
}

func TestStatusEndsWithWhatNeedsAttention(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.apply("cd", "grafana: {enabled: true}")
	for name, days := range map[string]int{"near": 10, "far": 40} {
		claims := jwt.RegisteredClaims{ExpiresAt: jwt.NewNumericDate(s.State().Now().AddDate(0, 0, days))}
		token := must(jwt.NewWithClaims(jwt.SigningMethodHS256, claims).SignedString([]byte("key")))
		s.accessSecret(name, "cluster", map[string]string{"server": "https://" + name, "config": `{"bearerToken": "` + token + `"}`})
	}
	s.pod("server-1", &record.Pod{Phase: "Running", Ready: true, Containers: []record.Container{
		{Name: "main", Restarts: 1, LastExit: &record.Exit{Reason: "OOMKilled", Finished: s.State().Now()}},
	}})
	s.apps("cd", 3, "authentication required")
	status := text(must(s.open().Status("cd", "", history.Point{}, false)))
	wantInOrder(t, status, "Working: False. Applications: 3 in all, 3 failing", "As of entry", "Needs attention:",
		"does not work: 3 of 3", "next: argolog why Application/shop-0 -n cd", "of the repository "+shopRepository,
		"server-1 was killed for lack of memory", "next: raise", "Secret near expires in", "warning: spec.grafana")
	if strings.Contains(status, "Secret far") {
		t.Errorf("a token with 40 days left is named:\n%s", status)
	}
	wantInOrder(t, text(must(s.open().Status("", "", history.Point{}, true))), "WORKING APPS", "False 0/3")
}
