package rollout_test

import "testing"

// The beginnings that many stories share.
var (
	waiting     = story{"wants:B2 > Waiting Wave AA2 origin:Operator queued:true saved:true"}
	bothRoll    = story{"wants:B2 buildHeld wave > Rolling RepoServer BA2 running:A1"}
	buildWaits  = story{"wants:A2 buildHeld > Waiting Wave AA1 queued:true saved:false"}
	repoRolls   = story{"wants:B1 > Rolling RepoServer BA1 origin:Edit saved:true reached:A"}
	allRoll     = repoRolls.then("> Rolling AllComponents BB1")
	verifying   = allRoll.then("apps refreshes > Verifying Applications BB1")
	goingBack   = allRoll.then("unready:controller late > RollingBack NotReady AA1 failed:true says:controller")
	rolledBack  = goingBack.then("ready:controller > RolledBack NotReady AA1 queued:false deadline:false")
	clearing    = verifying.then("fails > RollingBack Applications AA1", "fine refreshes > Clearing Applications AA1")
	rehearsing  = story{"apps rehearse wants:B1 > Rehearsing Applications AA1"}
	objected    = rehearsing.then("jobEnds:differs > Waiting Rehearsal AA1 says:differs")
	takenOver   = story{"lose upstream wants:B2 buildHeld > Waiting Release AA queued:false"}
	adopted     = story{"lose foreign wants:B1 > Waiting Release - saved:false reached:"}
	handingOver = adopted.then("hand > HandingOver AllComponents BB1 saved:true")
)

func TestWhatReleasesAChange(t *testing.T) {
	play(t, map[string]story{
		"a wave":         waiting.then("wave > Rolling RepoServer BA2 reached:AB"),
		"the annotation": waiting.then("hand > Rolling RepoServer BA2"),
		"no edit": waiting.then("edit > Waiting Wave AA2", "repoImage:own > Waiting Wave AA2", "repoImage: > Waiting Wave AA2",
			"wants:B3 > Waiting Wave AA3"),
		"an edit of the version itself": waiting.then("wants:C2 > Rolling RepoServer CA2"),
		"nothing while it is blind":     waiting.then("blind wave > Waiting Wave AA2"),
		"nothing while it is paused": waiting.then("paused wave > Waiting Paused AA2", "hand > Waiting Paused AA2",
			"-paused > Rolling RepoServer BA2"),
		"the annotation only once": {"holdEdits hand > Complete Installed AA1", "wants:B1 > Waiting Wave AA1 origin:HeldEdit queued:true",
			"> Waiting Wave AA1", "-hand > Waiting Wave AA1", "hand > Rolling RepoServer BA1"},
		"the operator's image is no held edit": {"holdEdits wants:B2 > Waiting Wave AA2 origin:Operator"},
		"a second image needs its own wave": waiting.then("wave > Rolling RepoServer BA2",
			"wants:C3 unready:repo > Rolling RepoServer BA3 queued:true", "wave > Rolling RepoServer CA3"),
		"an image that is no longer wanted does not wait": waiting.then("wants:A2 unplanned > Complete Applied AA2 origin:"),
		"nor one that the pods already have":              {"pods:B wants:B2 > Complete Installed BB2"},
		"nor any before there are pods":                   {"noPods wants:B2 buildHeld > Complete Installed BB2"},
		"but it does if the pods have gone":               allRoll.then("> Complete Upgraded BB1", "noPods wants:C2 > Waiting Wave BB2"),
		"the same image, said another way, is no change":  {"holdEdits noPods > Complete Installed AA1", "repoImage:A > Complete Installed AA1"},
	})
}

func TestABuildWaitsOnlyIfItChangesSomething(t *testing.T) {
	play(t, map[string]story{
		"the objects are the same": buildWaits.then("unplanned > Waiting Wave AA1", "-held blocked > Waiting Wave AA1",
			"-held > Complete Applied AA2"),
		"an edit releases it":     buildWaits.then("edit -held > Complete Applied AA2"),
		"but not during a pause":  buildWaits.then("paused edit -held > Waiting Paused AA1"),
		"a wave has it watched":   buildWaits.then("apps wave buildHeld > Rolling AllComponents AA2 saved:true", "> Complete Upgraded AA2"),
		"there is no going back":  buildWaits.then("wave > Rolling AllComponents AA2", "unready:repo late > Failed NotReady AA2 failed:true"),
		"the origin outlasts it":  buildWaits.then("edit unplanned > Waiting Wave AA2 origin:Operator"),
		"going back takes it":     goingBack.then("wants:B2 buildHeld > RollingBack NotReady AA2"),
		"a handover takes it":     handingOver.then("-hand wants:B2 buildHeld > HandingOver AllComponents BB2"),
		"an upgrade may take it":  repoRolls.then("wants:B2 unready:repo > Rolling RepoServer BA2 running:A2"),
		"a rehearsal may take it": rehearsing.then("wants:B2 > Rehearsing Applications AA2"),
		"one on trial stays so":   buildWaits.then("wave > Rolling AllComponents AA2", "edit writing > Rolling AllComponents AA2 running:A1"),
	})
}

