package cli

import (
	"context"
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"puzzler/internal/picture"
	"puzzler/internal/render"
	"puzzler/internal/setjson"
	"puzzler/internal/simulate/tables"
	"puzzler/setgame"
)

const setDefaultOutput = "images/solved"

// A setRun is one use of the set command.
type setRun struct {
	*console
	annotate, hint, save, json, open bool
	output, steps                    string
	cards                            []string

	corrections map[int]setgame.Card
	report      *render.Report
	drawings    *drawings
	headed      bool // whether each result starts with its file's name
}

func setCommand(c *console) *cobra.Command {
	run := &setRun{console: c}
	var images []string
	cmd := &cobra.Command{
		Use:   "set IMAGE...",
		Short: "Read SET cards and find every SET",
		Long: `Read the SET cards in photos, or folders of photos, and list every SET.

A card that could not be read for sure is marked with a question mark; correct it
with --card. "No SET" is only given as certain when nothing is in doubt.`,
		Example: `  puzzler set table.jpg                 list the cards and the SETs
  puzzler set table.jpg --hint          say how many SETs there are, and give one card
  puzzler set table.jpg --show          see the SETs outlined
  puzzler set table.jpg --card 5=2-red-striped-oval
  puzzler set photos/ -o solved/        draw the SETs of every photo in a folder`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(images)+len(args) == 0 {
				return usagef("name a photo of SET cards, or try 'puzzler set demo'")
			}
			return run.files(cmd.Context(), c.expand(append(images, args...), picture.IsPicture))
		},
	}
	cmd.Flags().StringArrayVarP(&images, "image", "i", nil, "read `FILE`, the same as naming it without a flag")
	run.addFlags(cmd)

	demo := &cobra.Command{
		Use:   "demo",
		Short: "Find the SETs on a rendered table",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return run.demo(cmd.Context()) },
	}
	run.addFlags(demo)
	cmd.AddCommand(demo, setTrainCommand(c))
	return cmd
}

func (r *setRun) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVarP(&r.annotate, "annotate", "a", false, "label every card and skip solving")
	flags.BoolVar(&r.hint, "hint", false, "say only how many SETs there are, and give one card")
	flags.StringArrayVar(&r.cards, "card", nil, "correct a card: `N=NAME`, as in 5=2-red-striped-oval, or N=none if it is no card")
	flags.BoolVarP(&r.save, "save", "s", false, "write the drawn picture to "+setDefaultOutput+"/")
	flags.StringVarP(&r.output, "output", "o", "", "write the drawn picture to `DIR`")
	_ = cmd.MarkFlagDirname("output")
	addJSONFlag(cmd, &r.json)
	addShowFlag(cmd, &r.open)
	addStepsFlag(cmd, &r.steps)
}

// start checks the flags against each other and the inputs.
func (r *setRun) start(files []string) (err error) {
	if r.annotate && r.hint {
		return usagef("--annotate skips solving, so it cannot give a --hint; use one of the two")
	}
	if len(r.cards) > 0 && len(files) > 1 {
		return usagef("--card corrects one picture, but %d were given", len(files))
	}
	r.corrections, err = setCorrections(r.cards)
	if err != nil {
		return err
	}
	if r.save && r.output == "" {
		r.output = setDefaultOutput
	}
	r.headed, r.report = len(files) > 1, render.NewReport(r.steps, "SET")
	r.drawings, err = newDrawings(r.output, r.open, files)
	return err
}

func setCorrections(flags []string) (map[int]setgame.Card, error) {
	corrections := map[int]setgame.Card{}
	for _, flag := range flags {
		place, name, ok := strings.Cut(flag, "=")
		number, err := strconv.Atoi(strings.TrimPrefix(strings.TrimSpace(place), "#"))
		if !ok || err != nil || number < 1 {
			return nil, usagef("--card %q: give the card's number in the list and its name, as in 5=2-red-striped-oval", flag)
		}
		card, err := setjson.ParseCorrection(name)
		if err != nil {
			return nil, usagef("--card: %w", err)
		}
		if earlier, twice := corrections[number-1]; twice && earlier != card {
			return nil, usagef("--card gives two names for card %d; keep one", number)
		}
		corrections[number-1] = card
	}
	return corrections, nil
}

func (r *setRun) demo(ctx context.Context) error {
	r.open = r.open || r.watched() && !r.json
	if err := r.start(nil); err != nil {
		return err
	}
	defer r.closeReport(r.report)
	defer r.showFirst(r.drawings)
	r.picture(ctx, source{File: "demo"}, tables.Example().Image)
	return ctx.Err()
}

func (r *setRun) files(ctx context.Context, files []string) error {
	if err := r.start(files); err != nil {
		return err
	}
	defer r.closeReport(r.report)
	defer r.showFirst(r.drawings)
	for done, file := range files {
		if len(files) > 1 {
			r.progress("Reading", done, len(files))
		}
		for page, err := range picture.Pages(file) {
			from := pageOf(file, page.Number, page.Count)
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case err != nil:
				r.failed(from, statusError, err)
			case page.Count > 1 && len(r.cards) > 0:
				return usagef("--card corrects one picture, but %s has %d pages", file, page.Count)
			default:
				r.picture(ctx, from, page.Image)
			}
		}
	}
	return ctx.Err()
}

func (r *setRun) picture(ctx context.Context, from source, img image.Image) {
	table, err := setgame.Read(ctx, img, setgame.Options{Steps: r.report.Section(from.String())})
	if err == nil {
		table, err = table.Corrected(r.corrections)
	}
	switch {
	case ctx.Err() != nil:
	case errors.Is(err, setgame.ErrNoCards):
		r.failed(from, statusNotFound, noAnswer(fmt.Errorf("%s: %w; %s", from, err, setjson.NoCardsAdvice)))
	case err != nil:
		r.failed(from, statusError, fmt.Errorf("%s: %w", from, err))
	default:
		saved, err := r.draw(from, table, img)
		r.print(from, table, saved)
		if err != nil {
			r.fail(err)
		}
	}
}

// draw saves the drawn picture, if one is wanted, and returns where it is.
func (r *setRun) draw(from source, table *setgame.Table, img image.Image) (path string, err error) {
	if r.drawings == nil {
		return "", nil
	}
	view, kind := setgame.ShowSets, "solved"
	if r.annotate {
		view, kind = setgame.ShowCards, "annotated"
	} else if r.hint {
		view, kind = setgame.ShowHint, "hint"
	}
	return r.drawings.save(from, kind, table.Draw(img, setgame.DrawOptions{View: view}))
}
