package rehearse

import (
	"cmp"
	"crypto/rand"
	"maps"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
)

const (
	// runLabel names the rehearsal that a pod belongs to, and programLabel what it runs.
	runLabel, programLabel = "argolog/rehearsal", "argolog/rehearsal-program"

	serverPort, repoPort = 8080, 8081
	// cacheLife is the shortest that Argo CD allows. Before 3.2, waiting for it is the only way past the cache.
	cacheLife = time.Second
)

// repoPod copies the repo server, with its plugins, and gives it a Redis of its own: the cache's keys do not name the version.
// The copy has no account or token that the original lacks, as tenants' charts and plugins run in it.
func (live instance) repoPod(images Images, redisImage string) *corev1.Pod {
	pod := live.copyOf(live.repo, images)
	password := corev1.EnvVar{Name: "REDIS_PASSWORD", Value: rand.Text()}
	main := &pod.Spec.Containers[live.repo.main]
	rewire(main, password, "--redis=127.0.0.1:6379", "--address=", "--port="+strconv.Itoa(repoPort),
		"--repo-cache-expiration="+cacheLife.String())
	main.ReadinessProbe = &corev1.Probe{
		ProbeHandler: corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromInt32(repoPort)}}, PeriodSeconds: 1,
	}
	const redisUser = 999
	redis := *cmp.Or(live.redis, &corev1.Container{Image: redisImage, SecurityContext: restricted(new(int64(redisUser)))})
	redis.Name, redis.Env = "rehearsal-redis", []corev1.EnvVar{password}
	redis.Command = []string{"redis-server", "--bind", "127.0.0.1", "--save", "", "--requirepass", "$(REDIS_PASSWORD)"}
	pod.Spec.Containers = append(pod.Spec.Containers, redis)
	return pod
}

// serverPod copies the server, under the account that can read the credentials and reach the clusters.
// It asks for no login, so it listens on loopback only and has no other container. Rendering does not use its Redis.
func (live instance) serverPod(images Images, repoIP string) *corev1.Pod {
	pod := live.copyOf(live.server, images)
	main := pod.Spec.Containers[live.server.main]
	rewire(&main, corev1.EnvVar{Name: "REDIS_PASSWORD"}, "--redis=127.0.0.1:6379",
		"--repo-server="+net.JoinHostPort(repoIP, strconv.Itoa(repoPort)), "--repo-server-strict-tls=false",
		"--address=127.0.0.1", "--port="+strconv.Itoa(serverPort), "--insecure", "--rootpath=", "--disable-auth")
	pod.Spec.Containers = []corev1.Container{main}
	pod.Spec.InitContainers = slices.DeleteFunc(pod.Spec.InitContainers, func(c corev1.Container) bool { return c.RestartPolicy != nil })
	return pod
}

// copyOf gives a pod like a workload's, with other images, that takes no traffic and no storage from the original.
func (live instance) copyOf(w workload, images Images) *corev1.Pod {
	template := w.Spec.Template.DeepCopy()
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Labels: live.unselected(w), Annotations: template.Annotations}, Spec: template.Spec}
	spec := &pod.Spec
	spec.HostNetwork, spec.TopologySpreadConstraints, spec.ReadinessGates = false, nil, nil
	spec.TerminationGracePeriodSeconds = new(int64(1))
	if spec.Affinity != nil {
		spec.Affinity.PodAffinity, spec.Affinity.PodAntiAffinity = nil, nil
	}
	replaced := map[string]string{live.repo.image(): images.Repo}
	if replaced[live.server.image()] == "" || w == live.server {
		replaced[live.server.image()] = images.Server
	}
	written := map[string]bool{}
	for _, containers := range [][]corev1.Container{spec.InitContainers, spec.Containers} {
		for i := range containers {
			c := &containers[i]
			c.Image, c.LivenessProbe, c.Lifecycle = cmp.Or(replaced[c.Image], c.Image), nil, nil
			c.TerminationMessagePolicy = corev1.TerminationMessageFallbackToLogsOnError
			for _, mount := range c.VolumeMounts {
				written[mount.Name] = written[mount.Name] || !mount.ReadOnly
			}
		}
	}
	for i, v := range spec.Volumes {
		if shared := v.PersistentVolumeClaim != nil || v.HostPath != nil || v.NFS != nil; shared && written[v.Name] {
			spec.Volumes[i].VolumeSource = corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}}
		}
	}
	return pod
}

