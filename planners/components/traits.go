package components

import (
	"github.com/argolog/argolog/internal/object/kinds"
)

// Traits are what the planner has to know of a component beyond its objects.
type Traits struct {
	// Part is what Argo CD's own manifests call the same job.
	Part string
	// Alone means that two of its workloads must never run at once.
	Alone bool
	// Together means that its StatefulSet's pods form a group, which cannot mix with those of another template.
	Together bool
	// Public means that users call it, so its Service must always have ready pods.
	Public bool
	// First means that it takes a new image before the others, which follow once it is ready.
	First bool
	// Cache means that it holds what the repo server has rendered, which a restart of its group or its one pod empties.
	Cache bool
	// FollowsScope means that it tells Argo CD whether it may use the whole cluster.
	FollowsScope bool
	// Acts means that its pods change things outside the instance without being asked, so a copy has none.
	Acts bool
}

var traits = map[string]Traits{
	Controller:      {Part: kinds.ControllerPart, Alone: true, Acts: true},
	ApplicationSet:  {Part: kinds.ApplicationSetPart, Alone: true, Acts: true},
	Notifications:   {Part: kinds.NotificationsPart, Alone: true, Acts: true},
	Server:          {Part: kinds.ServerPart, Public: true},
	Repo:            {Part: kinds.RepoPart, First: true},
	Redis:           {Part: kinds.RedisPart, Together: true, Cache: true},
	"image-updater": {Acts: true},
	"principal":     {Acts: true},
	"agent":         {Acts: true},
	"clusters":      {FollowsScope: true},
}

// TraitsOf gives a component's traits. Most have none.
func TraitsOf(component string) Traits { return traits[component] }

// TraitsOfPart gives those of the component that does a part's job.
func TraitsOfPart(part string) Traits {
	for _, t := range traits {
		if t.Part == part && part != "" {
			return t
		}
	}
	return Traits{}
}
