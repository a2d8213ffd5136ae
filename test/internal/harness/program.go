package harness

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"sync"

	"github.com/argolog/argolog/test/internal/cluster"
)

// Program runs steps outside go test, as the demo and the benchmark do. They get a control plane of their own, with the
// binary's CRDs but no controllers, and no Namespace. As in a test, a failure ends its goroutine. It also ends Context.
func Program(ctx context.Context, binary string, options cluster.Options, steps func(*Test)) error {
	c, err := cluster.Start(ctx, options)
	if err != nil {
		return err
	}
	defer c.Stop()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	h := &Test{Cluster: c, Binary: binary, Context: ctx, t: program(fail), timeout: Timeout}
	var running sync.WaitGroup
	running.Go(func() {
		h.Must(installCRDs(ctx, c, binary))
		h.Operator = h.NewOperator()
		steps(h)
	})
	running.Wait()
	return context.Cause(ctx)
}

// reporter is what a Test needs of testing.T.
type reporter interface {
	Helper()
	Fatal(args ...any)
	Logf(format string, args ...any)
	Failed() bool
	Cleanup(func())
}

// program is the reporter of a Program. It needs no clean-up, as all its processes end with the control plane.
type program context.CancelCauseFunc

func (program) Helper()        {}
func (program) Cleanup(func()) {}
func (program) Failed() bool   { return false }

func (program) Logf(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }

func (fail program) Fatal(args ...any) {
	fail(errors.New(fmt.Sprint(args...)))
	runtime.Goexit()
}
