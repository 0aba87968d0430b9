package lens

import (
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/stats"
)

// For returns the first estimate for any cut. It goes by the pieces' corners if they have them.
func For(frames []Frame, pieces []*piece.Piece) *Lens {
	if piece.Rectangular(pieces) {
		return Estimate(frames, pieces)
	}
	return plain(frames, pieces)
}

// plain is Estimate for a cut whose pieces have no square corners. It goes by the sheet, if one is in view, and by their areas.
func plain(frames []Frame, pieces []*piece.Piece) *Lens {
	const leastTelling = 6 // pieces in a scan, of so uneven a cut, before their size says anything of its scale
	l := newLens(frames, pieces)
	for i, frame := range frames {
		l.Views[i].ToTable, l.Views[i].Tilt = level(frame, nil)
	}
	logSizes := make([][]float64, len(frames))
	var all []float64
	for _, p := range pieces {
		if !p.Clump && !p.Clipped {
			v := &l.Views[p.Scan]
			size := logSize(p.Outline.Map(v.ToTable.Apply))
			logSizes[p.Scan], all = append(logSizes[p.Scan], size), append(all, size)
			v.pieces++
		}
	}
	for i := range logSizes {
		if len(logSizes[i]) < leastTelling {
			logSizes[i] = nil
		}
	}
	if len(all) == 0 && len(pieces) > 0 {
		all = []float64{math.Log(pieces[0].Unit)}
	}
	l.scaleViews(scanSizes(logSizes, stats.Median(all)))
	return l
}

// AtOneScale returns the lens with every scan at the scale of the one that has most pieces, and false if they all are.
// Pieces that have been sorted by size look just like scans at several scales.
func (l *Lens) AtOneScale() (_ *Lens, differs bool) {
	one := &Lens{Views: slices.Clone(l.Views), swells: l.swells}
	pixels := slices.MaxFunc(l.Views, func(a, b View) int { return a.pieces - b.pieces }).pixels
	for i := range one.Views {
		v := &one.Views[i]
		differs = differs || v.pixels != pixels
		v.ToTable, v.pixels = v.ToTable.Then(geom.Scaling(v.pixels/pixels, geom.Point{})), pixels
	}
	return one, differs
}
