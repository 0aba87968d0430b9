package workspace

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/jigsaw/segment"
)

// What a correction can say. These are also its words in the journal.
const (
	NotAPiece = "not-a-piece"
	Missed    = "missed"
	Area      = "area" // with no points, the whole picture again
)

// Correction is what a person has said of one scan, in pixels from its top left corner.
type Correction struct {
	ID     int          `json:"id"`
	Say    string       `json:"say"`
	Scan   int          `json:"scan"`
	Points [][2]float64 `json:"points"` // one, or two opposite corners of an area
}

func isCorrection(e entry) bool {
	return len(e.Sides) == 1 && (e.Say == NotAPiece || e.Say == Missed || e.Say == Area && len(e.Corners) <= 2)
}

func (e entry) concerns(source puzzle.Source) bool {
	return isCorrection(e) && e.Sides[0].source() == contentOf(source)
}

// rejects reports that an entry says that what a mark points at is no piece.
func (e entry) rejects(m mark) bool {
	const near = 2 // px: both are at its centroid
	return e.Say == NotAPiece && e.concerns(m.source()) && math.Hypot(e.Sides[0].X-m.X, e.Sides[0].Y-m.Y) < near
}

// scanOptions returns the options for reading one picture, with what a person has said of it.
func (w *Workspace) scanOptions(source puzzle.Source) puzzle.ScanOptions {
	opts := w.opts.Scan
	for _, e := range w.journal.entries {
		switch {
		case !e.concerns(source):
		case e.Say != Area:
			opts.Segment.Marks = append(opts.Segment.Marks, segment.Mark{At: e.Sides[0].place(), Piece: e.Say == Missed})
		case len(e.Corners) == 2:
			from, to := toPoint(e.Corners[0][0], e.Corners[0][1]), toPoint(e.Corners[1][0], e.Corners[1][1])
			opts.Segment.Area = geom.Polygon{from, {X: to.X, Y: from.Y}, to, {X: from.X, Y: to.Y}}
		default:
			opts.Segment.Area = nil
		}
	}
	return opts
}

// Corrections returns those in force on the scans that are there now, oldest first.
func (w *Workspace) Corrections() []Correction {
	corrections := []Correction{}
	for _, e := range w.journal.entries {
		scan := slices.IndexFunc(w.puzzle.Scans, func(s *puzzle.Scan) bool { return e.concerns(s.Source) })
		if scan < 0 {
			continue
		}
		points := append([][2]float64{}, e.Corners...)
		if e.Say != Area {
			points = [][2]float64{{e.Sides[0].X, e.Sides[0].Y}}
		}
		corrections = append(corrections, Correction{e.ID, e.Say, scan, points})
	}
	return corrections
}

// entryOf checks a correction and words it for the journal.
func (w *Workspace) entryOf(c Correction) (entry, error) {
	if c.Scan < 0 || c.Scan >= len(w.puzzle.Scans) {
		return entry{}, fmt.Errorf("there is no scan %d; there are %d", c.Scan+1, len(w.puzzle.Scans))
	}
	scan := w.puzzle.Scans[c.Scan]
	e := entry{Say: c.Say, Sides: []mark{{Scan: scan.Source.Hash, Page: scan.Source.Page}}}
	switch {
	case c.Say == Area && (len(c.Points) == 0 || len(c.Points) == 2):
		e.Corners = c.Points
	case (c.Say == Missed || c.Say == NotAPiece) && len(c.Points) == 1:
		x, y, size := c.Points[0][0], c.Points[0][1], scan.Frame.Size
		if !(x >= 0 && y >= 0 && x <= size.X && y <= size.Y) {
			return e, fmt.Errorf("%s: %.0f, %.0f is outside the picture, which is %.0f by %.0f px", scan.Source, x, y, size.X, size.Y)
		}
		e.Sides[0].X, e.Sides[0].Y = x, y
	default:
		return e, fmt.Errorf("a correction is %q or %q with one point, or %q with two or none", NotAPiece, Missed, Area)
	}
	return e, nil
}

// everywhere returns an entry for each sighting of the piece whose centroid one rejects, and otherwise just that one.
func (w *Workspace) everywhere(e entry) (all []entry) {
	index := slices.IndexFunc(w.puzzle.Pieces, func(p *piece.Piece) bool {
		source, at := w.puzzle.Scans[p.Scan].Source, report.FromCorner(p.Centre)
		return e.rejects(mark{Scan: source.Hash, Page: source.Page, X: at[0], Y: at[1]})
	})
	if index < 0 {
		return []entry{e}
	}
	for _, s := range slices.Concat(w.puzzle.Sightings...) {
		if s.Piece != index {
			continue
		}
		source, at := w.puzzle.Scans[s.Seen.Scan].Source, report.FromCorner(s.Seen.Centre)
		m := mark{Scan: source.Hash, Page: source.Page, X: at[0], Y: at[1]}
		if s.Seen.Clump { // whose centroid may lie on a piece in its gap
			m.At = new(report.FromCorner(s.Seen.Inside()))
		}
		all = append(all, entry{Say: NotAPiece, Sides: []mark{m}})
	}
	return all
}

// Correct records corrections and scans again, which renumbers the pieces after those that come or go.
// It takes them all back if a missed piece still cannot be seen, or if no piece would be left.
func (w *Workspace) Correct(ctx context.Context, corrections ...Correction) error {
	var entries []entry
	for _, c := range corrections {
		e, err := w.entryOf(c)
		if err != nil {
			return err
		}
		entries = append(entries, w.everywhere(e)...)
	}
	var ids []int
	for _, e := range entries {
		id, err := w.journal.add(e)
		if err != nil {
			return err
		}
		ids = append(ids, id)
	}
	_, err := w.Scan(ctx)
	if err != nil && !errors.Is(err, ErrNoPieces) {
		return err
	}
	if err = w.checkOutcome(entries); err != nil {
		if undoErr := w.TakeBack(ctx, ids...); !errors.Is(undoErr, ErrNoPieces) {
			return errors.Join(err, undoErr)
		}
	}
	return err
}

func (w *Workspace) checkOutcome(entries []entry) error {
	for _, e := range entries {
		at := toPoint(e.Sides[0].X, e.Sides[0].Y)
		covers := func(s puzzle.Sighting) bool {
			return e.concerns(w.puzzle.Scans[s.Seen.Scan].Source) && !s.Seen.Clump && geom.Hull(s.Seen.Outline).Contains(at)
		}
		if e.Say == Missed && !slices.ContainsFunc(slices.Concat(w.puzzle.Sightings...), covers) {
			return fmt.Errorf("no outline shows at %.0f, %.0f; point at the piece's middle, or add a picture of it on a plain surface of another colour", e.Sides[0].X, e.Sides[0].Y)
		}
	}
	if len(w.puzzle.Pieces) == 0 {
		return errors.New("that would leave no pieces, so nothing was changed")
	}
	return nil
}

// TakeBack undoes the corrections that have the given IDs, and scans again.
func (w *Workspace) TakeBack(ctx context.Context, ids ...int) error {
	for _, id := range ids {
		if !slices.ContainsFunc(w.journal.entries, func(e entry) bool { return e.ID == id && isCorrection(e) }) {
			return fmt.Errorf("there is no correction %d to take back", id)
		}
	}
	for _, id := range ids {
		if _, err := w.journal.add(entry{Say: sayUndo, Of: id}); err != nil {
			return err
		}
	}
	_, err := w.Scan(ctx)
	return err
}
