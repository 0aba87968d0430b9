// Package knob puts connectors on the borders of a layout, and moves, flips or
// shrinks them until the whole puzzle keeps the rules.
package knob

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/rules"
	"puzzler/internal/cut/shape"
)

// Style is how the knobs should look.
type Style struct {
	Irregularity float64
	Classic      bool // pieces are in rows and columns, and mostly have two knobs facing two sockets
	// Size, if not 0, gives all knobs one size, as a multiple of the usual. Otherwise each suits its border.
	Size float64
}

// shrink is the share of its radius that a knob keeps after finding no room.
const shrink = 0.88

// kinship is the least share of the family's radius at which a knob still looks one of it.
const kinship = 0.85

type placer struct {
	Style
	graph  *graph.Graph
	limits rules.Limits
	rng    *rand.Rand
	plain  []shape.Track // each border without a knob
	passed []bool        // pieces that are sound and have not changed since
}

// Add puts a knob on every border that can carry one. It returns a fault that
// it could not mend, or none if the puzzle now keeps every rule.
func Add(ctx context.Context, g *graph.Graph, limits rules.Limits, style Style, rng *rand.Rand) (rules.Fault, error) {
	p := placer{style, g, limits, rng, make([]shape.Track, len(g.Borders)), make([]bool, len(g.Pieces))}
	var inner []int
	for i := range g.Borders {
		if g.Borders[i].Free() {
			p.plain[i], inner = shape.NewTrack(g.Borders[i].Path), append(inner, i)
		}
	}
	// Short borders go first, because they have the least choice.
	slices.SortStableFunc(inner, func(a, b int) int { return cmp.Compare(p.plain[a].Length(), p.plain[b].Length()) })
	for _, border := range inner {
		if err := ctx.Err(); err != nil {
			return "", err
		}
		p.place(border, 1, false)
	}
	for fewest, stalled := math.MaxInt, 0; ; {
		faults, err := limits.Puzzle(ctx, g, p.passed)
		if err != nil {
			return "", err
		}
		var faulty []int
		for piece, fault := range faults {
			if fault != "" {
				faulty = append(faulty, piece)
			}
		}
		if len(faulty) == 0 {
			return "", nil
		}
		stalled += len(faulty)
		if len(faulty) < fewest-fewest/10 {
			fewest, stalled = len(faulty), 0
		}
		// A few stubborn pieces in a large puzzle deserve many rounds; otherwise another layout is cheaper.
		if stalled > min(3+len(faults)/50, 40) {
			return faults[faulty[0]], nil
		}
		for _, piece := range faulty {
			if faults[piece] == rules.Twin {
				p.vary(piece)
			} else {
				p.redo(piece, faults[piece] == rules.Loose)
			}
		}
	}
}

// vary draws one knob of a piece again, as freely as any style allows. A regular
// puzzle has so few likely shapes that drawing them all again would make new twins.
func (p *placer) vary(piece int) {
	sides := slices.DeleteFunc(slices.Clone(p.graph.Pieces[piece].Sides), func(s graph.Side) bool { return !p.graph.Borders[s.Border].Locks() })
	if len(sides) == 0 {
		return
	}
	border, free := sides[p.rng.IntN(len(sides))].Border, *p
	free.Irregularity = 1
	p.unlock(border)
	free.place(border, 1, false)
}

// redo draws a piece's knobs again, checking each in full. To make room for a
// loose piece, its knobs start small and its neighbours' are drawn after them.
func (p *placer) redo(piece int, makeRoom bool) {
	borders := p.strip(nil, piece)
	p.rng.Shuffle(len(borders), func(i, j int) { borders[i], borders[j] = borders[j], borders[i] })
	own := len(borders)
	if makeRoom {
		for _, neighbour := range p.graph.Neighbours(piece) {
			borders = p.strip(borders, neighbour)
		}
	}
	for i, border := range borders {
		scale := 1.0
		if makeRoom && i < own {
			scale = 0.7
		}
		p.place(border, scale, true)
	}
}

// strip takes the knobs off a piece, and adds its free borders to a list.
func (p *placer) strip(borders []int, piece int) []int {
	for _, s := range p.graph.Pieces[piece].Sides {
		if p.graph.Borders[s.Border].Free() && !slices.Contains(borders, s.Border) {
			p.unlock(s.Border)
			borders = append(borders, s.Border)
		}
	}
	return borders
}

