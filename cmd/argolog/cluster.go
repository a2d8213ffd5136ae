package main

import (
	"errors"
	"fmt"

	"github.com/spf13/pflag"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// clusterFlags adds kubectl's flags for finding a cluster. The returned function loads the cluster's configuration and default namespace.
func clusterFlags(flags *pflag.FlagSet) func() (*rest.Config, string, error) {
	rules, overrides := clientcmd.NewDefaultClientConfigLoadingRules(), &clientcmd.ConfigOverrides{}
	flags.StringVar(&rules.ExplicitPath, "kubeconfig", "", "kubeconfig `file` (default $KUBECONFIG, ~/.kube/config or the pod's own account)")
	flags.StringVar(&overrides.CurrentContext, "context", "", "kubeconfig context to use")
	return func() (*rest.Config, string, error) {
		loader := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides)
		config, err := loader.ClientConfig()
		if clientcmd.IsEmptyConfig(err) {
			return nil, "", errors.New("no cluster to talk to: set KUBECONFIG or --kubeconfig")
		} else if err != nil {
			return nil, "", fmt.Errorf("read the kubeconfig: %w", err)
		}
		config.UserAgent = "argolog/" + buildVersion()
		config.QPS = -1 // no client-side rate limit: the number of workers already limits the load
		namespace, _, err := loader.Namespace()
		return config, namespace, err
	}
}
