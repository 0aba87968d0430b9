package workspace

import (
	"context"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/inner"
	"puzzler/jigsaw"
)

// SetCorners records a piece's corners as a person has put them, in the coordinates of PiecesReport.
// With nil it returns to those that were found. Solutions and sessions from before are then out of date.
func (w *Workspace) SetCorners(ctx context.Context, index int, corners *[4][2]float64) error {
	found := inner.Of(w.found)
	e := entry{Say: sayCorners, Sides: []mark{markOf(found, anySpot(found, index))}}
	if corners != nil {
		toOwn := found.Own(index).ToOwn
		for _, corner := range corners {
			e.Corners = append(e.Corners, fromPoint(toOwn.Inverse().Apply(toPoint(corner))))
		}
		if _, err := w.found.WithCorners(map[int][4]jigsaw.Point{index: cornersOf(e, toOwn)}); err != nil {
			return err
		}
	}
	if _, err := w.record(e); err != nil {
		return err
	}
	w.applyCornerEdits()
	return w.writeScanResults(ctx)
}

// Edited reports whether a person has set a piece's corners.
func (w *Workspace) Edited(index int) bool {
	return w.seen().Pieces[index] != inner.Of(w.found).Pieces[index]
}

func cornersOf(e entry, toOwn geom.Homography) (corners [4]jigsaw.Point) {
	for k := range corners {
		corners[k] = jigsaw.Point(toOwn.Apply(toPoint(e.Corners[k])).FromCorner())
	}
	return corners
}

// applyCornerEdits derives the working puzzle from the one that was found.
func (w *Workspace) applyCornerEdits() {
	f, edits := newFinder(inner.Of(w.found)), map[int][4]jigsaw.Point{}
	for _, e := range w.journal.entries {
		if e.Say != sayCorners || len(e.Sides) != 1 {
			continue
		}
		sighting, ok := f.find(e.Sides[0])
		if ok && len(e.Corners) == 4 {
			edits[sighting.Piece] = cornersOf(e, sighting.ToOwn)
		} else if ok {
			delete(edits, sighting.Piece)
		}
	}
	w.puzzle, _ = w.found.WithCorners(edits) // those that no longer suit their outline are passed over
}
