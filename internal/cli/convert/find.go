package convert

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/text/words"
)

// maxName is the longest name of an instance that its objects' names start with in full.
const maxName = 37

// part is one component of the install.
type part struct {
	// name is that of the workload in Argo CD's own manifests, such as argocd-server.
	name     string
	workload *object
	replicas *int32
	// account is the ServiceAccount of the pods, unless that is the default one.
	account string
	// labels are those that the pods have today.
	labels map[string]string
	// pod is what argolog's pods must have too. The main container comes first, and each step removes the wiring that it knows.
	pod *corev1.PodTemplateSpec
	// process is how Argo CD's program is started today. It is nil for Redis.
	process *effective.Process
	block
}

func (p *part) main() *corev1.Container { return &p.pod.Spec.Containers[0] }

// suffix ends the name of argolog's workload.
func (p *part) suffix() string { return strings.TrimPrefix(p.name, "argocd-") }

// newPart reads a workload whose main container is at an index, and gives that container argolog's name for it.
func newPart(name string, o *object, index int, container string) *part {
	o.handled = true
	spec := specOf[appsv1.DeploymentSpec](o) // a StatefulSet has the same fields
	containers := spec.Template.Spec.Containers
	main := containers[index]
	main.Name = container
	spec.Template.Spec.Containers = slices.Insert(slices.Delete(containers, index, index+1), 0, main)
	return &part{name: name, workload: o, replicas: spec.Replicas, labels: maps.Clone(spec.Template.Labels), pod: &spec.Template}
}

func containersOf(o *object) []corev1.Container {
	if !o.is(kinds.Deployment) && !o.is(kinds.StatefulSet) {
		return nil
	}
	return quickjson.As[[]corev1.Container](o.block("spec", "template", "spec")["containers"])
}

// program gives the process of Argo CD that a workload runs and the index of its container, or nothing.
func program(o *object) (process string, index int) {
	processes := map[string]string{
		"argocd-application-controller": argocd.Controller, "argocd-server": argocd.Server, "argocd-repo-server": argocd.RepoServer,
		"argocd-applicationset-controller": argocd.ApplicationSet, "argocd-notifications": argocd.Notifications,
		"argocd-commit-server": argocd.CommitServer, "argocd-dex": argocd.Dex,
	}
	for i, container := range containersOf(o) {
		for _, word := range strings.Fields(strings.Join(slices.Concat(container.Command, container.Args), " ")) {
			if strings.HasPrefix(word, "--") && word != "--" { // a client may name a server in a flag
				break
			}
			if process := processes[path.Base(word)]; process != "" {
				return process, i
			}
		}
	}
	return "", 0
}

// find chooses the Argo CD to convert, and reads its workloads.
func find(all objects, namespace string) (c *converter, err error) {
	c = &converter{}
	c.spec = &c.resource.Spec
	if c.namespace, err = chooseNamespace(all, namespace); err != nil {
		return nil, err
	}
	for _, o := range all {
		process, index := program(o)
		clusterScoped := o.is(kinds.ClusterRole) || o.is(kinds.ClusterRoleBinding)
		if o.GetNamespace() != c.namespace && !clusterScoped {
			if !o.live() && process == "" && !o.is(kinds.Namespace) {
				c.lost("%s is in another namespace, %s.", o, o.GetNamespace())
			}
			continue
		}
		c.input = append(c.input, o)
		if process == "" {
			continue
		}
		if other := c.part(process); other != nil {
			return nil, fmt.Errorf("namespace %s has several installs of Argo CD: %s and %s both run %s",
				c.namespace, other.workload, o, process)
		}
		if owner := metav1.GetControllerOf(o); kinds.Ours(owner) {
			return nil, fmt.Errorf("%s already belongs to the ArgoCD %s, so there is nothing to convert", o, owner.Name)
		}
		container := process
		if process == argocd.Dex {
			container = "dex"
		}
		c.parts = append(c.parts, newPart(process, o, index, container))
	}
	slices.SortFunc(c.parts, func(a, b *part) int { return cmp.Compare(a.name, b.name) })
	c.resource.Name = c.instanceName()
	c.readSettings()
	return c, nil
}

func chooseNamespace(all objects, given string) (string, error) {
	var found []string
	for _, o := range all {
		if process, _ := program(o); process != "" && process != argocd.Dex {
			found = append(found, o.GetNamespace())
		}
	}
	slices.Sort(found)
	switch found = slices.Compact(found); {
	case len(found) == 0:
		return "", errors.New("there is no Argo CD to convert: no Deployment or StatefulSet runs one of its programs")
	case slices.Contains(found, given):
		return given, nil
	case given != "":
		return "", fmt.Errorf("there is no Argo CD in namespace %s, only in %s", given, words.And(found))
	case len(found) > 1:
		return "", fmt.Errorf("there are several installs of Argo CD, in the namespaces %s: choose one with -n", words.And(found))
	}
	return found[0], nil
}

// part gives a component, or nil if the install does not run it.
func (c *converter) part(name string) *part {
	if i := slices.IndexFunc(c.parts, func(p *part) bool { return p.name == name }); i >= 0 {
		return c.parts[i]
	}
	return nil
}

// processes gives the components that run one of Argo CD's programs.
func (c *converter) processes() []*part {
	return slices.DeleteFunc(slices.Clone(c.parts), func(p *part) bool { return p.process == nil })
}

// instanceName gives the name under which argolog's Services and Ingresses are called as the install's are.
func (c *converter) instanceName() string {
	p := cmp.Or(c.part(argocd.Server), c.part(argocd.RepoServer), c.parts[0])
	name, fits := strings.CutSuffix(p.workload.GetName(), "-"+p.suffix())
	if !fits || len(name) > maxName || len(validation.IsDNS1035Label(name)) > 0 {
		return "argocd"
	}
	return name
}

// readSettings works out what each process is told today.
func (c *converter) readSettings() {
	for _, name := range []string{argocd.SettingsConfigMap, argocd.ParamsConfigMap} {
		if !c.input.take(kinds.ConfigMap, name) {
			c.needs("The input has no ConfigMap %s, so it counts as empty. "+
				"If the cluster has one, convert with it, or argolog will replace its keys.", name)
		}
	}
	var pods []*corev1.PodTemplateSpec
	for _, p := range c.parts {
		pods = append(pods, p.pod.DeepCopy())
	}
	c.settings = c.input.settingsOf(pods)
	for i, p := range c.parts {
		p.process = c.settings.Workloads[i].Process
	}
}

// settingsOf reads some pods as Argo CD would, with the ConfigMaps among the objects.
func (all objects) settingsOf(pods []*corev1.PodTemplateSpec) *effective.Instance {
	var typed []metav1.Object
	for _, name := range []string{argocd.SettingsConfigMap, argocd.ParamsConfigMap} {
		typed = append(typed, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: name}, Data: all.data(name)})
	}
	for _, pod := range pods {
		typed = append(typed, &appsv1.Deployment{Spec: appsv1.DeploymentSpec{Template: *pod}})
	}
	return effective.Read(typed, argocd.Version{})
}
