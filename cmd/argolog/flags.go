package main

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/argolog/argolog/internal/history"
	"github.com/argolog/argolog/internal/text/show"
)

// must is for cobra's calls that fail only if a flag does not exist.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func streamsOf(command *cobra.Command) show.Streams {
	return show.Streams{In: command.InOrStdin(), Out: command.OutOrStdout(), Err: command.ErrOrStderr()}
}

// valueFlag is a flag that checks its text as it is parsed.
type valueFlag struct {
	kind, initial string
	set           func(text string) error
}

func (f valueFlag) String() string        { return f.initial }
func (f valueFlag) Type() string          { return f.kind }
func (f valueFlag) Set(text string) error { return f.set(text) }

// outputFlag adds -o. The first of the formats is the default.
func outputFlag(command *cobra.Command, format *string, formats ...string) {
	*format = formats[0]
	usage := "one of " + strings.Join(formats, ", ")
	command.Flags().VarP(valueFlag{"format", *format, func(text string) error {
		if *format = text; !slices.Contains(formats, text) {
			return errors.New("choose " + usage)
		}
		return nil
	}}, "output", "o", usage)
	completeWith(command, "output", formats)
}

func limitFlag(command *cobra.Command, limit int, usage string) *int {
	command.Flags().Var(valueFlag{"count", strconv.Itoa(limit), func(text string) (err error) {
		if limit, err = strconv.Atoi(text); err != nil || limit < 1 {
			return errors.New("give a number from 1 up")
		}
		return nil
	}}, "limit", usage)
	return &limit
}

// listFlag takes values that are separated by commas, and add up if the flag is repeated.
func listFlag(values *history.Choice) valueFlag {
	return valueFlag{kind: "list", set: func(text string) error {
		if text == "" {
			return nil
		}
		for value := range strings.SplitSeq(text, ",") {
			if value = strings.TrimSpace(value); value == "" {
				return errors.New("a value is missing beside a comma")
			} else if !slices.Contains(*values, value) {
				*values = append(*values, value)
			}
		}
		return nil
	}}
}