func TestWindowsAndCRDsHoldOnlyTheStart(t *testing.T) {
	play(t, map[string]story{
		"a window": {"closed wants:B1 > Waiting Window AA1", "-closed > Rolling RepoServer BA1", "closed > Rolling AllComponents BB1",
			"holdEdits wants:A1 > Rolling AllComponents AA1"},
		"an edit that waits stays one": {"closed wants:B1 > Waiting Window AA1 queued:false", "wants:B2 > Waiting Window AA2 origin:Edit"},
		"unless the operator adds an image": {"closed wants:B1 > Waiting Window AA1",
			"wants:B2 repoImage:own > Waiting Window AA2 origin:Operator"},
		"the annotation opens a window": waiting.then("closed wave > Waiting Window AA2 queued:true", "hand > Rolling RepoServer BA2"),
		"a CRD that would drop a field": waiting.then("crdLacks:hydrator wave > Waiting CRDs AA2 says:hydrator queued:true",
			"crdLacks: > Waiting Wave AA2 says:"),
		"a release by hand outlasts it": waiting.then("crdLacks:hydrator hand > Waiting CRDs AA2", "crdLacks: -hand > Rolling RepoServer BA2"),
		"it holds a reviewed version":   objected.then("crdLacks:hydrator hand > Waiting CRDs AA1"),
		"it holds no build":             buildWaits.then("crdLacks:hydrator wave > Rolling AllComponents AA2"),
		"and no handover": adopted.then("crdLacks:hydrator hand > HandingOver AllComponents BB1",
			"wants:C1 > HandingOver AllComponents CC1"),
	})
}

func TestRehearsals(t *testing.T) {
	play(t, map[string]story{
		"no objection":                    rehearsing.then("job late > Rehearsing Applications AA1", "jobEnds > Rolling RepoServer BA1"),
		"skipped by hand":                 rehearsing.then("> Rehearsing Applications AA1", "hand > Rolling RepoServer BA1"),
		"an objection":                    objected.then("wave > Waiting Rehearsal AA1 says:differs", "hand > Rolling RepoServer BA1"),
		"a Job that never starts":         rehearsing.then("late > Waiting Rehearsal AA1 says:time"),
		"a Job that never ends":           rehearsing.then("job hour > Waiting Rehearsal AA1"),
		"another image":                   objected.then("wants:C1 > Rehearsing Applications AA1"),
		"the old image":                   rehearsing.then("wants:A1 jobEnds > Complete Applied AA1"),
		"a held image":                    rehearsing.then("holdEdits wants:C1 jobEnds > Waiting Wave AA1"),
		"hidden Applications":             {"unlisted rehearse wants:B1 > Rehearsing Applications AA1"},
		"no Applications":                 {"rehearse wants:B1 > Rolling RepoServer BA1"},
		"no new image":                    buildWaits.then("apps rehearse wave > Rolling AllComponents AA2"),
		"a new build keeps the objection": objected.then("wants:B2 > Waiting Rehearsal AA2 origin:Operator"),
	})
}

