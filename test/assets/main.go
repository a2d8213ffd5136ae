// Command assets prints the folder that holds etcd, kube-apiserver and
// kube-controller-manager, after installing or building them if need be.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/argolog/argolog/test/internal/cluster"
)

func main() {
	dir, err := cluster.Assets(context.Background())
	if err == nil {
		err = cluster.DownloadModules(context.Background())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(dir)
}
