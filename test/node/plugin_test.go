//go:build node

package node

const plugin = `
apiVersion: v1
kind: ConfigMap
metadata: {name: plugin}
data:
  plugin.yaml: |
    apiVersion: argoproj.io/v1alpha1
    kind: ConfigManagementPlugin
    metadata: {name: greeter}
    spec:
      discover: {fileName: greeting.txt}
      generate:
        command: [sh, -c]
        args:
          - |
            echo "{\"apiVersion\": \"v1\", \"kind\": \"ConfigMap\", \"metadata\": {\"name\": \"$ARGOCD_APP_NAME\"},"
            echo " \"data\": {\"value\": \"$(cat greeting.txt) from the plugin\"}}"
`

const pluginSidecar = `
repo:
  volumes:
    - {name: plugin, configMap: {name: plugin}}
    - {name: plugin-tmp, emptyDir: {}}
  sidecarContainers:
    - name: greeter
      command: [/var/run/argocd/argocd-cmp-server]
      securityContext: {runAsNonRoot: true, runAsUser: 999}
      volumeMounts:
        - {name: var-files, mountPath: /var/run/argocd}
        - {name: plugins, mountPath: /home/argocd/cmp-server/plugins}
        - {name: plugin, mountPath: /home/argocd/cmp-server/config}
        - {name: plugin-tmp, mountPath: /tmp}
`

func renderWithPlugin(a *instance) {
	a.Apply(plugin)
	a.change(pluginSidecar)
	// The sidecar has no probe, and the repo server would remember that it found no plugin.
	a.retry(func() error {
		return a.kubectl("", "exec", "deployment/argocd-repo-server", "--", "test", "-S", "/home/argocd/cmp-server/plugins/greeter.sock").Err()
	})
	app := &application{a.newRepository(), "greeting", a.Namespace}
	revision := app.commit("greeting/greeting.txt", "hello")
	a.argocd(app.addCommand()...)
	a.argocd(app.createCommand()...)
	app.sync(revision, "hello from the plugin")
}