func TestRolling(t *testing.T) {
	clean := story{"available wants:B1 > Rolling RepoServer BA1", "> Rolling AllComponents BB1"}
	play(t, map[string]story{
		"the repo server goes first": repoRolls.then("writing > Rolling RepoServer BA1", "unready:repo > Rolling RepoServer BA1",
			"ready:repo unready:controller > Rolling AllComponents BB1", "apps fails > Rolling AllComponents BB1",
			"-apps fine ready:controller > Complete Upgraded BB1 origin: saved:false"),
		"unless it was not serving": {"dead:repo wants:B1 > Rolling AllComponents BB1 watched:controller", "> Complete Upgraded BB1"},
		"or keeps its image":        {"pods: repoImage:A > Complete Installed AA1", "wants:B1 repoImage:A > Rolling AllComponents BB1"},
		"with nothing serving, one pod of Argo CD will do": {"dead:repo dead:controller redis wants:B1 > Rolling AllComponents BB1 saved:false",
			"late > Rolling AllComponents BB1", "apps ready:repo > Complete Applied BB1"},
		"a plan that could not be made moves nothing": allRoll.then("unplanned unready:repo late > Rolling AllComponents BB1"),
		"a pause gives the step its time again": repoRolls.then("paused > Rolling RepoServer BA1 deadline:false",
			"unready:repo late > Rolling RepoServer BA1", "-paused > Rolling RepoServer BA1", "late > RollingBack RepoServer AA1"),
		"so does a restart": repoRolls.then("unready:repo late restart > Rolling RepoServer BA1", "late > RollingBack RepoServer AA1"),
		"a write that never succeeds fails it": allRoll.then("writing buildHeld late > Rolling AllComponents BB1",
			"writing > RollingBack NotReady AA1 says:changes"),
		"a pod fails it whatever is held": allRoll.then("buildHeld unready:repo late > RollingBack NotReady AA1"),
		"an earlier error does not":       allRoll.then("frozen late > Rolling AllComponents BB1", "unsettled > Complete Upgraded BB1"),
		"a new error does":                clean.then("unsettled > Rolling AllComponents BB1", "frozen late > RollingBack NotReady AA1"),
		"also after a second image": clean.then("-available unready:repo wants:C1 > Rolling RepoServer CA1",
			"ready:repo unsettled > Rolling RepoServer CA1"),
		"a second image starts from the first if that runs": allRoll.then("wants:C1 > Rolling RepoServer CB1 watched:repo,controller"),
		"not if it does not":                          allRoll.then("dead:controller wants:C1 > Rolling RepoServer CA1 watched:repo,controller"),
		"nor if only the repo server has it":          repoRolls.then("wants:C1 > Rolling RepoServer CA1"),
		"nor if Applications have not proven it":      verifying.then("wants:C1 > Rolling RepoServer CA1"),
		"a second build does not start it afresh":     allRoll.then("wants:B2 buildHeld hand > Rolling AllComponents BB2 running:A1"),
		"nor skip a step":                             repoRolls.then("wants:B2 buildHeld hand > Rolling RepoServer BA2"),
		"a second image does":                         repoRolls.then("late wants:C1 > Rolling RepoServer CA1 began:0s"),
		"pods that have the image have not proven it": allRoll.then("pods:B unready:repo > Rolling AllComponents BB1 running:A1"),
		"a pause does not restart a soak":             {"> Complete Installed AA1", "paused late > Complete Installed AA1 since:1m0s"},
	})
}

func TestVerifying(t *testing.T) {
	play(t, map[string]story{
		"the sample is fine":           verifying.then("> Verifying Applications BB1", "fine > Complete Upgraded BB1"),
		"the controller is slow":       verifying.then("answered > Verifying Applications BB1", "late > Complete Upgraded BB1"),
		"the controller does nothing":  verifying.then("late > RollingBack Applications AA1 says:refreshes"),
		"the sample fails":             verifying.then("fails > RollingBack Applications AA1 says:fails"),
		"Applications cannot be seen":  verifying.then("fine noVerdict late > Verifying Applications BB1 deadline:false"),
		"one failure is not a verdict": verifying.then("harmed > Verifying Applications BB1"),
		"without rollbacks it stays, and may come right": verifying.then("-rollback fails late > Failed Applications BB1 since:1m0s",
			"late > Failed Applications BB1 deadline:false", "fine > Complete Upgraded BB1"),
	})
}

