package preview

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/argolog/argolog/internal/kinds"
)

// policyRights reads the change to Argo CD's own RBAC, line by line. It does not
// evaluate the policy, so it errs towards finding a grant.
func policyRights(actions []Action) (rights []Right) {
	i := slices.IndexFunc(actions, func(a Action) bool {
		return a.Ref.Kind == kinds.ConfigMap && a.Ref.Name == "argocd-rbac-cm" && !a.Unverified
	})
	if i < 0 {
		return nil
	}
	before, after := policyLines(actions[i].before), policyLines(actions[i].after)
	rules := map[bool][]string{}
	for _, line := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(before, after)))) {
		added, denies := slices.Contains(after, line), strings.HasSuffix(line, ", deny")
		if added == slices.Contains(before, line) {
			continue
		}
		if denies && !added {
			line = "no longer " + line
		}
		rules[added != denies] = append(rules[added != denies], line)
	}
	for _, granted := range []bool{true, false} {
		if len(rules[granted]) > 0 {
			rights = append(rights, Right{Granted: granted, Subject: "Argo CD's users", Namespace: actions[i].Ref.Namespace, Rules: rules[granted]})
		}
	}
	return rights
}

// policyLines gives the rules of argocd-rbac-cm, evenly spaced and without comments.
func policyLines(document []byte) (lines []string) {
	data := decode[corev1.ConfigMap](document).Data
	if role := data["policy.default"]; role != "" {
		lines = append(lines, role+" by default")
	}
	for line := range strings.Lines(data["policy.csv"]) {
		words := strings.Split(line, ",")
		for i := range words {
			words[i] = strings.TrimSpace(words[i])
		}
		if words[0] != "" && words[0][0] != '#' {
			lines = append(lines, strings.Join(words, ", "))
		}
	}
	return lines
}
