package planners

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/argocd"
	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/planners/components"
	"github.com/argolog/argolog/store/record"
)

// With the setting HoldVersions, a spec that changes the Argo CD image waits for an upgrade wave.
// The hold needs no memory, so it survives a restart: the workloads show which image runs,
// and status.observedGeneration stays behind until the spec has been applied.

// imageChange is an Argo CD image that runs, and the one that the spec asks for in its place.
type imageChange struct{ running, wanted string }

// unreleasedImages gives the changes of the Argo CD image that have to wait.
func (p *planner) unreleasedImages() (changes []imageChange) {
	if !p.settings.HoldVersions || p.hasTarget() || !p.running() {
		return nil
	}
	installed := p.stored().Phase != ""
	if !installed || !p.specIsNew() || p.specReleased() {
		return nil
	}
	// An instance whose upgrade is not complete is in the current wave, and must be able to take a fix or a rollback.
	if p.storedReason(readyCondition) == upgradingReason {
		return nil
	}
	for _, w := range p.wanted {
		live := p.Object(w.Ref)
		if live == nil || !kinds.Get(w.Ref.Kind).Workload() {
			continue
		}
		for _, change := range changedImages(live.Body, w.Desired.Body) {
			if !slices.Contains(changes, change) {
				changes = append(changes, change)
			}
		}
	}
	return changes
}

// specReleased reports whether the present spec may be applied. A wave's release covers only a spec that came before it.
func (p *planner) specReleased() bool {
	return p.releasedByHand() || p.lastEvent(p.unit, record.Released).Seq > p.cr.seq
}

// takingNewVersion reports whether a spec that had to wait for a release is being applied now.
func (p *planner) takingNewVersion() bool {
	if !p.settings.HoldVersions || !p.specIsNew() {
		return false
	}
	wasHeld := p.storedReason(heldCondition) == upgradeReason
	return wasHeld || p.specReleased()
}

func changedImages(live, desired record.Body) (changes []imageChange) {
	wanted := argoContainers(desired)
	for _, running := range argoContainers(live) {
		for _, container := range wanted {
			if container.Name == running.Name && container.Image != running.Image {
				changes = append(changes, imageChange{running.Image, container.Image})
			}
		}
	}
	return changes
}

// argoContainers gives the containers of a workload that run Argo CD's own image.
func argoContainers(workload record.Body) []corev1.Container {
	names := []string{
		"argocd-application-controller", "argocd-server", "argocd-repo-server", "argocd-applicationset-controller",
		"argocd-notifications-controller", "argocd-commit-server", "copyutil",
	}
	var manifest appsv1.Deployment // a StatefulSet has its pod template in the same place
	_ = json.Unmarshal(workload.JSON(), &manifest)
	pod := &manifest.Spec.Template.Spec
	return slices.DeleteFunc(slices.Concat(pod.Containers, pod.InitContainers), func(c corev1.Container) bool {
		return !slices.Contains(names, c.Name)
	})
}

// createWithRunningImages gives a workload that is created during the hold the image that the others run.
// Otherwise turning a component on, or deleting its workload, would bring the new version in early.
func (p *planner) createWithRunningImages() {
	if len(p.waitingImages) == 0 {
		return
	}
	imageField := func(image string) []byte {
		quoted, _ := json.Marshal(image)
		return append([]byte(`"image":`), quoted...)
	}
	for i, action := range p.plan.Actions {
		if action.Verb != record.Create || !kinds.Get(action.Ref.Kind).Workload() {
			continue
		}
		desired, manifest := *action.Desired, action.Desired.Body.JSON()
		for _, change := range p.waitingImages {
			manifest = bytes.ReplaceAll(manifest, imageField(change.wanted), imageField(change.running))
		}
		desired.Body = record.Draft(manifest)
		p.plan.Actions[i].Desired, p.plan.Actions[i].Desire = &desired, hashDesired(&desired)
	}
}

func (p *planner) describeWaitingImages() string {
	var changes []string
	for _, change := range p.waitingImages {
		changes = append(changes, "from "+change.running+" to "+change.wanted)
	}
	return "the change of the Argo CD image " + strings.Join(changes, " and ") +
		" waits for an upgrade wave; to release it now, set the annotation " + kinds.ReleaseAnnotation + "=true"
}

// runningVersion gives the version of Argo CD in a held instance, whose pods may not have the wanted image yet.
func (p *planner) runningVersion(wanted string) string {
	for _, component := range []string{components.Controller, components.Server, components.Repo} {
		ref := p.workloadOf(component)
		live, desired := p.Object(ref), p.find(ref)
		if live == nil || desired == nil {
			continue
		}
		changes := changedImages(live.Body, desired.Desired.Body)
		if len(changes) == 0 {
			return wanted
		}
		if version, _ := argocd.VersionOfImage(changes[0].running); argocd.Supported(version) {
			return version.String()
		}
		return p.stored().Version
	}
	return wanted
}
