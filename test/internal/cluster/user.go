package cluster

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// Masters is the group that may do anything.
const Masters = "system:masters"

// User is an identity whose requests are recorded.
type User struct {
	Name string
	// Kubeconfig is the path of a file that says the same as Config.
	Kubeconfig string
	Config     *rest.Config

	audit *auditLog
}

// User gives credentials for any name, such as system:serviceaccount:NAMESPACE:NAME.
// Outside the group Masters, it has the rights that RBAC gives it.
func (c *Cluster) User(name string, groups ...string) (*User, error) {
	dir, err := os.MkdirTemp(c.Dir, "user-")
	if err != nil {
		return nil, err
	}
	u := &User{Name: name, Kubeconfig: filepath.Join(dir, "kubeconfig"), Config: rest.CopyConfig(c.Config), audit: &c.audit}
	u.Config.BearerToken, u.Config.Impersonate = c.auditedToken, rest.ImpersonationConfig{UserName: name, Groups: groups}
	return u, WriteKubeconfig(u.Kubeconfig, u.Config)
}

// Requests gives the user's requests so far, oldest first, without watches and Leases.
func (u *User) Requests() ([]Request, error) { return u.audit.requests(u.Name) }

// Quiet waits until the user has made no request for the given time.
func (u *User) Quiet(ctx context.Context, quiet, timeout time.Duration) error {
	seen, since := -1, time.Now()
	return Until(ctx, timeout, func() error {
		requests, err := u.Requests()
		if err != nil {
			return err
		}
		if len(requests) != seen {
			seen, since = len(requests), time.Now()
		}
		if time.Since(since) < quiet {
			return fmt.Errorf("%s is still making requests: %v", u.Name, requests[max(0, seen-5):])
		}
		return nil
	})
}

// WriteKubeconfig saves a configuration's host, CA, token and impersonation.
func WriteKubeconfig(path string, config *rest.Config) error {
	const name = "local"
	return clientcmd.WriteToFile(clientcmdapi.Config{
		CurrentContext: name,
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		Clusters:       map[string]*clientcmdapi.Cluster{name: {Server: config.Host, CertificateAuthorityData: config.CAData}},
		AuthInfos: map[string]*clientcmdapi.AuthInfo{name: {
			Token: config.BearerToken, Impersonate: config.Impersonate.UserName, ImpersonateGroups: config.Impersonate.Groups,
		}},
	}, path)
}
