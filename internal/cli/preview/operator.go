package preview

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/rest"

	"github.com/argolog/argolog/internal/cli/logs"
	"github.com/argolog/argolog/internal/kube/jsonapi"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/text/words"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// surveyAsOperator starts from a live cluster, with the settings of the operator that runs there.
func (r *Request) surveyAsOperator(ctx context.Context, config *rest.Config, about *subject) (*Baseline, error) {
	found, err := r.findOperator(ctx, config)
	if err != nil {
		return nil, err
	}
	settings, note := r.Settings, "The operator was not found in the cluster, so the settings are those given here."
	if found != nil {
		settings, note = found.settings, "The settings are those of the operator "+found.name+", except those given here."
		if len(found.unread) > 0 {
			note += " Not read from it: " + words.And(found.unread) + "."
		}
	}
	b, err := survey(ctx, config, settings, about)
	if err != nil || r.Operator == "none" {
		return b, err
	}
	b.assumef("%s", note)
	if found == nil {
		b.inferClusterScope(r.Namespace)
	}
	return b, nil
}

// installation is one workload of the operator.
type installation struct {
	name     string
	settings record.Settings
	shadow   bool
	// unread names the variables whose values are in other objects.
	unread []string
}

// findOperator gives nil if there is none, or if workloads may not be listed.
func (r *Request) findOperator(ctx context.Context, config *rest.Config) (*installation, error) {
	client, err := jsonapi.New(config)
	if err != nil || r.Operator == "none" {
		return nil, err
	}
	namespace, name, named := strings.Cut(r.Operator, "/")
	if !named && r.Operator != "" {
		return nil, fmt.Errorf("--operator: %q is neither namespace/name nor none", r.Operator)
	}
	var all []installation
	for _, resource := range []string{"statefulsets", "deployments"} {
		request := client.Get().AbsPath("/apis/apps/v1").NamespaceIfScoped(namespace, named).Resource(resource)
		if named {
			request.Param("fieldSelector", "metadata.name="+name)
		} else {
			request.Param("labelSelector", logs.DefaultSelector)
		}
		list, err := jsonapi.Read[appsv1.DeploymentList](ctx, request) // the two kinds agree in what is read here
		if apierrors.IsForbidden(err) && !named {
			continue
		} else if err != nil {
			return nil, fmt.Errorf("find the operator: %w", err)
		}
		for _, workload := range list.Items {
			found, err := r.readOperator(ctx, client, &workload)
			if err != nil {
				return nil, err
			}
			all = append(all, found)
		}
	}
	if named && len(all) == 0 {
		return nil, fmt.Errorf("--operator: there is no StatefulSet or Deployment %s", r.Operator)
	}
	return r.choose(all)
}

func (r *Request) readOperator(ctx context.Context, client rest.Interface, workload *appsv1.Deployment) (found installation, err error) {
	found.name = workload.Namespace + "/" + workload.Name
	containers := workload.Spec.Template.Spec.Containers
	if len(containers) == 0 {
		return found, fmt.Errorf("the operator %s has no container", found.name)
	}
	container := containers[max(0, slices.IndexFunc(containers, func(c corev1.Container) bool { return c.Name == "argolog" }))]
	env, read := map[string]string{}, append(components.Variables(), "WATCH_NAMESPACE", "ARGOCD_LABEL_SELECTOR")
	for _, variable := range container.Env {
		if env[variable.Name] = variable.Value; variable.ValueFrom != nil && slices.Contains(read, variable.Name) {
			found.unread = append(found.unread, variable.Name)
		}
	}
	if len(container.EnvFrom) > 0 {
		found.unread = append(found.unread, "envFrom")
	}
	found.shadow = slices.Contains(container.Args, "--shadow")
	if found.settings, err = r.SettingsOf(container.Args, env); err != nil {
		return found, fmt.Errorf("read the settings of the operator %s: %w", found.name, err)
	}
	found.addCatalogue(ctx, client, workload, container)
	return found, nil
}

// choose prefers an operator that writes to one that only watches. It never guesses, as anyone can give a workload the chart's labels.
func (r *Request) choose(all []installation) (*installation, error) {
	isShadow := func(i installation) bool { return i.shadow }
	if writing := slices.DeleteFunc(slices.Clone(all), isShadow); len(writing) > 0 {
		all = writing
	}
	var names []string
	for _, found := range all {
		names = append(names, found.name)
	}
	switch {
	case len(all) == 0:
		return nil, nil
	case slices.ContainsFunc(all, func(i installation) bool { return !reflect.DeepEqual(i.settings, all[0].settings) }):
		return nil, fmt.Errorf("the operators %s have different settings: name one with --operator", words.And(names))
	}
	return &all[0], nil
}

// inferClusterScope keeps the scope that an operator has given to instances, unless the variable for that is set.
// only names the one namespace that matters, if there is one.
func (b *Baseline) inferClusterScope(only string) {
	settings := b.cluster.State().Settings()
	var namespaces []string
	for _, ref := range b.cluster.State().Refs("") {
		if ref.Kind != kinds.ClusterRoleBinding {
			continue
		}
		namespace, name, _ := strings.Cut(b.cluster.Get(ref).GetAnnotations()[kinds.InstanceAnnotation], "/")
		if b.cluster.Get(record.Ref{Kind: kinds.ArgoCD, Namespace: namespace, Name: name}) != nil && cmp.Or(only, namespace) == namespace {
			namespaces = append(namespaces, namespace)
		}
	}
	if slices.Sort(namespaces); len(namespaces) > 0 && settings.Env[record.ClusterScopeVariable] == "" {
		value := strings.Join(slices.Compact(namespaces), ",")
		settings.Env = overlay(settings.Env, map[string]string{record.ClusterScopeVariable: value})
		b.cluster.Configure(settings)
		b.assumef("%s is %s, as those instances have cluster-wide rights.", record.ClusterScopeVariable, value)
	}
}
