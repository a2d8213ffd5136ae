//go:build node

package node

import "fmt"

const inCluster = "https://kubernetes.default.svc"

// application is an Argo CD application that holds one ConfigMap. Both have the name of its folder in Git.
type application struct {
	*repository
	name, namespace string
}

// deploy syncs a new application from a new repository into the instance's own namespace.
func (a *instance) deploy(name string) *application {
	a.t.Helper()
	r := a.newRepository()
	a.argocd(r.addCommand()...)
	return r.deploy(name, a.Namespace)
}

// deploy syncs a new application into a namespace.
func (r *repository) deploy(name, namespace string) *application {
	r.a.t.Helper()
	app := &application{r, name, namespace}
	revision := app.write("first")
	r.a.argocd(app.createCommand()...)
	app.sync(revision, "first")
	return app
}

func (app *application) createCommand() []string {
	return []string{"app", "create", app.name, "--upsert", "--repo", app.url, "--path",
		app.name, "--dest-server", inCluster, "--dest-namespace", app.namespace}
}

// write commits the ConfigMap with a value, and gives the revision.
func (app *application) write(value string) string {
	app.a.t.Helper()
	const manifest = "{apiVersion: v1, kind: ConfigMap, metadata: {name: %s}, data: {value: %q}}"
	return app.commit(app.name+"/configmap.yaml", fmt.Sprintf(manifest, app.name, value))
}

// release takes a new value from Git to the cluster, which needs the server, the repo server, the controller and Redis.
func (app *application) release(value string) {
	app.a.t.Helper()
	app.sync(app.write(value), value)
}

func (app *application) sync(revision, value string) {
	app.a.t.Helper()
	app.a.argocd("app", "sync", app.name, "--revision", revision, "--timeout", "100")
	app.a.Expect(app.configMap(), "{.data.value}", value)
	app.expectSynced(revision)
	// The controller writes the list of resources to Redis, and the server reads it from there.
	app.a.answers([]string{"app", "resources", app.name}, "ConfigMap", app.namespace)
}

// expectSynced has Argo CD compare the cluster with Git anew.
func (app *application) expectSynced(revision string) {
	app.a.t.Helper()
	app.a.answers([]string{"app", "get", app.name, "--refresh"}, "Synced to ", "("+revision[:7]+")", "Healthy")
}

func (app *application) configMap() string { return "configmap/" + app.namespace + "/" + app.name }
