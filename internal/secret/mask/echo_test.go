package mask_test

import (
	"slices"
	"testing"

	"github.com/argolog/argolog/internal/secret/mask"
)

func TestWhatStandsForAValueIsNotHiddenAgain(t *testing.T) {
	values := slices.Repeat([]string{"hidden", "hidden", "((((((", "))))))"}, 20)
	if got := mask.WithoutEchoes(`unknown field "hidden"`, values); got != `unknown field "(hidden)"` {
		t.Errorf("%.100s", got)
	}
}
