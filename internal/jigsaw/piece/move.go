package piece

import (
	"math"
	"slices"

	"puzzler/internal/geom"
)

// Mapped returns a single piece as another picture would show it. If the map mirrors, that is its other face, with this one's colours.
func (p *Piece) Mapped(toPicture geom.Homography) *Piece {
	q := *p
	q.Outline, q.Sprite.ToScan = p.Outline.Map(toPicture.Apply), p.Sprite.ToScan.Then(toPicture)
	mirrored := q.Outline.Area() < 0
	if mirrored {
		q.Trust, q.Rim = slices.Clone(p.Trust), slices.Clone(p.Rim)
		slices.Reverse(q.Outline)
		slices.Reverse(q.Trust)
		slices.Reverse(q.Rim)
	}
	mapped := func(quad Quad) Quad {
		for k, c := range quad {
			quad[k].At = toPicture.Apply(c.At)
			if mirrored {
				quad[k].Index = len(p.Outline) - 1 - c.Index
			}
		}
		if mirrored {
			slices.Reverse(quad[:])
		}
		return quad.facing(0)
	}
	q.Corners, q.RunnersUp = mapped(p.Corners), nil
	for _, quad := range p.RunnersUp {
		q.RunnersUp = append(q.RunnersUp, mapped(quad))
	}
	q.Centre, q.Size = q.Outline.Centroid(), math.Sqrt(q.Outline.Area())
	q.Unit = q.Size
	return &q
}

// WithOutline returns the piece with the outline and corners of a clearer sighting, which toOwn lays on it.
func (p *Piece) WithOutline(clearer *Piece, toOwn geom.Homography) *Piece {
	q := clearer.Mapped(toOwn)
	q.Scan, q.Sprite, q.Rim = p.Scan, p.Sprite, make([]Rim, len(q.Outline))
	q.readRim(p.Sprite.Decode(1), p.Sprite.ToScan.Inverse(), q.Unit)
	return q
}
