package allowance

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestADebtIsMadeUpWithTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a := New(100, 10)
		expect := func(debt, whole time.Duration) {
			t.Helper()
			if a.Until(0) != debt || a.Until(1) != whole {
				t.Errorf("the debt lasts %s and all is back in %s, want %s and %s", a.Until(0), a.Until(1), debt, whole)
			}
		}
		expect(0, 0)
		a.Spend(60)
		expect(0, 6*time.Second)
		a.Spend(1000) // counts as 100
		expect(6*time.Second, 16*time.Second)
		time.Sleep(6 * time.Second)
		expect(0, 10*time.Second)
	})
}
