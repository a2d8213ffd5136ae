package actuators

import (
	"cmp"
	"context"
	"time"

	"github.com/argolog/argolog/internal/object/kinds"
	"github.com/argolog/argolog/internal/object/merge"
	"github.com/argolog/argolog/internal/object/quickjson"
	"github.com/argolog/argolog/internal/secret/recipes"
	"github.com/argolog/argolog/store/record"
)

// runRecipes gives an object the values that the plan only describes.
func (w *write) runRecipes(ctx context.Context, obj kinds.Object, list []record.Recipe) error {
	w.values = merge.Values(obj)
	maker := recipes.Maker{
		Object: obj, Values: w.values, Now: time.Now().UTC(),
		ReadSecret: func(name string) (map[string]string, error) {
			return w.secret(ctx, record.Ref{Kind: kinds.Secret, Namespace: w.Ref.Namespace, Name: name})
		},
		AccountToken: func(account string, lifetime time.Duration) (string, time.Time, error) {
			status, err := w.Client.Token(ctx, w.Ref.Namespace, account, int64(lifetime.Seconds()))
			return status.Token, status.ExpirationTimestamp.Time, err
		},
	}
	return w.Make(&maker, list)
}

// settlePendingTriggers gives a new workload the hash of the Redis password that an earlier stage made, which saves a second write.
func (w *write) settlePendingTriggers() {
	action := *w.Action // the plan stays as it was logged
	action.Desired = merge.SettlePending(w.Desired, func(source record.Ref) string {
		stored, _ := w.written.Load(source)
		if secret, ok := stored.(*record.Object); ok {
			return cmp.Or(quickjson.Read[record.Secret](secret.Status).RedisLogin, &record.RedisLogin{}).Hash
		}
		return "" // a later plan records the hash
	})
	w.Action = &action
}

// secret gives a Secret's values as the run last read or wrote them.
func (w *write) secret(ctx context.Context, ref record.Ref) (map[string]string, error) {
	if known, ok := w.secrets.Load(ref); ok {
		values, _ := known.(map[string]string)
		return values, nil
	}
	obj, err := w.Client.Get(ctx, ref)
	if err != nil {
		return nil, err
	}
	values := merge.Values(obj)
	w.secrets.LoadOrStore(ref, values)
	return values, nil
}
