package mask

import (
	"bytes"
	"testing"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/store/record"
)

func TestEveryPartOfAnEntryIsMasked(t *testing.T) {
	const leak = "password=CANARY"
	ref := record.Ref{Kind: kinds.ConfigMap, Name: "a"}
	body := func() record.Body { return record.NewBody([]byte(`{"data":{"a":"` + leak + `"}}`)) }
	defaults := record.Rules{Defaults: map[string]string{"a": leak}}
	seeded := record.Rules{Entries: []record.SeedEntry{{Key: "git.example", Value: "-----BEGIN PRIVATE KEY-----\nCANARY"}}}
	for name, entry := range map[string]record.Entry{
		"an error":            {Event: &record.Event{Error: leak}},
		"a manifest":          {Event: &record.Event{Ref: ref, Object: &record.Object{Body: body()}}},
		"a status":            {Event: &record.Event{Ref: ref, Object: &record.Object{Status: []byte(`{"message":"` + leak + `"}`)}}},
		"the settings":        {Event: &record.Event{Settings: &record.Settings{Env: map[string]string{"HTTP_PROXY": "http://me:CANARY@proxy"}}}},
		"a failed write":      {Event: &record.Event{Outcome: &record.Outcome{Results: []record.Result{{Error: leak}}}}},
		"an action":           {Plan: &record.Plan{Actions: []record.Action{{Ref: ref, Desired: &record.Desired{Body: body()}}}}},
		"a held action":       {Plan: &record.Plan{Held: []record.Action{{Ref: ref, Desired: &record.Desired{Body: body()}}}}},
		"an action's default": {Plan: &record.Plan{Actions: []record.Action{{Ref: ref, Desired: &record.Desired{Rules: defaults}}}}},
		"a seeded entry":      {Plan: &record.Plan{Actions: []record.Action{{Ref: ref, Desired: &record.Desired{Rules: seeded}}}}},
		"a problem":           {Plan: &record.Plan{Problems: []record.Problem{{Message: leak}}}},
	} {
		masker := NewEntries(New())
		masker.Mask(entry)
		shown := quickjson.Marshal(entry)
		for _, body := range entry.Bodies() {
			shown = append(shown, body.JSON()...)
		}
		if bytes.Contains(shown, []byte("CANARY")) || !Masked(shown) || !masker.Changed() {
			t.Errorf("%s: changed is %v, and the entry is %s", name, masker.Changed(), shown)
		}
	}
}
