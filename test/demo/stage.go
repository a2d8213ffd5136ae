package main

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/argolog/argolog/test/internal/cluster"
)

const (
	patience = 2 * time.Minute
	// mostLines of each output keep the story within two screens.
	mostLines = 10
)

// stage is the cluster and the operator that the story is told on.
type stage struct {
	ctx      context.Context
	cluster  *cluster.Cluster
	client   *cluster.Client
	binary   string
	operator *cluster.Operator
}

func (s *stage) startOperator() error {
	user, err := s.cluster.User("argolog", cluster.Masters)
	if err != nil {
		return err
	}
	if s.operator, err = s.cluster.Operator(user, s.binary, "run"); err != nil {
		return err
	}
	return steps(
		func() error {
			return s.cluster.Run(s.ctx, "", s.operator.Environment(), s.binary, "crds", "install").Err()
		},
		func() error { return s.cluster.StartControllers(s.ctx) },
		s.operator.Start,
		func() error { return s.operator.WaitReady(s.ctx) },
	)
}

// steps stops at the first error.
func steps(list ...func() error) error {
	for _, step := range list {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func say(text string) func() error {
	return func() error {
		_, err := fmt.Printf("\n%s\n", text)
		return err
	}
}

// show runs a command line of argolog's, and prints it with its output.
func (s *stage) show(args string) func() error {
	return func() error {
		result := s.cluster.Run(s.ctx, "", s.operator.Environment(), append([]string{s.binary}, strings.Fields(args)...)...)
		if err := result.Err(); err != nil {
			return fmt.Errorf("argolog %s: %w", args, err)
		}
		fmt.Printf("\n    $ argolog %s\n", args)
		lines := slices.Collect(strings.Lines(result.Stdout))
		if len(lines) > mostLines {
			lines = append(lines[:mostLines:mostLines], fmt.Sprintf("(and %d more lines)\n", len(lines)-mostLines))
		}
		fmt.Print("    ", strings.Join(lines, "    "))
		return nil
	}
}

func (s *stage) apply(manifest string) func() error {
	return func() error { return s.client.Apply(s.ctx, manifest) }
}

// await waits until check accepts an object, and then until the instance is Ready and the operator at rest.
func (s *stage) await(ref string, check func(cluster.Object) error) func() error {
	until := func(ref string, check func(cluster.Object) error) func() error {
		return func() error {
			return s.operator.Until(s.ctx, patience, func() error {
				object, err := s.client.Get(s.ctx, ref)
				if err != nil {
					return err
				}
				return check(object)
			})
		}
	}
	quiet := func() error { return s.operator.User.Quiet(s.ctx, time.Second, patience) }
	return func() error { return steps(until(ref, check), quiet, until(instance, cluster.Object.Ready)) }
}

// has accepts an object in which a JSONPath template gives want.
func has(template, want string) func(cluster.Object) error {
	return func(object cluster.Object) error {
		if got := object.Field(template); got != want {
			return fmt.Errorf("%s of %s is %q, not %q", template, object.GetName(), got, want)
		}
		return nil
	}
}
