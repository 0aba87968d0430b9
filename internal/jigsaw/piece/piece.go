// Package piece turns an outline into a jigsaw piece: four corners, four sides and their colours.
package piece

import (
	"errors"
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/segment"
	"puzzler/internal/stats"
)

const (
	shapelessCost                  = 30     // of the best four corners, above which a piece is not four-sided
	rectangularCost, irregularCost = 10, 13 // of the median piece: die-cut card has 1 to 5, hexagons 15 and a Voronoi cut 19
	hopelessCost                   = 100    // stands for an outline with no four corners at all
	faintShare                     = 0.1    // of an outline may be guessed before the piece should be scanned again
)

// Options override what is otherwise measured. The zero value measures everything.
type Options struct {
	CornerWindow  int // length of outline over which a corner is measured, px
	CornerSpacing int // least distance between corners, px
}

// Piece is one piece as it lies in its scan. Positions are in the scan's pixels.
type Piece struct {
	segment.Cutout
	Scan      int // index of its scan among those of the puzzle
	Centre    geom.Point
	Size      float64 // root of the area
	Unit      float64 // the size of a single piece: its own, unless it is a clump
	Corners   Quad    // side k runs clockwise from corner k; side 0 is the one nearest the top
	RunnersUp []Quad  // other corners, to try if it fits nowhere
	Doubt     float64 // cost of the corners: about 3 for an ordinary piece
	Rim       Rims    // for each point of the outline
	Sprite    Sprite
	FreeForm  bool // it is of an irregular cut, so its corners mean nothing
	Unprinted bool // it is seen only from the other face than the rest, so its colours say nothing of its place

	// A clump is pieces that are already joined, and counts as one large piece. Its corners mean nothing.
	Clump bool
	Holes []*Piece // the gaps within it, each only an outline with its rim, running anticlockwise
}

// New makes a piece of an outline, with its colours from the scan.
func New(img image.Image, cutout segment.Cutout, opts Options) *Piece {
	p := FromOutline(cutout, opts)
	paint(img, p)
	return p
}

// FromSprite is New for a piece of which only its small picture is left.
func FromSprite(sprite Sprite, cutout segment.Cutout) *Piece {
	p := FromOutline(cutout, Options{})
	p.Sprite = sprite
	p.readRim(sprite.Decode(1), sprite.ToScan.Inverse(), p.Unit)
	return p
}

// Variants returns the piece with each of its other choices of corners. Every side keeps its number.
func (p *Piece) Variants() []*Piece {
	var variants []*Piece
	for _, quad := range slices.Concat(p.RunnersUp, p.completions()) {
		other := *p
		other.Corners, other.RunnersUp = quad.facing(p.Corners.Tilt()), nil
		variants = append(variants, &other)
	}
	return variants
}

// completions returns the corners with one put where the other three imply, since it may be worn away or lost in dark print.
func (p *Piece) completions() []Quad {
	const near = 0.06 // sizes from the corner that there is
	if len(p.RunnersUp) == 0 {
		return nil // a person chose these corners, or they have been tried
	}
	var quads []Quad
	for k, corner := range p.Corners {
		points := p.Corners.Points()
		points[k] = points.At(k - 1).Add(points.At(k + 1)).Sub(points.At(k + 2))
		if points[k].Dist(corner.At) < near*p.Size {
			continue
		}
		if other, err := p.WithCorners([4]geom.Point(points)); err == nil {
			quads = append(quads, other.Corners)
		}
	}
	return quads
}

// FromOutline is New for a piece of no colour.
func FromOutline(cutout segment.Cutout, opts Options) *Piece {
	finder := newCornerFinder(cutout.Outline, opts)
	quads, cost := finder.choose()
	return &Piece{
		Cutout: cutout, Centre: finder.centre, Size: finder.size, Unit: finder.size,
		Corners: quads[0].facing(0), RunnersUp: quads[1:], Doubt: cost, Rim: make([]Rim, len(cutout.Outline)),
	}
}

// facing renumbers the corners so that the tilt is nearest the one given.
func (q Quad) facing(tilt float64) Quad {
	turns := int(math.Round((q.Tilt()-tilt)/(math.Pi/2))+4) % 4
	return Quad{q[(4-turns)%4], q[(5-turns)%4], q[(6-turns)%4], q[(7-turns)%4]}
}

// Tilt returns how far clockwise the piece lies from having side 0 level and on top, in radians.
func (q Quad) Tilt() float64 {
	across := q[1].At.Sub(q[0].At).Add(q[2].At.Sub(q[3].At)).Unit()
	up := q[0].At.Sub(q[3].At).Add(q[1].At.Sub(q[2].At)).Unit()
	return across.Add(up.Perp()).Angle()
}

// WithCorners returns a copy of the piece with corners that a person has put, in any order.
func (p *Piece) WithCorners(points [4]geom.Point) (*Piece, error) {
	const (
		reach = 0.25 // sizes from the outline
		apart = 12   // outline points between corners
	)
	var q Quad
	for k, at := range points {
		q[k] = Corner{p.Nearest(at), at}
		if !(at.Dist(p.Outline[q[k].Index]) <= reach*p.Size) {
			return nil, errors.New("a corner is far from the piece's outline; put all four on it")
		}
	}
	slices.SortFunc(q[:], func(a, b Corner) int { return a.Index - b.Index })
	for k := range q {
		if (q[(k+1)%4].Index-q[k].Index+len(p.Outline))%len(p.Outline) < apart {
			return nil, errors.New("two corners are in nearly the same place; put one at each corner")
		}
	}
	edited := *p
	edited.Corners, edited.RunnersUp, edited.Doubt = q.facing(0), nil, 0
	return &edited, nil
}

// Nearest returns the index of the outline point nearest to a place.
func (p *Piece) Nearest(at geom.Point) int {
	best := 0
	for i, q := range p.Outline {
		if q.Dist2(at) < p.Outline[best].Dist2(at) {
			best = i
		}
	}
	return best
}

// Shapeless reports that the piece does not seem to have the four sides that it should.
func (p *Piece) Shapeless() bool { return p.Doubt > shapelessCost && !p.FreeForm }

// Faint reports that too much of the outline is lost in the background.
func (p *Piece) Faint() bool { return p.Seen() < 1-faintShare }

// Finished reports a clump with no gap and no knob on its rim: the whole puzzle, or its picture on the box.
func (p *Piece) Finished() bool {
	const wobble = 1.05 // times its hull's length
	return p.Clump && len(p.Holes) == 0 && p.Outline.Perimeter() < wobble*geom.Hull(p.Outline).Perimeter()
}

// Poor reports an outline that another scan could improve on.
func (p *Piece) Poor() bool { return p.Clipped || p.Faint() || p.Shapeless() }

// Irregular reports that the single pieces are mostly far from four-sided, so that the puzzle cannot be a grid.
func Irregular(pieces []*Piece) bool { return usualDoubt(pieces) > irregularCost }

// Rectangular reports that they mostly have four clear, square corners. A cut may be neither this nor Irregular.
func Rectangular(pieces []*Piece) bool { return usualDoubt(pieces) < rectangularCost }

func usualDoubt(pieces []*Piece) float64 {
	var doubts []float64
	for _, p := range pieces {
		if !p.Clump {
			doubts = append(doubts, p.Doubt)
		}
	}
	if len(doubts) == 0 {
		return hopelessCost
	}
	return stats.Median(doubts)
}

// Odd reports a piece that is clearly seen, and yet not four-sided.
func (p *Piece) Odd() bool { return p.Clump || p.Shapeless() && !p.Clipped && !p.Faint() }