// unselected gives a workload's labels but those that it or a Service selects by. Others may be needed, as for workload identity.
func (live instance) unselected(w workload) map[string]string {
	kept := maps.Clone(w.Spec.Template.Labels)
	maps.DeleteFunc(kept, func(key, value string) bool {
		return strings.HasPrefix(key, "app.kubernetes.io/") || w.Spec.Selector.MatchLabels[key] == value ||
			slices.ContainsFunc(live.services, func(s corev1.Service) bool { return s.Spec.Selector[key] == value })
	})
	return kept
}

// rewire turns a container away from the instance's Redis, and adds flags. The last of a flag wins, and any flag over its variable.
func rewire(c *corev1.Container, password corev1.EnvVar, flags ...string) {
	// Sentinels add up, and a certificate for the repo server's Service does not fit a pod's address.
	unwanted := func(word string) bool { return word == "--sentinel" || word == "--repo-server-ca-cert-path" }
	without := func(line []string) (kept []string) {
		for i, word := range line {
			if flag, _, _ := strings.Cut(word, "="); !unwanted(flag) && (i == 0 || !unwanted(line[i-1])) {
				kept = append(kept, word)
			}
		}
		return kept
	}
	c.Command = without(c.Command)
	c.Args = slices.Concat(without(c.Args), flags, []string{"--redisdb=0", "--redis-use-tls=false"})
	own := []corev1.EnvVar{
		password, {Name: "REDIS_USERNAME"}, {Name: "REDIS_CREDS_DIR_PATH"}, {Name: "ARGOCD_SERVER_REPO_SERVER_CA_CERT_PATH"},
	}
	c.Env = append(slices.DeleteFunc(c.Env, func(v corev1.EnvVar) bool {
		return slices.ContainsFunc(own, func(o corev1.EnvVar) bool { return o.Name == v.Name })
	}), own...)
	c.Ports, c.ReadinessProbe, c.StartupProbe = nil, nil, nil
}

// policy lets only the rehearsal's servers reach its repo servers, and lets a copy out only to where its original may go.
func (live instance) policy(run, program string) networkingv1.NetworkPolicySpec {
	pods := func(program string) *metav1.LabelSelector {
		return &metav1.LabelSelector{MatchLabels: map[string]string{runLabel: run, programLabel: program}}
	}
	port := []networkingv1.NetworkPolicyPort{{Port: new(intstr.FromInt32(repoPort))}}
	spec := networkingv1.NetworkPolicySpec{PodSelector: *pods(program), PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress}}
	original := live.server
	if program == repoProgram {
		original = live.repo
		spec.Ingress = []networkingv1.NetworkPolicyIngressRule{
			{From: []networkingv1.NetworkPolicyPeer{{PodSelector: pods(serverProgram)}}, Ports: port},
		}
	}
	for _, p := range live.policies {
		selector, err := metav1.LabelSelectorAsSelector(&p.Spec.PodSelector)
		applies := err != nil || selector.Matches(labels.Set(original.Spec.Template.Labels))
		if applies && slices.Contains(p.Spec.PolicyTypes, networkingv1.PolicyTypeEgress) {
			spec.PolicyTypes, spec.Egress = append(spec.PolicyTypes[:1], networkingv1.PolicyTypeEgress), append(spec.Egress, p.Spec.Egress...)
		}
	}
	if program == serverProgram && len(spec.PolicyTypes) > 1 {
		spec.Egress = append(spec.Egress,
			networkingv1.NetworkPolicyEgressRule{To: []networkingv1.NetworkPolicyPeer{{PodSelector: pods(repoProgram)}}, Ports: port})
	}
	return spec
}
