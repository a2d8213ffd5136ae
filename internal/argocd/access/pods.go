package access

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/argocd/effective"
)

// podAbilities gathers what the code in one pod can reach.
type podAbilities struct {
	subject string
	all     []ability
}

// add notes an ability. details tell it from one that reads the same. They are never shown, as they may hold secrets.
func (p *podAbilities) add(has, usual bool, action string, details ...any) {
	if has {
		p.all = append(p.all, ability{subject: p.subject, action: action, kind: action + fingerprint(details), usual: usual})
	}
}

const usual, unusual = true, false

func podReach(subject string, template *corev1.PodTemplateSpec) []ability {
	p, pod := &podAbilities{subject: subject, all: cloudIdentities(subject, template)}, &template.Spec
	account, hasToken := cmp.Or(pod.ServiceAccountName, "default"), ptr.Deref(pod.AutomountServiceAccountToken, true)
	for _, volume := range pod.Volumes {
		for _, source := range cmp.Or(volume.Projected, &corev1.ProjectedVolumeSource{}).Sources {
			hasToken = hasToken || source.ServiceAccountToken != nil
		}
		if volume.HostPath != nil {
			p.add(true, unusual, "use the node's files in "+volume.HostPath.Path)
		}
	}
	p.add(account != "default", usual, "run as the ServiceAccount "+account)
	p.add(hasToken, usual, "use the token of the ServiceAccount "+account)
	p.add(pod.HostNetwork, unusual, "use the node's network")
	p.add(pod.HostPID || pod.HostIPC, unusual, "reach the node's processes")
	runs := func(test func(string) bool) bool {
		return slices.ContainsFunc(pod.Containers, func(c corev1.Container) bool { return test(c.Name) })
	}
	for _, c := range slices.Concat(pod.InitContainers, pod.Containers) {
		p.addPrivileges(pod, c)
		if runs(effective.IsProcess) {
			p.addProgram(c)
		}
		if runs(func(name string) bool { return name == argocd.RepoServer }) {
			p.addTools(pod, c)
		}
	}
	return p.all
}

var cloudCredential = regexp.MustCompile(`^(AWS_(ROLE_ARN|ACCESS_KEY_ID|PROFILE|SHARED_CREDENTIALS_FILE|WEB_IDENTITY_TOKEN_FILE)|` +
	`AZURE_CLIENT_ID|AAD_SERVICE_PRINCIPAL_CLIENT_ID|GOOGLE_APPLICATION_CREDENTIALS|VAULT_TOKEN)$`)

func (p *podAbilities) addPrivileges(pod *corev1.PodSpec, c corev1.Container) {
	own := cmp.Or(c.SecurityContext, &corev1.SecurityContext{})
	user := cmp.Or(own.RunAsUser, cmp.Or(pod.SecurityContext, &corev1.PodSecurityContext{}).RunAsUser)
	p.add(ptr.Deref(own.Privileged, false), unusual, "do anything on the node, as "+c.Name+" is privileged")
	p.add(ptr.Deref(user, 1) == 0, unusual, "run "+c.Name+" as root")
	p.add(ptr.Deref(own.AllowPrivilegeEscalation, false), unusual, "raise the privileges of "+c.Name)
	for _, capability := range cmp.Or(own.Capabilities, &corev1.Capabilities{}).Add {
		p.add(true, unusual, "use the capability "+string(capability))
	}
	for _, port := range c.Ports {
		p.add(port.HostPort != 0, unusual, "be reached at a port of the node", port.HostPort)
	}
	for _, variable := range c.Env {
		p.add(cloudCredential.MatchString(variable.Name), unusual, "use the outside identity in "+variable.Name, variable)
	}
}

// addProgram counts another repository or command, but not another tag.
func (p *podAbilities) addProgram(c corev1.Container) {
	repository, _ := argocd.SplitImage(c.Image)
	if effective.IsProcess(c.Name) || c.Name == "copyutil" { // their flags are compared as settings
		p.add(true, usual, "run programs from "+repository)
		line := slices.Concat(c.Command, c.Args)
		p.add(slices.Contains(line, "-c"), usual, "run the script in "+c.Name+" as it is written", line)
		return
	}
	download := (argocd.Invocation{Env: c.Env}).Variable("EXTENSION_URL")
	p.add(true, usual, "run the container "+c.Name+" from "+repository+" with its command", c.Command, c.Args, download)
}

var choosesPrograms = regexp.MustCompile(`^(PATH|LD_PRELOAD|HELM_PLUGINS|KUSTOMIZE_PLUGIN_HOME|XDG_CONFIG_HOME|GIT_SSH_COMMAND)$`)

// addTools is for the repo server's pod, where repositories have a say in what runs.
func (p *podAbilities) addTools(pod *corev1.PodSpec, c corev1.Container) {
	readsSecret := func(name string) {
		// Some versions of Argo CD mount the certificate for their own clients.
		p.add(name != "argocd-repo-server-mtls", usual, "read the Secret "+name+", where repositories are rendered")
	}
	for _, variable := range c.Env {
		p.add(choosesPrograms.MatchString(variable.Name), usual, "run the programs that "+variable.Name+" leads to", variable)
		if from := variable.ValueFrom; from != nil && from.SecretKeyRef != nil {
			readsSecret(from.SecretKeyRef.Name)
		}
	}
	for _, from := range c.EnvFrom {
		if from.SecretRef != nil {
			readsSecret(from.SecretRef.Name)
		}
	}
	for _, mount := range c.VolumeMounts {
		at := path.Clean(mount.MountPath)
		p.add(strings.Contains(at+"/", "bin/"), usual, "run the programs that are mounted at "+at)
	}
	for _, volume := range pod.Volumes {
		if volume.Secret != nil && c.Name == argocd.RepoServer {
			readsSecret(volume.Secret.SecretName)
		}
		for _, source := range cmp.Or(volume.Projected, &corev1.ProjectedVolumeSource{}).Sources {
			if source.Secret != nil && c.Name == argocd.RepoServer {
				readsSecret(source.Secret.Name)
			}
		}
		p.add(volume.CSI != nil && c.Name == argocd.RepoServer, usual, "read the CSI volume "+volume.Name, volume.CSI)
	}
}
