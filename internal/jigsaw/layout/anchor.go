package layout

import (
	"math"

	"puzzler/internal/geom"
)

// Anchor moves a piece, with its group, to its place in the whole puzzle. A grid is turned by whole quarters only.
// The layout must be the caller's own: see Clone.
func (l *Layout) Anchor(piece int, motion geom.Rigid) {
	group, members := l.Placements[piece].Group, []int{piece}
	if group >= 0 {
		members = l.Groups[group].Pieces
	}
	if group >= 0 && l.Gridded {
		var centres []geom.Point
		for _, i := range members {
			centres = append(centres, l.Placements[i].At)
		}
		quarters, middle := int(math.Round(motion.Angle()/(math.Pi/2)))&3, geom.Mean(centres)
		turn := float64(quarters) * math.Pi / 2
		motion = geom.NewRigid(turn, motion.Apply(middle).Sub(middle.Rotate(turn)))
		for range quarters {
			l.turnCells(group)
		}
	}
	for _, i := range members {
		p := &l.Placements[i]
		p.ToGroup, p.At, p.Anchored = p.ToGroup.Then(motion.Homography()), motion.Apply(p.At), true
		p.Angle = Clockwise(geom.Radians(p.Angle) + motion.Angle())
	}
	for k := 0; group >= 0 && k < len(l.Groups[group].Holes); k++ {
		hole := &l.Groups[group].Holes[k]
		hole.At = motion.Apply(hole.At)
	}
}
