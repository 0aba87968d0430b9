package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/jigsaw"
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
func (w *Workspace) scanOptions(source puzzle.Source) jigsaw.ScanOptions {
	opts := w.opts.Scan
	for _, e := range w.journal.entries {
		switch {
		case !e.concerns(source):
		case e.Say != Area:
			opts.Marks = append(opts.Marks, jigsaw.Mark{At: jigsaw.Point(e.Sides[0].place().FromCorner()), Piece: e.Say == Missed})
		case len(e.Corners) == 2:
			left, top, right, bottom := e.Corners[0][0], e.Corners[0][1], e.Corners[1][0], e.Corners[1][1]
			opts.Area = []jigsaw.Point{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}}
		default:
			opts.Area = nil
		}
	}
	return opts
}

// Corrections returns those in force on the scans that are there now, oldest first.
func (w *Workspace) Corrections() []Correction {
	corrections := []Correction{}
	for _, e := range w.journal.entries {
		scan := slices.IndexFunc(w.seen().Scans, func(s *puzzle.Scan) bool { return e.concerns(s.Source) })
		if scan < 0 {
			continue
		}
		points := append([][2]float64{}, e.Corners...)
		if e.Say != Area {
			points = [][2]float64{*cmp.Or(e.Sides[0].At, &[2]float64{e.Sides[0].X, e.Sides[0].Y})} // on a clump, and not in its gap
		}
		corrections = append(corrections, Correction{e.ID, e.Say, scan, points})
	}
	return corrections
}

// entryOf checks a correction and words it for the journal.
func (w *Workspace) entryOf(c Correction) (entry, error) {
	if c.Scan < 0 || c.Scan >= len(w.seen().Scans) {
		return entry{}, fmt.Errorf("there is no scan %d; there are %d", c.Scan+1, len(w.seen().Scans))
	}
	scan := w.seen().Scans[c.Scan]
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
	z := w.seen()
	index := slices.IndexFunc(z.Pieces, func(p *piece.Piece) bool { return e.rejects(centroidMark(z, p)) })
	if index < 0 {
		return []entry{e}
	}
	for _, s := range slices.Concat(z.Sightings...) {
		if s.Piece != index {
			continue
		}
		m := centroidMark(z, s.Seen)
		if s.Seen.Clump { // whose centroid may lie on a piece in its gap
			m.At = new(fromPoint(s.Seen.Inside()))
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
	refusal := w.checkOutcome(entries)
	if refusal == nil {
		return nil
	}
	err = w.TakeBack(ctx, ids...)
	if errors.Is(err, ErrNoPieces) {
		return refusal
	}
	return errors.Join(refusal, err)
}

func (w *Workspace) checkOutcome(entries []entry) error {
	for _, e := range entries {
		at := e.Sides[0].centroid()
		covers := func(s puzzle.Sighting) bool {
			return e.concerns(w.seen().Scans[s.Seen.Scan].Source) && !s.Seen.Clump && geom.Hull(s.Seen.Outline).Contains(at)
		}
		if e.Say == Missed && !slices.ContainsFunc(slices.Concat(w.seen().Sightings...), covers) {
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
