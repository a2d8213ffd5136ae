package record

import "time"

// Workload is the status of a Deployment or StatefulSet.
type Workload struct {
	// Stale means that its controller has not yet seen the latest spec.
	Stale bool `json:"stale,omitempty"`
	// Wanted, Total, Ready and Updated count pods.
	Wanted  int32 `json:"wanted"`
	Total   int32 `json:"total,omitempty"`
	Ready   int32 `json:"ready,omitempty"`
	Updated int32 `json:"updated,omitempty"`
	// Revision is the revision that a StatefulSet's pods should have.
	Revision string `json:"revision,omitempty"`
	// Failure says why pods cannot be created.
	Failure string `json:"failure,omitempty"`
}

// Complete reports whether every pod is ready and of the latest revision.
func (w Workload) Complete() bool {
	return !w.Stale && w.Total == w.Wanted && w.Ready == w.Wanted && w.Updated == w.Wanted
}

// Pod is the status of a pod.
type Pod struct {
	// Workload is the Deployment or StatefulSet that it belongs to.
	Workload Ref       `json:"workload"`
	Revision string    `json:"revision,omitempty"`
	Phase    string    `json:"phase,omitempty"`
	Ready    bool      `json:"ready,omitempty"`
	Created  time.Time `json:"created,omitzero"`
	// Stuck is why it will not start by itself: ImagePullBackOff, CrashLoopBackOff, Unschedulable and the like.
	Stuck string `json:"stuck,omitempty"`
	// Restarts counts the restarts of all its containers.
	Restarts int32 `json:"restarts,omitempty"`
	// Container and Exit are the container that ended last and why, such as OOMKilled.
	Container string `json:"container,omitempty"`
	Exit      string `json:"exit,omitempty"`
	// Disruption is why the cluster is removing it: Evicted, EvictionByEvictionAPI, PreemptionByScheduler and the like.
	Disruption string `json:"disruption,omitempty"`
	// DisruptionMessage is the cluster's explanation of Disruption, such as which resource the node was low on.
	DisruptionMessage string `json:"disruptionMessage,omitempty"`
	// StuckOn is the image that cannot be pulled, or what the scheduler or the kubelet says is missing.
	StuckOn string `json:"stuckOn,omitempty"`
	// Containers lists only the containers that have restarted or are about to.
	Containers []Container `json:"containers,omitempty"`
}

// Container is the status of one container of a pod.
type Container struct {
	Name     string `json:"name"`
	Restarts int32  `json:"restarts,omitempty"`
	// Waiting is why the kubelet does not start it, such as CrashLoopBackOff.
	Waiting string `json:"waiting,omitempty"`
	// Exit is state.terminated and LastExit is lastState.terminated. A kubelet may report a restart with neither.
	Exit     *Exit `json:"exit,omitempty"`
	LastExit *Exit `json:"lastExit,omitempty"`
	// LivenessSeconds is how long it must run before its liveness probe can have failed. It is nil without such a probe.
	LivenessSeconds *int32 `json:"livenessSeconds,omitempty"`
	// StartupProbe means that it has a startup probe, whose failure looks like that of a liveness probe.
	StartupProbe bool `json:"startupProbe,omitempty"`
}

// UnknownCode is the Code of an Exit in a log that has only its Reason.
const UnknownCode = -1

// Exit is how one run of a container ended.
type Exit struct {
	// Reason is the container runtime's word: OOMKilled, Error, Completed and the like.
	Reason   string    `json:"reason,omitempty"`
	Code     int32     `json:"code"`
	Started  time.Time `json:"started,omitzero"`
	Finished time.Time `json:"finished,omitzero"`
}

// Secret is what may be known of a Secret's values without revealing them.
type Secret struct {
	// Checksum is the hex SHA-256 of tls.crt followed by tls.key, for a Secret of type kubernetes.io/tls.
	Checksum string `json:"checksum,omitempty"`
	// Bundles maps each key that holds PEM certificates to the hex SHA-256 of its value.
	Bundles map[string]string `json:"bundles,omitempty"`
	// Equivalents maps Checksum, and each sum in Bundles, to the sums of the same keys and certificates in other standard encodings.
	Equivalents map[string][]string `json:"equivalents,omitempty"`
	// Certificate describes tls.crt, if it parses.
	Certificate *Certificate `json:"certificate,omitempty"`
	// Token describes a local user's apiToken, if it parses.
	Token *Token `json:"token,omitempty"`
	// Written has the keys in which argolog once generated a value, and tells whether each still has that value.
	Written map[string]bool `json:"written,omitempty"`
	// LastPassword is argocd-secret's record of the admin password, if it has one that can be read.
	LastPassword *LastPassword `json:"lastPassword,omitempty"`
	// Address is that of the repository which the Secret is for, without a login.
	Address string `json:"address,omitempty"`
	// Expires is when the first client certificate or token in a cluster's or repository's Secret expires, if that can be told.
	Expires time.Time `json:"expires,omitzero"`
	// RedisLogin describes the Secret with the Redis password, if it holds one.
	RedisLogin *RedisLogin `json:"redisLogin,omitempty"`
}

// LastPassword is the admin password that argolog saw last in the password's Secret.
type LastPassword struct {
	// Instance is the UID of the ArgoCD for which it was recorded.
	Instance string `json:"instance"`
	// Fingerprint is the password's, or empty if that Secret held none.
	Fingerprint string `json:"fingerprint,omitempty"`
}

// RedisLogin is the state of the keys that hold the Redis password.
type RedisLogin struct {
	// Hash changes with anything that Redis or its clients read. It is empty while the keys have yet to be made to agree.
	Hash string `json:"hash,omitempty"`
	// Ambiguous means that auth and admin.password differ, and nothing tells which is newer.
	Ambiguous bool `json:"ambiguous,omitempty"`
}

// Certificate is the public part of an X.509 certificate.
type Certificate struct {
	NotAfter time.Time `json:"notAfter"`
	// Hosts holds the DNS names and IP addresses, sorted.
	Hosts []string `json:"hosts,omitempty"`
	IsCA  bool     `json:"isCA,omitempty"`
	// Paired means that tls.key is this certificate's key.
	Paired bool `json:"paired,omitempty"`
	// Subject and Issuer are distinguished names; KeyID and IssuerKeyID are in hex, and empty where the certificate has none.
	Subject     string `json:"subject,omitempty"`
	Issuer      string `json:"issuer,omitempty"`
	KeyID       string `json:"keyID,omitempty"`
	IssuerKeyID string `json:"issuerKeyID,omitempty"`
	// KeyType is P-256 or RSA-2048, and so on.
	KeyType string `json:"keyType,omitempty"`
}

// Token holds a JWT's public claims, in the form in which Argo CD lists an account's tokens.
type Token struct {
	ID        string `json:"id"`
	IssuedAt  int64  `json:"iat"`
	ExpiresAt int64  `json:"exp,omitempty"`
}
