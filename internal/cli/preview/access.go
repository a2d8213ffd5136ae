package preview

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/access"
	"github.com/argolog/argolog/internal/argocd/policy"
	"github.com/argolog/argolog/internal/cli/manifest"
	"github.com/argolog/argolog/internal/history/rights"
	"github.com/argolog/argolog/internal/kube"
	"github.com/argolog/argolog/internal/object/fields"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/text/show"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/store/record"
)

// Question holds the flags and arguments of access: a subject, or an action, a resource and an object.
type Question struct {
	*Inputs
	Words   []string
	Cluster bool
	Config  func() (config *rest.Config, namespace string, err error)
}

// rightsSource is what decides the rights in one Argo CD.
type rightsSource struct {
	namespace string
	documents map[record.Ref][]byte
	// projectOf finds an Application's project.
	projectOf func(record.Ref) (string, error)
}

// Answer is argolog access.
func (q *Question) Answer(ctx context.Context) error {
	if q.Cluster == (len(q.Files) > 0) {
		return errors.New("give either manifests with -f, or --cluster")
	}
	read := q.readFiles
	if q.Cluster {
		read = q.readCluster
	}
	found, err := read(ctx)
	if err != nil {
		return err
	}
	e := access.Evaluator{Namespace: found.namespace, Projects: map[string][]byte{}}
	for ref, document := range found.documents {
		if ref.Kind == kinds.AppProject {
			e.Projects[ref.Name] = document
		}
	}
	maps.DeleteFunc(found.documents, func(ref record.Ref, _ []byte) bool { return !rights.HoldsSettings(ref) })
	if e.State = rights.ReadArgoCD(found.documents); len(e.ConfigMaps) == 0 {
		return fmt.Errorf("there is no Argo CD in the namespace %s; name its namespace with -n", found.namespace)
	}
	if len(q.Words) == 1 {
		return q.print(q.Words[0]+" can do nothing.", e.WhatCan(q.Words[0]))
	}
	request, err := found.request(q.Words[0], q.Words[1], q.Words[2])
	if err != nil {
		return err
	}
	return q.print("Nobody can do that.", e.WhoCan(request))
}

// request takes a resource in the singular too, and an Application by its name alone.
func (found *rightsSource) request(action, resource, object string) (policy.Permission, error) {
	known := policy.Actions()
	short := map[string]string{"app": "applications", "apps": "applications"}
	for _, plural := range []string{resource + "s", strings.TrimSuffix(resource, "y") + "ies", short[resource]} {
		if known[plural] != nil {
			resource = plural
		}
	}
	switch {
	case known[resource] == nil:
		return policy.Permission{}, fmt.Errorf("%q is not one of %s", resource, strings.Join(slices.Sorted(maps.Keys(known)), ", "))
	case !slices.ContainsFunc(known[resource], func(pattern string) bool { return policy.Covers(pattern, action) }):
		return policy.Permission{}, fmt.Errorf("%s have no action %q; use one of %s", resource, action, strings.Join(known[resource], ", "))
	case resource == "applicationsets" && !strings.Contains(object, "/"):
		return policy.Permission{}, errors.New("name an ApplicationSet as PROJECT/NAME")
	case policy.InProjects(resource) && !strings.Contains(object, "/"):
		project, err := found.projectOf(record.Ref{Kind: kinds.Application, Namespace: found.namespace, Name: object})
		if err != nil {
			return policy.Permission{}, fmt.Errorf("%w; name it as PROJECT/NAME", err)
		}
		object = cmp.Or(project, "default") + "/" + object
	}
	return policy.Permission{Resource: resource, Action: action, Object: object}, nil
}

func (q *Question) readFiles(context.Context) (*rightsSource, error) {
	reader := manifest.NewReader()
	objects, err := reader.Read(q.Files, q.In, cmp.Or(q.Namespace, "default"))
	if err != nil {
		return nil, err
	}
	var homes []string
	for _, o := range objects {
		if o.Ref.Kind == kinds.ArgoCD || (o.Ref.Kind == kinds.ConfigMap && o.Ref.Name == argocd.RBACConfigMap) {
			homes = append(homes, o.Ref.Namespace)
		}
	}
	if homes = slices.Compact(slices.Sorted(slices.Values(homes))); len(homes) == 0 {
		return nil, fmt.Errorf("there is neither an ArgoCD resource nor %s in %s", argocd.RBACConfigMap, describePaths(q.Files))
	} else if len(homes) > 1 && q.Namespace == "" {
		return nil, fmt.Errorf("there is an Argo CD in each of %s; choose one with -n", words.And(homes))
	}
	b, err := Offline(q.Settings, q.APIVersions, objects)
	if err != nil {
		return nil, err
	}
	found := &rightsSource{namespace: cmp.Or(q.Namespace, homes[0]), documents: map[record.Ref][]byte{}}
	for _, ref := range b.cluster.State().Refs(found.namespace) {
		found.documents[ref] = b.cluster.State().Object(ref).Body.JSON()
	}
	for _, problem := range b.cluster.Plan(record.Unit{Namespace: found.namespace}).Problems {
		if problem.Severity != record.Warning {
			return nil, fmt.Errorf("part of the spec would not be applied: %s", q.masker().Text(problem.String()))
		}
	}
	found.projectOf = func(ref record.Ref) (string, error) {
		project, known := reader.ProjectOf[ref]
		if !known {
			return "", fmt.Errorf("the manifests have no %s", qualified(ref))
		}
		return project, nil
	}
	return found, nil
}

// readCluster needs no operator and no Secrets, so it works on any Argo CD.
func (q *Question) readCluster(ctx context.Context) (*rightsSource, error) {
	config, namespace, err := q.Config()
	if err != nil {
		return nil, err
	}
	client, err := kube.New(config)
	if err != nil {
		return nil, err
	}
	found := &rightsSource{namespace: cmp.Or(q.Namespace, namespace), documents: map[record.Ref][]byte{}}
	for _, name := range []string{kinds.ConfigMap, kinds.Deployment, kinds.StatefulSet, kinds.AppProject} {
		kind := kinds.Get(name)
		list, err := client.List(ctx, kind, found.namespace)
		if err != nil {
			return nil, err
		}
		for _, obj := range list {
			found.documents[kube.RefOf(kind, obj)] = kind.Encode(obj)
		}
	}
	found.projectOf = func(ref record.Ref) (string, error) {
		application, err := client.Get(ctx, record.Ref{Kind: ref.Kind, Namespace: found.namespace, Name: ref.Name})
		project, _ := fields.MapAt(quickjson.As[map[string]any](application), "spec")["project"].(string)
		return project, err
	}
	return found, nil
}

func (q *Question) print(none string, holdings []access.Holding) error {
	if q.Format == "json" {
		return show.JSON(q.Out, map[string]any{"version": formatVersion, "holdings": append([]access.Holding{}, holdings...)})
	}
	p := show.NewPrinter(q.Out)
	if len(holdings) == 0 {
		p.Line("%s", none)
	}
	for _, h := range holdings {
		p.Line("%s, through %s%s", show.Bold.Of(h.Subject), h.Through, show.Yellow.Of(words.Prefixed("; ", h.Note)))
		for _, clause := range h.Can {
			p.Line("  can %s", clause)
		}
		for _, clause := range h.Except {
			p.Line("  but not %s", clause)
		}
	}
	return p.Flush()
}
