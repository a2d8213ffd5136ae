package argocd

import "fmt"

// lastMinorOfMajor2 is the version that 3.0 followed.
const lastMinorOfMajor2 = 14

// Move is a change from one version to another.
type Move struct {
	From Version `json:"from"`
	To   Version `json:"to"`
	// Downgrade means that To is the older one.
	Downgrade bool `json:"downgrade,omitempty"`
	// Skipped names the minor versions between the two.
	Skipped []string `json:"skipped,omitempty"`
	// Notes are the addresses of Argo CD's upgrade notes for each step between the two, oldest first.
	Notes []string `json:"notes,omitempty"`
}

// NewMove describes a change between two known versions.
func NewMove(from, to Version) Move {
	move := Move{From: from, To: to}
	olderPatch := from.CompareMinor(to) == 0 && to.Patch >= 0 && to.Patch < from.Patch
	move.Downgrade = to.CompareMinor(from) < 0 || olderPatch
	older, newer := from, to
	if move.Downgrade {
		older, newer = to, from
	}
	// Only the notes from 2.0 to the newest supported version are known to exist.
	minors := Minors()
	for step := (Version{Major: 2}); step.CompareMinor(newer) < 0 && step.CompareMinor(minors[len(minors)-1]) <= 0; step = step.nextMinor() {
		if step.CompareMinor(older) > 0 {
			move.Skipped = append(move.Skipped, step.MinorName())
		}
		if step.CompareMinor(older) >= 0 && step.CompareMinor(minors[len(minors)-1]) < 0 {
			move.Notes = append(move.Notes, upgradeNotes(step))
		}
	}
	return move
}

func (v Version) nextMinor() Version {
	if v.Major == 2 && v.Minor >= lastMinorOfMajor2 {
		return Version{Major: 3}
	}
	return Version{Major: v.Major, Minor: v.Minor + 1}
}

// upgradeNotes links to the latest documentation, which has the notes of unreleased versions too.
func upgradeNotes(from Version) string {
	return fmt.Sprintf("https://argo-cd.readthedocs.io/en/latest/operator-manual/upgrading/%s-%s/",
		from.MinorName(), from.nextMinor().MinorName())
}
