package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"puzzler/internal/safefile"
)

// checkUsage makes wrong arguments a usage error throughout a tree of
// commands. One that only groups others shows its help when given none.
func checkUsage(cmd *cobra.Command) {
	switch check := cmd.Args; {
	case !cmd.Runnable():
		cmd.Args = unknownCommand
		cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	case check != nil:
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			if check(cmd, args) == nil {
				return nil
			}
			if last := len(args) - 1; last >= 0 && acceptsFewer(cmd, check, args) {
				return usagef("did not expect %q; use: %s", args[last], cmd.UseLine())
			}
			return usagef("an argument is missing; use: %s", cmd.UseLine())
		}
	}
	for _, sub := range cmd.Commands() {
		checkUsage(sub)
	}
}

func acceptsFewer(cmd *cobra.Command, check cobra.PositionalArgs, args []string) bool {
	for n := range args {
		if check(cmd, args[:n]) == nil {
			return true
		}
	}
	return false
}

// unknownCommand rejects any argument as a mistaken subcommand, and guesses what was meant.
func unknownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	word := args[0]
	cmd.SuggestionsMinimumDistance = 2
	var guesses []string
	for _, sub := range cmd.Commands() {
		if sub.Name() == "solve" && safefile.Exists(word) {
			guesses = []string{"solve " + word}
		}
		for _, deeper := range sub.Commands() {
			if deeper.Name() == word && !deeper.Hidden {
				guesses = append(guesses, sub.Name()+" "+word)
			}
		}
	}
	if len(guesses) == 0 {
		guesses = cmd.SuggestionsFor(word)
	}
	if len(guesses) == 0 {
		return usagef("unknown command %q", word)
	}
	for i, guess := range guesses {
		guesses[i] = strconv.Quote(guess)
	}
	return usagef("unknown command %q; did you mean %s?", word, strings.Join(guesses, " or "))
}

// wrongFlag says what a flag takes, where the parser would name one of its own functions.
func wrongFlag(_ *cobra.Command, err error) error {
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	number, numeric := errors.AsType[*strconv.NumError](err)
	if !ok || !numeric {
		return usageError{err}
	}
	takes := map[string]string{
		"ParseBool": "no value", "ParseFloat": "a number, such as 0.5", "ParseUint": "a whole number from 0 up",
	}[number.Func]
	switch {
	case errors.Is(err, strconv.ErrRange):
		takes = "a smaller number"
	case takes == "":
		takes = "a whole number"
	}
	return usagef("--%s takes %s, not %q", invalid.GetFlag().Name, takes, invalid.GetValue())
}
