// Command controlplane is etcd, kube-apiserver and kube-controller-manager in
// one binary, which acts as the program whose name it is started under.
//
// It is a module of its own, because Kubernetes builds only with replace lines.
// Package test/internal/cluster builds and caches it.
package main

import (
	"fmt"
	"os"
	"path/filepath"

	"go.etcd.io/etcd/server/v3/etcdmain"
	"k8s.io/component-base/cli"
	apiserver "k8s.io/kubernetes/cmd/kube-apiserver/app"
	controllers "k8s.io/kubernetes/cmd/kube-controller-manager/app"
)

func main() {
	switch filepath.Base(os.Args[0]) {
	case "etcd":
		etcdmain.Main(os.Args)
	case "kube-apiserver":
		os.Exit(cli.Run(apiserver.NewAPIServerCommand()))
	case "kube-controller-manager":
		os.Exit(cli.Run(controllers.NewControllerManagerCommand()))
	default:
		fmt.Fprintln(os.Stderr, "start this program through a link named etcd, kube-apiserver or kube-controller-manager")
		os.Exit(2)
	}
}
