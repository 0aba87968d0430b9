package cli

import (
	"context"
	"fmt"

	"puzzler/internal/jigsaw/draw"
	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/workspace"
)

// jsonFace keeps standard output to one line for each question.
type jsonFace struct {
	*console
	guided *workspace.Session
}

func (f jsonFace) ask(q guide.Question) error {
	type turned struct {
		report.Position
		Angle      float64    `json:"angle"`
		At         [2]float64 `json:"at"` // where on its outline the two meet
		TurnedOver bool       `json:"turned_over,omitempty"`
	}
	z := f.guided.Puzzle().Puzzle
	describe := func(s layout.Spot, angle float64) turned {
		return turned{report.Locate(z, s.Piece), angle, report.FromCorner(s.At), z.IsTurnedOver(s.Piece)}
	}
	f.printJSON(struct {
		Left  turned `json:"left"`
		Right turned `json:"right"`
		Sure  bool   `json:"sure"`
	}{describe(q.Left, q.LeftAngle), describe(q.Right, q.RightAngle), q.Sure})
	return nil
}

func (f jsonFace) showGroup(_ context.Context, piece int, turns bool) error {
	f.notef("%s", groupText(f.guided.Built(), piece, turns))
	return nil
}

func (f jsonFace) done() { f.printJSON(map[string]bool{"done": true}) }

// groupText returns the grid of a piece's group, with each piece's turn if asked.
func groupText(built *solve.Solution, piece int, turns bool) string {
	group := built.Placements[piece].Group
	if group < 0 {
		return fmt.Sprintf("Nothing is joined to %s yet.\n", report.Name(built.Puzzle, piece))
	}
	return report.GridOf(built, group, false, func(i int) string {
		if turns {
			return fmt.Sprintf("%d%s ", built.Number(i), report.TurnOf(built.Placements[i].Angle).Arrow)
		}
		return fmt.Sprintf("%d ", built.Number(i))
	})
}

// terminalFace asks in words, and keeps a picture of the pair in the output folder.
type terminalFace struct {
	job       *jigsawJob
	workspace *workspace.Workspace
	guided    *workspace.Session
	pictured  *guide.Question
}

func (f *terminalFace) ask(q guide.Question) error {
	s := f.guided.Puzzle()
	if f.pictured == nil || *f.pictured != q {
		path, err := f.workspace.SaveGuidePicture("pair", draw.Question(s, q.Join()))
		if err != nil {
			return err
		}
		if f.pictured == nil {
			f.job.printf("\nThe pair being asked about is always pictured in %s\n", path)
			if f.job.jigsawFlags.show {
				f.job.console.show(path)
			}
		}
		f.pictured = &q
	}
	made, all := f.guided.Joins()
	outlook := "doubtful"
	if q.Sure {
		outlook = "sure"
	}
	where := func(spot layout.Spot) string {
		if s.Pieces[spot.Piece].Clump {
			return fmt.Sprintf("%s, on the clump's rim at x %.0f, y %.0f", s.Source(spot.Piece), spot.At.X, spot.At.Y)
		}
		return report.Where(s.Puzzle, spot.Piece)
	}
	left, right := q.Left.Piece, q.Right.Piece
	f.job.printf("\n[%d of %d joins] Does %d fit on the right of %d? (%s)\n", made, all, s.Number(right), s.Number(left), outlook)
	f.job.printf("  left  %5d  %-26s  %s\n", s.Number(left), report.TurnOf(q.LeftAngle), where(q.Left))
	f.job.printf("  right %5d  %-26s  %s\n> ", s.Number(right), report.TurnOf(q.RightAngle), where(q.Right))
	return nil
}

func (f *terminalFace) showGroup(ctx context.Context, piece int, turns bool) error {
	built := f.guided.Built()
	img, err := draw.Assembly(ctx, built, draw.View{Only: []int{piece}})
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
	made, all := f.guided.Joins()
	slips := f.guided.Slips()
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
