package deploy

// A plain manifest cannot run the hook first, so its users run "argolog crds install" themselves.
//go:generate sh -c "manifests=${DOLLAR}(helm template argolog chart --namespace argolog-system --set createNamespace=true,crds.install=false) && printf '%s\\n' '# Generated from the chart by make generate. Run argolog crds install before applying it.' \"${DOLLAR}manifests\" >install.yaml"
