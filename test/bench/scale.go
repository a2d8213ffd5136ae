package main

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/prometheus/procfs"

	"github.com/argolog/argolog/test/internal/cluster"
)

const (
	// probed is how many instances are tampered with in turn, one each second. Sooner again would count as a fight.
	probed = 15
	// repeats is how often the quick steps are timed on the large fleet, which takes too long to install again.
	repeats = 3
	// waveSize is more than the default, as it would be for a large fleet.
	waveSize = 50
)

// installation is what an install of a fleet took.
type installation struct {
	took    time.Duration
	peakMiB float64
}

// probing notes how long drift takes to be repaired, from when ready is true until act returns.
func (r *run) probing(name string, ready func() bool, act func()) {
	var delays []float64
	var prober sync.WaitGroup
	probing, stop := context.WithCancel(r.Context)
	defer stop()
	prober.Go(func() {
		for i := 0; ; {
			select {
			case <-probing.Done():
				return
			case <-time.After(time.Second):
			}
			if i > 0 || ready() {
				delays = append(delays, r.tamper(team(i%probed)))
				i++
			}
		}
	})
	act()
	stop()
	if prober.Wait(); len(delays) > 0 {
		r.note(name+".drift.repairs", float64(len(delays)))
		r.note(name+".drift.median_ms", median(delays))
		r.note(name+".drift.worst_ms", slices.Max(delays))
	}
}

// probedRun reports whether the instances that are tampered with run an image.
func (r *run) probedRun(suffix string) bool {
	for i := range probed {
		if name := r.workloads.get("deployment/" + team(i) + "/argocd-server").name; name == "" || !strings.HasSuffix(name, suffix) {
			return false
		}
	}
	return true
}

func (r *run) installProbed(name string, n int) (result installation) {
	r.addInstances(max(n, probed))
	r.followWorkloads(append(slices.Clone(r.fleet[:probed]), r.last())...)
	r.Operator.Command = append(r.Operator.Command, "--leader-elect",
		"--leader-election-namespace=default", "--max-upgrading="+strconv.Itoa(waveSize))
	result.took = r.timeInstall(name, func() { r.probing(name, func() bool { return r.probedRun("") }, r.startAndInstall) })
	result.peakMiB = r.usage().peakMiB
	return result
}

func (r *run) largeFleet(small installation) {
	large := r.installProbed("scale.large", r.Large)
	r.note("scale.time_each.times", large.took.Seconds()/float64(r.Large)/(small.took.Seconds()/float64(r.Instances)))
	r.note("scale.mib_each", (large.peakMiB-small.peakMiB)/float64(r.Large-r.Instances))
	for range repeats {
		r.restartLarge()
	}
	r.upgradeInWaves()
	for range repeats {
		r.questions()
	}
	r.surveys()
	for range repeats {
		r.failOver()
	}
}

// last is the instance that a check in the order of names would come to last.
func (r *run) last() string { return r.fleet[len(r.fleet)-1] }

// startAgain gives the time until the operator has listed the cluster.
func (r *run) startAgain() time.Duration {
	start := time.Now()
	r.Must(r.Operator.Start())
	for r.Operator.Alive() && (r.Operator.Probe(r.Context, "/readyz") != nil || r.Metric("argolog_leader") != 1) {
		r.sleep(250 * time.Millisecond)
	}
	return time.Since(start)
}

func (r *run) restartLarge() {
	r.Operator.Stop()
	r.phase("scale.restart", func() {
		start, awaitRepair := time.Now(), r.damage(r.last())
		r.note("scale.restart.ready_seconds", r.startAgain().Seconds())
		r.note("scale.restart.repair_seconds", awaitRepair().Seconds())
		r.probing("scale.restart", func() bool { return true }, func() {
			for r.Metric("argolog_queue_depth", `queue="units"`) > 0 {
				r.sleep(time.Second)
			}
			r.note("scale.restart.checked_seconds", time.Since(start).Seconds())
		})
	})
	r.note("scale.restart.peak_mib", r.usage().peakMiB)
	files, err := filepath.Glob(filepath.Join(r.Operator.DataDir, "*.open*.db"))
	r.Must(err)
	for _, file := range files {
		info, err := os.Stat(file)
		r.Must(err)
		r.note("scale.snapshot_mib", float64(info.Size())/mib)
	}
}

// upgradeInWaves starts the operator with another default image. Drift is held with the upgrade, so only the first wave is probed.
func (r *run) upgradeInWaves() {
	r.Operator.Stop()
	r.Operator.Env = append(r.Operator.Env, "ARGOCD_IMAGE=quay.io/argoproj/argocd:"+version)
	before, start := len(r.Requests()), time.Now()
	rollouts := func() []cluster.Request {
		writes := ofWorkloads(cluster.Writes(r.Requests()[before:]))
		return slices.DeleteFunc(writes, func(request cluster.Request) bool { return request.Namespace < team(probed) })
	}
	r.phase("scale.waves", func() {
		r.startAgain()
		r.probing("scale.waves", func() bool { return r.probedRun(":" + version) }, func() {
			r.until("the waves", func() bool { return len(rollouts()) >= argoWorkloadsEach*(len(r.fleet)-probed) })
		})
	})
	if all := rollouts(); len(all) > 0 {
		r.note("scale.waves.seconds", all[len(all)-1].Time.Sub(start).Seconds())
	}
	r.note("scale.waves.peak_mib", r.usage().peakMiB)
	r.note("scale.log_mib", r.logBytes()/mib)
}

// failOver kills the leader beside a standby, and times the repair of a change that is made at that moment.
func (r *run) failOver() {
	leader := r.Operator
	r.Operator = r.NewOperator()
	r.Operator.Command = leader.Command
	r.Must(r.Operator.Start())
	r.Must(r.Operator.WaitReady(r.Context))
	r.rest()
	leader.Kill()
	r.note("scale.failover.seconds", r.damage(r.last())().Seconds())
	r.rest()
}

func (r *run) questions() {
	r.command("scale.why", "why", "deployment/argocd-server", "--namespace", team(0))
	r.command("scale.status_one", "status", "--namespace", team(0))
	r.command("scale.status_all", "status", "--all-namespaces")
	r.command("scale.plan_one", "plan", "--cluster", "--namespace", team(0))
}

func (r *run) surveys() {
	r.command("scale.plan_all", "plan", "--cluster")
	output, took := r.command("scale.verify", "replay", "--verify", "--output=json")
	var verified struct{ Events int }
	r.Must(json.NewDecoder(strings.NewReader(output)).Decode(&verified))
	r.note("scale.verify.events_a_second", float64(verified.Events)/took.Seconds())
}

// command notes the time and the peak memory of one of argolog's commands, and gives its output.
func (r *run) command(name string, args ...string) (string, time.Duration) {
	start, peak := time.Now(), uint64(0)
	process, err := r.Cluster.Spawn(filepath.Join(r.Cluster.Dir, name+".out"),
		r.Operator.Environment(), append([]string{r.binary}, args...)...)
	r.Must(err)
	proc, err := procfs.NewProc(process.PID())
	for err == nil && process.Alive() {
		if status, err := proc.NewStatus(); err == nil { // else it has just ended
			peak = max(peak, status.VmHWM)
		}
		r.sleep(10 * time.Millisecond)
	}
	took := time.Since(start)
	r.Must(cluster.Result{Code: process.Wait(), Stdout: process.Tail(5)}.Err())
	r.note(name+".seconds", took.Seconds())
	r.note(name+".peak_mib", float64(peak)/mib)
	output := process.Log()
	return output[max(strings.Index(output, "{"), 0):], took
}
