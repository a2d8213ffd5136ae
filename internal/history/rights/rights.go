// Package rights says who gains or loses what when objects change, in Kubernetes and in Argo CD.
//
// Previews and audits both ask it, so they use the same words. It does no I/O.
package rights

// Right is what one subject gains or loses in one place.
type Right struct {
	// Granted is false for rights that are revoked.
	Granted bool   `json:"granted"`
	Subject string `json:"subject"`
	// Namespace is empty for the whole cluster.
	Namespace string `json:"namespace,omitempty"`
	// ArgoCD is true for rights within Argo CD, and false for those in Kubernetes.
	ArgoCD bool `json:"argocd,omitempty"`
	// Rules in Kubernetes are like "get, list on pods, deployments.apps", or name a role whose rules
	// are not known. Those in Argo CD are like "can now delete applications in every project".
	Rules []string `json:"rules"`
	// Clauses are the parts of the first Rules, those that name verbs and resources.
	Clauses []Clause `json:"-"`
}
