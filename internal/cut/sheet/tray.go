package sheet

import (
	"errors"
	"math"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// The tray's measures, in mm.
const (
	trayRim     = 18
	trayCorner  = 10
	notchRadius = 10  // a fingertip
	trayPlay    = 0.3 // on each side, beyond the kerf, so that the last piece drops in
)

// Tray is a frame round the assembled puzzle. Its rings are clockwise.
type Tray struct{ Outer, Opening geom.Polygon }

// NewTray returns the tray for an outline. The frame has no neck under minWidth, and so stays out of narrow bays.
func NewTray(g *graph.Graph, outline geom.Polygon, minWidth float64) (*Tray, error) {
	box := geom.Bounds(outline)
	notch := shape.Disc{Centre: notchPlace(g, outline), Radius: notchRadius}
	opening, ok := shape.Surround([]geom.Polygon{outline, notch.Ring(shape.Flatness)}, trayPlay, minWidth)
	if !ok {
		return nil, errors.New("the outline is too intricate for a frame")
	}
	rim := trayRim + max(2*minWidth-(trayRim-notchRadius), 0)
	return &Tray{shape.Tidy(shape.RoundedBox(box.Grow(rim), geom.Pt(trayCorner, trayCorner), shape.Flatness)), opening}, nil
}

// notchPlace returns the middle of a piece's outer edge, near the puzzle's bottom middle, so that a finger lifts one piece.
func notchPlace(g *graph.Graph, outline geom.Polygon) (place geom.Point) {
	box, least := geom.Bounds(outline), math.Inf(1)
	for _, b := range g.Borders {
		if b.Inner() {
			continue
		}
		track := shape.NewTrack(b.Path)
		middle, _ := track.At(track.Length() / 2)
		cost := math.Abs(middle.X-box.Centre().X) + 3*(box.Max.Y-middle.Y) + 5*max(2*notchRadius-track.Length(), 0)
		outward := b.Path[0].Sub(b.Path[len(b.Path)-1]).Unit().Perp()
		if tip := middle.Add(outward.Mul(notchRadius)); outline.Contains(tip) || shape.Within([]geom.Point{tip}, 0.75*notchRadius, shape.Closed(outline)) {
			cost += 4 * box.Size().Len() // in a bay, a finger has no room
		}
		if cost < least {
			place, least = middle, cost
		}
	}
	return place
}

// Sheets returns the frame and the backing board. The board is engraved on its upper face, and so is never mirrored.
func (t *Tray) Sheets(g *graph.Graph, o Options) (frame, backing Sheet, err error) {
	size, turn := geom.Bounds(t.Outer).Size(), shift(geom.Point{})
	if o.Bed != (geom.Point{}) && (size.X > o.Bed.X || size.Y > o.Bed.Y) {
		if size.Y > o.Bed.X || size.X > o.Bed.Y {
			return frame, backing, &BedError{size}
		}
		size, turn = geom.Pt(size.Y, size.X), quarterTurn
	}
	board := func(face geom.Homography) (Sheet, geom.Homography) {
		place := face.Then(shift(geom.Bounds(t.Outer.Map(face.Apply)).Min.Mul(-1)))
		s := Sheet{Size: shape.Round(size)}
		s.Strokes[Outline] = []Stroke{moved(shape.Closed(t.Outer), place)}
		return s, place
	}
	frame, place := board(o.face().Then(turn))
	frame.Strokes[Cut] = []Stroke{moved(shape.Closed(t.Opening), place)}

	backing, place = board(turn)
	lines, pieces := make([]Stroke, len(g.Borders)), make([]Piece, len(g.Pieces))
	for i, b := range g.Borders {
		lines[i] = b.Path
	}
	backing.Strokes[Engrave] = join(lines, place)
	if o.Numbers {
		for i := range pieces {
			pieces[i] = Piece{i, place, func(i int) geom.Polygon { return g.Ring(g.Pieces[i].Sides) }}
		}
		backing.Strokes[Engrave] = append(backing.Strokes[Engrave], numbers(pieces)...)
	}
	return frame, backing, nil
}