func TestGoingBack(t *testing.T) {
	play(t, map[string]story{
		"only the annotation tries again": rolledBack.then("wave > RolledBack NotReady AA1", "pods:B > RolledBack NotReady AA1",
			"hand > Rolling RepoServer BA1"),
		"not before it is back":     goingBack.then("hand > RollingBack NotReady AA1"),
		"another image is not held": rolledBack.then("wants:C1 > Rolling RepoServer CA1"),
		"the old image ends it":     rolledBack.then("wants:A1 > Complete Applied AA1"),
		"it has a timeout too":      goingBack.then("apps > RollingBack NotReady AA1", "late > RolledBack NotReady AA1"),
		"a failed image is not one to keep up with": waiting.then("wave > Rolling RepoServer BA2",
			"unready:repo late > RollingBack RepoServer AA2 reached:A"),
		"after the repo server alone, there is nothing to clear": repoRolls.then("apps unready:repo late > RollingBack RepoServer AA1",
			"ready:repo > RolledBack RepoServer AA1"),
		"Applications are cleared": clearing.then("> Clearing Applications AA1", "fine > RolledBack Applications AA1"),
		"until the timeout":        clearing.then("late > RolledBack Applications AA1"),
		"also when the old image is asked for": verifying.then("paused wants:A1 > Verifying Applications BB1",
			"-paused > RollingBack Applications AA1", "> Clearing Applications AA1", "fine > RolledBack Applications AA1",
			"> Complete Applied AA1"),
		"without rollbacks it stays": repoRolls.then("-rollback unready:repo late > Failed RepoServer BA1",
			"wants:C1 > Rolling RepoServer CA1"),
		"and is not the one to start from": allRoll.then("-rollback writing late > Failed NotReady BB1", "wants:C1 > Rolling RepoServer CA1"),
		"a new build does not try again":   rolledBack.then("wants:B2 > RolledBack NotReady AA2 origin:Operator"),
		"the build stays": bothRoll.then("unready:repo late buildHeld > RollingBack RepoServer AA2",
			"late buildHeld > RolledBack RepoServer AA2 running:A1"),
		"an edit back needs no wave":       bothRoll.then("holdEdits wants:A2 buildHeld > Rolling AllComponents AA2"),
		"nor does the old operator":        bothRoll.then("wants:A1 buildHeld > Rolling AllComponents AA1"),
		"clearing is not verifying":        goingBack.then("apps refreshes ready:controller > Clearing NotReady AA1", "> Clearing NotReady AA1"),
		"an earlier error does not end it": goingBack.then("ready:controller frozen late > RollingBack NotReady AA1"),
		"a build leaves nothing to clear": buildWaits.then("apps wave buildHeld > Rolling AllComponents AA2",
			"hand writing > Rolling AllComponents AA2"),
		"nor does an image that never served": {"dead:repo dead:controller apps wants:B1 > Rolling AllComponents BB1",
			"wants:A1 > Rolling AllComponents AA1"},
	})
}

func TestAFixWaitsUntilTheApplicationsAreCleared(t *testing.T) {
	play(t, map[string]story{
		"its release by hand is kept": verifying.then("harmed holdEdits wants:C1 > Verifying Applications BB1",
			"hand > RollingBack Applications AA1", "wave > Clearing Applications AA1", "-apps unlisted wave > Clearing Applications AA1",
			"late frozen > RolledBack Applications AA1 queued:true", "> Rolling RepoServer CA1"),
		"not if the controller never had the image": repoRolls.then("apps harmed wants:C1 > Rolling RepoServer CA1"),
		"nor without rollbacks":                     verifying.then("-rollback harmed wants:C1 > Rolling RepoServer CA1"),
		"nor without Applications":                  goingBack.then("wants:C1 > Rolling RepoServer CA1"),
		"a build is no fix":                         verifying.then("harmed wants:B2 buildHeld hand > Rolling AllComponents BB2"),
	})
}

func TestTakeoversAndHandovers(t *testing.T) {
	play(t, map[string]story{
		"a takeover's image waits for the annotation": takenOver.then("wants:C3 buildHeld wave > Waiting Release AA",
			"edit > Waiting Release AA3", "hand > Rolling RepoServer CA3"),
		"or for an edit of the version": takenOver.then("wants:C2 edit > Rolling RepoServer CA2"),
		"no edit takes rights in doubt": takenOver.then("scopeInDoubt wants:C2 edit > Waiting Release AA"),
		"which is about takeovers only": buildWaits.then("scopeInDoubt edit > Waiting Wave AA2"),
		"one that changes nothing ends": {"lose upstream wants:A2 buildHeld > Waiting Release AA saved:true", "-held > Complete Applied AA2"},
		"an adoption waits for the annotation": adopted.then("wave edit -held > Waiting Release -", "pods:C wants:C1 > Waiting Release -",
			"hand > HandingOver AllComponents CC1"),
		"a handover ends when the other Argo CD has gone": handingOver.then("hour > HandingOver AllComponents BB1",
			"handedOver > Complete Applied BB1"),
		"which ends no upgrade":                     allRoll.then("handedOver unready:repo > Rolling AllComponents BB1"),
		"it follows the spec":                       handingOver.then("holdEdits -hand wants:C1 > HandingOver AllComponents CC1"),
		"and, by hand, the operator too":            handingOver.then("wants:C2 > HandingOver AllComponents CC2"),
		"one with a workload to write does not end": takenOver.then("-held writing > Waiting Release AA2"),
	})
}
