package lens

import (
	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/stats"
)

// Levels returns, for each scan, the map to a table on which the median piece has an area of 1.
func Levels(frames []Frame, pieces []*piece.Piece) []geom.Homography {
	views, sizes := For(frames, pieces).Views, make([]float64, len(pieces))
	for i, p := range pieces {
		sizes[i] = p.Unit * views[p.Scan].ToTable.ScaleAt(p.Centre)
	}
	maps, toUnits := make([]geom.Homography, len(views)), geom.Scaling(1/stats.Median(sizes), geom.Point{})
	for i, view := range views {
		maps[i] = view.ToTable.Then(toUnits)
	}
	return maps
}

// TurnOver returns the map that turns a piece over from left to right where it lies in its scan.
func (l *Lens) TurnOver(p *piece.Piece) geom.Homography {
	toTable := l.Views[p.Scan].ToTable
	return toTable.Then(geom.Homography{-1, 0, 2 * toTable.Apply(p.Centre).X, 0, 1, 0, 0, 0, 1}).Then(toTable.Inverse())
}
