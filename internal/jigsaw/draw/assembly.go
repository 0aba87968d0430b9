package draw

import (
	"context"
	"image"
	"image/color"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/parallel"
	"puzzler/internal/render"
	"puzzler/internal/stats"
)

const (
	picturePixels = 3e6 // that the pieces of an assembly cover, if they can be read at that size
	leastPiecePx  = 52  // that carries a four-digit number
	mostPiecePx   = 200
	spacing       = 0.5 // piece sizes between groups
	dominant      = 0.7 // share of the area with which the first group sets the picture's width
	landscape     = 1.3 // failing that, how much wider than a square the picture is
)

// View says how to show an assembly. The zero value shows everything as scanned, numbered.
type View struct {
	Mirror bool // as seen from the other face
	Bare   bool // without numbers and marks
	Only   *int // if not nil, this piece's group alone
}

// Picture is where everything lies in the picture of an assembly.
type Picture struct {
	Size      image.Point
	PieceSize float64                 // px
	ToPicture map[int]geom.Homography // for each piece shown, from its scan's pixels
	Holes     []geom.Point
}

// LayOut packs the groups, largest first, and then the unplaced pieces, into rows.
func LayOut(s *solve.Solution, view View) Picture {
	blocks := blocksOf(s, view.Only)
	flip := geom.Scaling(1, geom.Point{})
	if view.Mirror {
		flip[0] = -1
	}
	boxes, area, width := make([]geom.Box, len(blocks)), 0.0, 1.0
	for n, block := range blocks {
		var points []geom.Point
		for _, i := range block {
			box := geom.Bounds(s.Pieces[i].Outline.Map(s.Placements[i].ToGroup.Then(flip).Apply))
			points = append(points, box.Min, box.Max)
		}
		boxes[n] = geom.Bounds(points).Grow(spacing / 2)
		area, width = area+boxes[n].Size().X*boxes[n].Size().Y, max(width, boxes[n].Size().X)
	}
	if len(blocks) > 1 && boxes[0].Size().X*boxes[0].Size().Y < dominant*area {
		width = max(width, landscape*math.Sqrt(area))
	}
	l := Picture{PieceSize: stats.Clamp(math.Sqrt(picturePixels/max(area, 1)), leastPiecePx, mostPiecePx), ToPicture: map[int]geom.Homography{}}
	var at, extent geom.Point
	for n, block := range blocks {
		size := boxes[n].Size()
		if at.X+size.X > width {
			at = geom.Pt(0, extent.Y)
		}
		place := flip.Then(geom.Scaling(l.PieceSize, at.Sub(boxes[n].Min).Mul(l.PieceSize)))
		for _, i := range block {
			l.ToPicture[i] = s.Placements[i].ToGroup.Then(place)
		}
		for _, i := range block {
			if group := s.Placements[i].Group; group >= 0 && s.Groups[group].Pieces[0] == i {
				for _, hole := range s.Groups[group].Holes {
					l.Holes = append(l.Holes, place.Apply(hole.At))
				}
			}
		}
		at.X += size.X
		extent = geom.Pt(max(extent.X, at.X), max(extent.Y, at.Y+size.Y))
	}
	l.Size = image.Pt(int(extent.X*l.PieceSize)+1, int(extent.Y*l.PieceSize)+1)
	return l
}

// blocksOf returns the groups to show, and each unplaced piece as a group of its own.
// Those that the box picture has placed come first, as one.
func blocksOf(s *solve.Solution, only *int) [][]int {
	wanted := func(piece int) bool { return only == nil || s.Together(*only, piece) }
	blocks := [][]int{nil}
	add := func(pieces ...int) {
		if s.Placements[pieces[0]].Anchored {
			blocks[0] = append(blocks[0], pieces...)
		} else {
			blocks = append(blocks, pieces)
		}
	}
	for _, g := range s.Groups {
		if wanted(g.Pieces[0]) {
			add(g.Pieces...)
		}
	}
	for i, p := range s.Placements {
		if p.Group < 0 && wanted(i) {
			add(i)
		}
	}
	return slices.DeleteFunc(blocks, func(block []int) bool { return block == nil })
}

// Assembly returns the real pieces fitted together. Unsure ones are outlined in orange, and holes marked.
func Assembly(ctx context.Context, s *solve.Solution, view View) (*image.RGBA, error) {
	l := LayOut(s, view)
	dc := render.Blank(l.Size.X, l.Size.Y, tableColour)
	// Neighbours overlap by a pixel here and there, so they are drawn apart and laid down in order.
	cutouts := make([]cutout, len(s.Pieces))
	err := parallel.For(ctx, len(s.Pieces), func(i int) {
		if toPicture, shown := l.ToPicture[i]; shown {
			cutouts[i] = cutOut(s.Pieces[i], toPicture, image.Rectangle{Max: l.Size})
		}
	})
	if err != nil {
		return nil, err
	}
	for _, c := range cutouts {
		c.layOn(dc.Image())
	}
	for i, p := range s.Pieces {
		if toPicture, shown := l.ToPicture[i]; shown {
			trace(dc, p, toPicture, seamColour, 0.9+l.PieceSize/200)
		}
	}
	if !view.Bare {
		l.mark(dc, s)
	}
	return dc.Image(), ctx.Err()
}

func (l *Picture) mark(dc *render.Canvas, s *solve.Solution) {
	text := stats.Clamp(l.PieceSize/6.5, 11, 24)
	for i, p := range s.Pieces {
		toPicture, shown := l.ToPicture[i]
		if !shown {
			continue
		}
		plate := color.Color(numberPlate)
		if place := s.Placements[i]; !place.Sure && place.Group >= 0 {
			plate = render.Orange
			trace(dc, p, toPicture, plate, 1+l.PieceSize/60)
		} else if place.Group < 0 {
			plate = render.Vermilion
		}
		number(dc, s.Puzzle, i, toPicture.Apply(p.Inside()), text, plate)
	}
	empty := "?"
	if s.Missing() {
		empty = "missing"
	}
	for _, hole := range l.Holes {
		render.Label(dc, empty, hole.X, hole.Y, text*0.85, render.Sky)
	}
}
