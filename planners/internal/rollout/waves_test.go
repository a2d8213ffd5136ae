package rollout_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/argolog/argolog/planners/api"
	"github.com/argolog/argolog/planners/internal/rollout"
	"github.com/argolog/argolog/store/record"
)

// member reads a description such as "waits:B order:1". Each runs A under revision 1 unless it says otherwise.
func member(name, description string) rollout.Member {
	m := rollout.Member{Ref: record.Ref{Namespace: name}, Healthy: true}
	m.Running, m.Since = target("A", "1"), metav1.NewTime(epoch.Add(-time.Hour))
	for word := range strings.FieldsSeq(description) {
		key, value, _ := strings.Cut(word, ":")
		switch image := target(value, "1"); key {
		case "waits":
			m.Phase, m.Reason, m.Origin, m.Wanted = api.PhaseWaiting, api.ForWave, api.Operator, image
		case "rolls":
			m.Phase, m.Trying, m.Wanted, m.Watched = api.PhaseRolling, image, image, []string{"repo"}
		case "back":
			m.Phase, m.Trying, m.Wanted = api.PhaseRolledBack, image, image
		case "rehearses":
			m.Phase, m.Trying, m.Wanted = api.PhaseRehearsing, image, image
		case "clears":
			m.Phase, m.Trying, m.Wanted = api.PhaseClearing, image, image
		case "wants":
			m.Origin, m.Wanted = api.Operator, image
		case "done":
			m.Phase, m.Reason, m.Running, m.Wanted = api.PhaseComplete, api.Upgraded, image, image
		case "build":
			m.Running.Revision = "0"
		case "order":
			m.Order = int32(value[0] - '0')
		case "for":
			m.Reason = api.RolloutReason(value)
		case "just":
			m.Since = metav1.NewTime(epoch)
		case "unguarded":
			m.Watched = nil
		case "unplanned":
			m.Wanted.Revision = "0"
		case "sick":
			m.Healthy = false
		default:
			*map[string]*bool{"paused": &m.Paused, "skipped": &m.Skipped, "released": &m.InWave, "gone": &m.Gone}[key] = true
		}
	}
	return m
}

func TestWaves(t *testing.T) {
	for name, c := range map[string]struct{ fleet, want string }{
		"a version's first wave is one":         {"waits:B, waits:B", "a goes, b wave a"},
		"a build's first wave is full":          {"waits:A build, waits:A build, waits:A build", "a goes, b goes, c wave b"},
		"a healthy one goes first":              {"waits:B sick, waits:B", "b goes, a wave b"},
		"then comes the soak":                   {"done:B just, waits:B", "b soak"},
		"then full waves":                       {"done:B, waits:B, waits:B, waits:B", "b goes, c goes, d wave c"},
		"a release counts before its record":    {"waits:B released, waits:B", "b wave a"},
		"a wave ends before the next":           {"done:B, rolls:B, waits:B", "c wave b"},
		"a failure stops its version alone":     {"back:B, waits:B, waits:C", "b failure a, c goes"},
		"a fix keeps its order after a failure": {"back:B wants:C, waits:C order:1", "a goes, b order a"},
		"and has not failed while it waits":     {"clears:B wants:C released, waits:C", "b wave a"},
		"a failure can be skipped":              {"back:B skipped, waits:B", "b goes"},
		"a first instance must stay healthy":    {"done:B sick, waits:B", "b unhealthy a"},
		"a paused one gives up its place":       {"rolls:B paused, waits:B paused, waits:B order:1", "c goes"},
		"one with nothing to lose is no bar":    {"rolls:B unguarded, waits:B", "b goes"},
		"lower orders go first":                 {"done:B, waits:B order:2, waits:B order:1", "c goes, b order c"},
		"with a soak between them":              {"done:B, done:B order:1 just, waits:B order:2", "c soak"},
		"and must stay healthy":                 {"done:B, done:B order:1 sick, waits:B order:2", "c unhealthy b"},
		"a window bars only higher orders":      {"waits:B for:Window, waits:B, waits:B order:1", "a window, b goes, c order a"},
		"one that waits for a person does not":  {"waits:B for:Release, waits:B order:1", "b goes"},
		"one without a record bars all":         {", waits:B", "b unplanned a"},
		"unless it is left out":                 {"paused, skipped, gone, waits:B unplanned skipped, waits:B", "e goes"},
		"a deleted one is not released":         {"waits:B gone", ""},
		"a paused release takes no place":       {"waits:B released paused, waits:B", "b goes"},
		"a release counts before its wait":      {"done:A wants:B released, waits:B", "b wave a"},
		"a rehearsal takes a place":             {"rehearses:B, waits:B", "b wave a"},
		"the first of a wave is named":          {"rolls:B, rolls:B, waits:B", "c wave a"},
		"a failure is named before a wave":      {"rolls:B, back:B, back:B, rolls:B, waits:B", "e failure b"},
		"an install proves nothing":             {"done:B for:Installed, waits:B, waits:B", "b goes, c wave b"},
		"nor does another version":              {"done:C, waits:B, waits:B", "b goes, c wave b"},
		"nor one that is paused or deleted":     {"done:B paused, done:B gone, waits:B, waits:B", "c goes, d wave c"},
		"one healthy proof is enough":           {"done:B, done:B sick, waits:B", "c goes"},
		"the soak is from the first proof":      {"done:B just, done:B, waits:B", "c goes"},
		"a build has no soak":                   {"done:A just, waits:A build", "b goes"},
		"but for a lower order":                 {"done:A just, waits:A build order:1", "b soak"},
		"one on an old build has none":          {"done:A just build, waits:A build order:1", "b goes"},
		"a skipped one goes last":               {"waits:B skipped, waits:B", "b goes, a wave b"},
		"and bars no higher order":              {"done:B, waits:B skipped, waits:B order:1", "b goes, c goes"},
		"one that has begun ignores the order":  {"waits:B for:Window, rolls:C wants:B order:1", "a window, b goes"},
	} {
		fleet := rollout.Fleet{Revision: "1", Size: 2, Soak: time.Minute, Now: epoch}
		for i, description := range strings.Split(c.fleet, ",") {
			fleet.Members = append(fleet.Members, new(member(string(rune('a'+i)), description)))
		}
		var got []string
		for _, turn := range rollout.Waves(fleet) {
			other := cmp.Or(turn.For, &rollout.Member{}).Ref.Namespace
			got = append(got, strings.TrimSpace(fmt.Sprint(turn.Ref.Namespace, " ", cmp.Or(turn.Wait, "goes"), " ", other)))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestWavesOfNoneLeaveAllToTheirUsers(t *testing.T) {
	turns := rollout.Waves(rollout.Fleet{Revision: "1", Members: []*rollout.Member{new(member("a", "waits:B"))}})
	if len(turns) != 1 || turns[0].Wait != rollout.ByHand {
		t.Errorf("%+v", turns)
	}
}
