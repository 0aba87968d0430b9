package cli

import (
	"context"
	"fmt"

	"puzzler/internal/describe"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/workspace"
	"puzzler/jigsaw"
)

// jsonFace keeps standard output to one line for each question.
type jsonFace struct {
	*console
	guided *workspace.Session
}

func (f jsonFace) ask(q *jigsaw.Question) error {
	type turned struct {
		describe.Position
		Angle      float64    `json:"angle"`
		At         [2]float64 `json:"at"` // where on its outline the two meet
		TurnedOver bool       `json:"turned_over,omitempty"`
	}
	z := f.guided.Plan.Puzzle()
	side := func(s jigsaw.Side) turned {
		return turned{describe.PositionOf(z, s.Piece), s.Angle, describe.Pair(s.At), z.Pieces[s.Piece].TurnedOver}
	}
	f.printJSON(struct {
		Left  turned `json:"left"`
		Right turned `json:"right"`
		Sure  bool   `json:"sure"`
	}{side(q.Left), side(q.Right), q.Sure})
	return nil
}

func (f jsonFace) showGroup(_ context.Context, piece int, turns bool) error {
	f.notef("%s", groupText(f.guided.Built(), piece, turns))
	return nil
}

func (f jsonFace) done() { f.printJSON(map[string]bool{"done": true}) }

// groupText returns the grid of a piece's group, with each piece's turn if asked.
func groupText(built *jigsaw.Solution, piece int, turns bool) string {
	group := built.Pieces[piece].Group
	if group < 0 {
		return fmt.Sprintf("Nothing is joined to piece %d yet.\n", built.Pieces[piece].Number)
	}
	return describe.Grid(describe.Rows(built)[group], false, func(i int) string {
		if turns {
			return fmt.Sprintf("%d%s ", built.Pieces[i].Number, describe.TurnOf(built.Pieces[i].Angle).Arrow)
		}
		return fmt.Sprintf("%d ", built.Pieces[i].Number)
	})
}

// terminalFace asks in words, and keeps a picture of the pair in the output folder.
type terminalFace struct {
	job       *jigsawJob
	workspace *workspace.Workspace
	guided    *workspace.Session
	pictured  *jigsaw.Question
}

// picture keeps a picture of a question's pair, and the first time says where.
func (f *terminalFace) picture(q *jigsaw.Question) error {
	img, err := f.guided.Draw(*q)
	if err != nil {
		return err
	}
	path, err := f.workspace.SaveGuidePicture("pair", img)
	if err == nil && f.pictured == nil {
		f.job.printf("\nThe pair being asked about is always pictured in %s\n", path)
		if f.job.jigsawFlags.show {
			f.job.console.show(path)
		}
	}
	f.pictured = q
	return err
}

func (f *terminalFace) ask(q *jigsaw.Question) error {
	if q != f.pictured {
		if err := f.picture(q); err != nil {
			return err
		}
	}
	z, progress, outlook := f.guided.Plan.Puzzle(), f.guided.Progress(), "doubtful"
	if q.Sure {
		outlook = "sure"
	}
	where := func(s jigsaw.Side) string {
		if p := z.Pieces[s.Piece]; p.Clump {
			x, y := describe.Pixel(s.At)
			return fmt.Sprintf("%s, on the clump's rim at x %.0f, y %.0f", describe.Source(z.Pages[p.Page]), x, y)
		}
		return describe.Where(z, s.Piece)
	}
	left, right := z.Pieces[q.Left.Piece].Number, z.Pieces[q.Right.Piece].Number
	f.job.printf("\n[%d of %d joins] Does %d fit on the right of %d? (%s)\n", progress.Joins, progress.AllJoins, right, left, outlook)
	f.job.printf("  left  %5d  %-26s  %s\n", left, describe.TurnOf(q.Left.Angle), where(q.Left))
	f.job.printf("  right %5d  %-26s  %s\n> ", right, describe.TurnOf(q.Right.Angle), where(q.Right))
	return nil
}

func (f *terminalFace) showGroup(ctx context.Context, piece int, turns bool) error {
	built := f.guided.Built()
	img, err := built.Draw(ctx, jigsaw.DrawOptions{Only: &piece})
	if err != nil {
		return err
	}
	path, err := f.workspace.SaveGuidePicture("group", img)
	if err == nil {
		f.job.printf("\n%sPictured in %s\n", groupText(built, piece, turns), path)
	}
	return err
}

func (f *terminalFace) done() {
	progress, slips := f.guided.Progress(), f.guided.Slips()
	made, all := progress.Joins, progress.AllJoins
	switch {
	case made == all:
		f.job.printf("\nEvery piece is joined. Press q to finish.\n> ")
	case len(slips) > 0:
		f.job.printf("\nNo plausible fit is left, after %d of %d joins.\n", made, all)
		for _, slip := range slips {
			f.job.printf("Check %s: it keeps apart pieces that would surely fit.\n", slip.Words)
		}
		f.job.printf("\"u N\" takes back the answers about piece N, and q finishes.\n> ")
	default:
		f.job.printf("\nNo plausible fit is left: the pieces make %s. In a half-done puzzle, each fills one gap.\nPress q to finish, or u to undo.\n> ",
			report.Count(all-made+1, "separate part"))
	}
}
