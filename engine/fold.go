package engine

import (
	"fmt"

	"github.com/argolog/argolog/planners"
	"github.com/argolog/argolog/store/record"
)

// foldEntry is how both the operator and a replay fold. It turns a panic into an error,
// so that one bad object stops neither the other instances nor the replay of their plans.
func foldEntry(state *planners.State, entry record.Entry) (units []record.Unit, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			err = fmt.Errorf("%v", failure)
		}
	}()
	return state.Fold(entry), nil
}
