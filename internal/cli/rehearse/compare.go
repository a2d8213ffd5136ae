package rehearse

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/argolog/argolog/internal/secret/application"
)

// Outcome is how an Application fared.
type Outcome string

// The outcomes. One that Fails does so only with the new version, and one that is Uncompared already with the old.
const (
	Same       Outcome = "same"
	Differs    Outcome = "differs"
	Fails      Outcome = "fails"
	Uncompared Outcome = "uncompared"
)

// mostRounds is how often both versions render an Application. A difference or a failure counts only if it shows each time.
const mostRounds = 3

// Application is the result for one Application.
type Application struct {
	Namespace string       `json:"namespace"`
	Name      string       `json:"name"`
	Outcome   Outcome      `json:"outcome"`
	Error     string       `json:"error,omitempty"`
	Objects   []Difference `json:"objects,omitempty"`
	// Varies means that parts of it differ from one rendering to the next, and were left out.
	Varies bool `json:"varies,omitempty"`
	// HasSecrets means that it holds Secrets, whose values were not compared.
	HasSecrets bool `json:"hasSecrets,omitempty"`

	automated bool
	// group is its repository and tool.
	group string
}

func (app *Application) compare(ctx context.Context, servers pair[*server], unmasked bool) {
	app.Outcome = Uncompared
	query, err := servers.old.describe(ctx, app)
	if err != nil {
		app.Error = application.Clean(err.Error())
		return
	}
	var rounds []pair[rendering]
	for round := 0; round < mostRounds && app.Outcome != Same && ctx.Err() == nil; round++ {
		if round > 0 {
			time.Sleep(cacheLife + cacheLife/10)
		}
		var manifests pair[[]string]
		var errs pair[error]
		var both sync.WaitGroup
		both.Go(func() { manifests.new, errs.new = servers.new.render(ctx, app, query) })
		manifests.old, errs.old = servers.old.render(ctx, app, query)
		both.Wait()
		switch {
		case errs.old == nil && errs.new == nil:
			rounds = append(rounds, pair[rendering]{parse(manifests.old), parse(manifests.new)})
			app.judge(rounds, unmasked)
		case len(rounds) > 0:
		case errs.old == nil:
			app.Outcome, app.Error = Fails, application.Clean(errs.new.Error())
		case app.Outcome == Uncompared:
			app.Error = application.Clean(errs.old.Error())
		}
	}
}

func (app *Application) judge(rounds []pair[rendering], unmasked bool) {
	app.Outcome, app.Error = Same, ""
	app.HasSecrets = slices.ContainsFunc(rounds[0].new, func(o object) bool { return o.kind == "Secret" })
	if app.Objects, app.Varies = differences(rounds, unmasked); len(app.Objects) > 0 {
		app.Outcome = Differs
	}
}
