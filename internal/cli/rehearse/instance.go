package rehearse

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/kube/jsonapi"
	"github.com/argolog/argolog/internal/text/words"
)

const serverProgram, repoProgram = "argocd-server", "argocd-repo-server"

// instance is the Argo CD that runs in a namespace, whoever installed it.
type instance struct {
	server, repo workload
	// redis is nil if the namespace runs none.
	redis    *corev1.Container
	services []corev1.Service
	policies []networkingv1.NetworkPolicy
}

// workload is the Deployment of one program, and the position of that program's container.
type workload struct {
	*appsv1.Deployment
	main int
}

func (w workload) image() string { return w.Spec.Template.Spec.Containers[w.main].Image }

func list[T any](ctx context.Context, s *stage, api, resource string) ([]T, error) {
	all, err := jsonapi.Read[struct {
		Items []T `json:"items"`
	}](ctx, s.client.Get().AbsPath(api).Namespace(s.Namespace).Resource(resource))
	if err != nil {
		return nil, fmt.Errorf("list the %s in %s: %w", resource, s.Namespace, err)
	}
	return all.Items, nil
}

func (s *stage) findInstance(ctx context.Context) (live instance, err error) {
	deployments, err := list[appsv1.Deployment](ctx, s, appsAPI, "deployments")
	if err != nil {
		return live, err
	}
	if live.repo, err = runnerOf(repoProgram, deployments, s.Namespace); err != nil {
		return live, err
	}
	if live.server, err = runnerOf(serverProgram, deployments, s.Namespace); err != nil {
		return live, err
	}
	sets, err := list[appsv1.StatefulSet](ctx, s, appsAPI, "statefulsets")
	if err != nil {
		return live, err
	}
	for _, set := range sets {
		live.redis = cmp.Or(live.redis, redisIn(set.Spec.Template.Spec))
	}
	for _, d := range deployments {
		live.redis = cmp.Or(live.redis, redisIn(d.Spec.Template.Spec))
	}
	if live.services, err = list[corev1.Service](ctx, s, coreAPI, "services"); err != nil {
		return live, err
	}
	live.policies, err = list[networkingv1.NetworkPolicy](ctx, s, networkAPI, "networkpolicies")
	return live, err
}

// runnerOf finds the one Deployment that has a program as a word of its command line.
// Inside a shell's script, the flags that keep a copy away from the instance's cache could not be added.
func runnerOf(program string, deployments []appsv1.Deployment, namespace string) (found workload, err error) {
	var names []string
	for i, d := range deployments {
		main := slices.IndexFunc(d.Spec.Template.Spec.Containers, func(c corev1.Container) bool {
			line := slices.Concat(c.Command, c.Args)
			at := slices.IndexFunc(line, func(word string) bool { return path.Base(word) == program && !strings.Contains(word, " ") })
			return at == 0 || (at > 0 && (line[at-1] == "--" || !strings.HasPrefix(line[at-1], "-")))
		})
		if main >= 0 {
			found, names = workload{&deployments[i], main}, append(names, d.Name)
		}
	}
	switch len(names) {
	case 0:
		return found, fmt.Errorf("no Deployment in the namespace %s has the command %s", namespace, program)
	case 1:
		return found, nil
	}
	return found, fmt.Errorf("%s each run %s, so it is not clear which to copy", words.And(names), program)
}

// redisIn gives what a copy needs of a pod's Redis, or nil. Every installer gives its container that name.
func redisIn(pod corev1.PodSpec) *corev1.Container {
	i := slices.IndexFunc(pod.Containers, func(c corev1.Container) bool { return c.Name == "redis" })
	if i < 0 {
		return nil
	}
	c := pod.Containers[i]
	user := cmp.Or(c.SecurityContext, &corev1.SecurityContext{}).RunAsUser
	user = cmp.Or(user, cmp.Or(pod.SecurityContext, &corev1.PodSecurityContext{}).RunAsUser)
	return &corev1.Container{Image: c.Image, ImagePullPolicy: c.ImagePullPolicy, Resources: c.Resources, SecurityContext: restricted(user)}
}

func restricted(user *int64) *corev1.SecurityContext {
	return &corev1.SecurityContext{
		RunAsUser: user, RunAsNonRoot: new(true), AllowPrivilegeEscalation: new(false), ReadOnlyRootFilesystem: new(true),
		Capabilities:   &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
		SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
	}
}

// images gives the two sides. A repo server with an image of its own keeps that image's repository, or else all of it.
func (r *Request) images(live instance) (from, to Images) {
	side := func(asked Images, version string) Images {
		own := func(w workload) string {
			if version == "" {
				return w.image()
			}
			return argocd.WithVersion(w.image(), version)
		}
		images := Images{Server: cmp.Or(asked.Server, own(live.server)), Repo: cmp.Or(asked.Repo, own(live.repo))}
		if asked.Repo == "" && live.repo.image() == live.server.image() {
			images.Repo = images.Server
		}
		return images
	}
	return side(r.From, ""), side(r.To, r.Version)
}
