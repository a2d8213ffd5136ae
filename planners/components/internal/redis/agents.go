package redis

import (
	"cmp"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/planners/components/internal/build"
	"github.com/argolog/argolog/planners/components/internal/pods"
	"github.com/argolog/argolog/store/record"
)

// AddressForAgents is the default address for the principal and the agent.
func AddressForAgents(b *build.Builder) string {
	return cmp.Or(b.Spec.Redis.Remote, serviceName(b)+":"+strconv.Itoa(build.RedisPort))
}

// AgentTLSVariables are the variables that tell the principal or the agent of Redis's TLS.
type AgentTLSVariables struct {
	Enabled, Insecure, CAPath string
	// ProxySecret names the certificate that the principal's Redis proxy shows to Argo CD. The agent has no proxy.
	ProxySecret string
}

// ConnectAgent gives the pod of the principal or the agent what it needs to reach Redis, and returns the triggers for that.
func ConnectAgent(b *build.Builder, pod *corev1.PodSpec, names AgentTLSVariables, userEnv []corev1.EnvVar) []record.Trigger {
	main := &pod.Containers[0]
	main.Env = append(main.Env, credentialsFolder())
	main.VolumeMounts = append(main.VolumeMounts, AuthMount())
	pod.Volumes = append(pod.Volumes, AuthVolume(b))

	// The programs refuse two ways of checking a certificate, so a user who has set up TLS by hand is left alone.
	setByHand := slices.ContainsFunc(userEnv, func(v corev1.EnvVar) bool { return v.Name == names.Enabled })
	if !usesTLS(b) || setByHand {
		return []record.Trigger{credentialsTrigger(b)}
	}
	main.Env = append(main.Env, pods.Variable(names.Enabled, "true"))
	if b.Spec.Redis.DisableTLSVerification {
		main.Env = append(main.Env, pods.Variable(names.Insecure, "true"))
	} else {
		main.Env = append(main.Env, pods.Variable(names.CAPath, tlsPath+"/"+corev1.TLSCertKey))
		main.VolumeMounts = append(main.VolumeMounts, pods.Mount(argocd.RedisTLSSecret, tlsPath))
		pod.Volumes = append(pod.Volumes, CAVolume(b))
	}
	if names.ProxySecret != "" && remoteCA(b) == nil { // Argo CD checks the proxy against Redis's own certificate
		main.Env = append(main.Env, pods.Variable(names.ProxySecret, argocd.RedisTLSSecret))
	}
	return Triggers(b)
}
