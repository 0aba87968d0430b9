package workspace

import (
	"context"
	"fmt"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/report"
)

// SetCorners records a piece's corners as a person has put them, in the coordinates of PieceReport.
// With nil it returns to those that were found. Solutions and sessions from before are then out of date.
func (w *Workspace) SetCorners(ctx context.Context, index int, corners *[4][2]float64) error {
	e := entry{Say: sayCorners, Sides: []mark{markOf(w.found, anySpot(w.found, index))}}
	if corners != nil {
		toOwn := w.found.Own(index).ToOwn
		for _, corner := range corners {
			e.Corners = append(e.Corners, report.FromCorner(toOwn.Inverse().Apply(toPoint(corner[0], corner[1]))))
		}
		if _, err := w.found.Pieces[index].WithCorners(cornersOf(e, toOwn)); err != nil {
			return fmt.Errorf("%s: %w", report.Name(w.found, index), err)
		}
	}
	if _, err := w.record(e); err != nil {
		return err
	}
	w.applyCornerEdits()
	return w.writeScanResults(ctx)
}

// Edited reports whether a person has set a piece's corners.
func (w *Workspace) Edited(index int) bool { return w.puzzle.Pieces[index] != w.found.Pieces[index] }

func cornersOf(e entry, toOwn geom.Homography) (corners [4]geom.Point) {
	for k := range corners {
		corners[k] = toOwn.Apply(toPoint(e.Corners[k][0], e.Corners[k][1]))
	}
	return corners
}

// applyCornerEdits derives the working puzzle from the one that was found.
func (w *Workspace) applyCornerEdits() {
	z, f := *w.found, newFinder(w.found)
	z.Pieces, z.Sightings = slices.Clone(z.Pieces), slices.Clone(z.Sightings)
	for _, e := range w.journal.entries {
		if e.Say != sayCorners || len(e.Sides) != 1 {
			continue
		}
		sighting, ok := f.find(e.Sides[0])
		if !ok {
			continue
		}
		p := w.found.Pieces[sighting.Piece]
		if len(e.Corners) == 4 {
			if edited, err := p.WithCorners(cornersOf(e, sighting.ToOwn)); err == nil {
				p = edited
			}
		}
		z.Pieces[sighting.Piece], z.Sightings[p.Scan] = p, slices.Clone(z.Sightings[p.Scan])
		own := slices.IndexFunc(z.Sightings[p.Scan], func(s puzzle.Sighting) bool { return s.Piece == sighting.Piece })
		seen := &z.Sightings[p.Scan][own]
		seen.Seen = p
		if seen.OtherFace {
			seen.Seen = p.Mapped(seen.ToOwn.Inverse())
		}
	}
	w.puzzle = &z
}