func (p *placer) unlock(border int) {
	b := &p.graph.Borders[border]
	b.Path, b.Knob = p.plain[border].Path, graph.Knob{}
	p.passed[b.Left], p.passed[b.Right] = false, false
}

// place tries ever smaller knobs on a border until one fits, or leaves it plain.
func (p *placer) place(border int, scale float64, thorough bool) {
	b, plain, gap := &p.graph.Borders[border], p.plain[border], p.limits.Gap()
	side, least := p.side(b), leastRadius(gap)
	if p.Size > 0 {
		least = max(least, scale*kinship*p.familyRadius())
	}
	roam := plain.Length() * (0.08 + 0.06*p.Irregularity)
	for radius := max(least, scale*p.radius(plain.Length())); ; radius = max(least, radius*shrink) {
		flips := []float64{1, 1, -1}
		if radius == least {
			flips = slices.Repeat([]float64{1, -1}, 12)
		}
		for _, flip := range flips {
			path, knob, ok := newDesign(p.rng, radius, side*flip, gap, p.Irregularity).draw(plain, roam)
			if !ok || shape.Pinched(path, gap) {
				roam *= 1.2 // look farther for a straight stretch
				continue
			}
			knob.Socket, knob.Unpinched = b.Left, true
			if side*flip > 0 {
				knob.Socket = b.Right
			}
			b.Path, b.Knob = path, knob
			if p.fits(border, knob.Socket, thorough) && p.fits(border, b.Left+b.Right-knob.Socket, thorough) {
				return
			}
		}
		if radius == least {
			b.Path, b.Knob = plain.Path, graph.Knob{}
			return
		}
		roam *= 1.15
	}
}

// fits checks a new knob against one of its pieces. The quick check finds nearly all that the thorough one does.
func (p *placer) fits(border, piece int, thorough bool) bool {
	sides := p.graph.Pieces[piece].Sides
	if thorough {
		return p.limits.Piece(p.graph, sides) == ""
	}
	return p.limits.Clear(p.graph, border, sides)
}

// Radii of heads, in pitches. Irregular cells have more and shorter borders than a grid's, which knobs of one size must all fit.
const classicRadius, irregularRadius, irregularFamilyRadius = 0.142, 0.128, 0.112

// radius chooses the size of a head for a border of the given length.
func (p *placer) radius(length float64) float64 {
	const largest = 0.2 // of the length
	if p.Size > 0 {
		return p.familyRadius() * between(p.rng, 0.96, 1.04)
	}
	ofPitch := irregularRadius
	if p.Classic {
		ofPitch = classicRadius
	}
	spread := 0.07 + 0.09*p.Irregularity
	return min(ofPitch*p.limits.Pitch, largest*length) * between(p.rng, 1-spread, 1+spread)
}

// familyRadius is the size of a head when all are alike.
func (p *placer) familyRadius() float64 {
	if p.Classic {
		return classicRadius * p.Size * p.limits.Pitch
	}
	return irregularFamilyRadius * p.Size * p.limits.Pitch
}

// side chooses which way a knob would best point.
func (p *placer) side(b *graph.Border) float64 {
	right, left := p.graph.Pieces[b.Right], p.graph.Pieces[b.Left]
	var intoRight bool
	if p.Classic {
		intoRight = ((right.Row+right.Col)%2 == 0) == (right.Row == left.Row)
		if p.rng.Float64() < 0.4*p.Irregularity {
			intoRight = !intoRight
		}
	} else {
		// Sockets go where there are fewest, so that no piece is eaten away.
		intoRight = p.surplus(b.Right)-p.surplus(b.Left) > between(p.rng, -2, 2)
	}
	if intoRight {
		return 1
	}
	return -1
}

// surplus returns how many more knobs than sockets a piece has.
func (p *placer) surplus(piece int) float64 {
	sum := 0.0
	for _, s := range p.graph.Pieces[piece].Sides {
		switch b := &p.graph.Borders[s.Border]; {
		case !b.Locks():
		case b.Knob.Socket == piece:
			sum--
		default:
			sum++
		}
	}
	return sum
}
