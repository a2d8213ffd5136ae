// Package lease tests leader election on a real API server, with no operator: by itself,
// and with client-go's elector, which argocd-operator uses, as the rival.
//
// It is a package of its own because that elector links every API group, which is slow to compile.
package lease
