// Package colour weighs the print along two edges as evidence that they are mates.
//
// It needs no known mates, so it can lead where shapes are alike. Across a true seam, print changes about as much
// as it does just inside the pieces. Agreement counts for more the rarer the colour is in the puzzle: white against
// white says nothing in a white picture, and a red stripe that meets a red stripe says a lot.
package colour

import (
	"math"

	"puzzler/internal/jigsaw/piece"
)

// These were fitted to the true seams of six real puzzles, whose best values differed little.
const (
	chromaWeight = 2.5  // light changes brightness more than hue
	leastChange  = 18   // levels by which plain print differs across a seam
	busyShare    = 0.6  // of the change inside the pieces adds to that
	lightShare   = 0.1  // of their brightness by which two pieces are lit differently
	busyWeight   = 0.8  // of the log of how much busier one side's print is
	abrupt       = 0.04 // chance that the print changes just at the cut
	readings     = 5    // independent ones in a seam as long as a piece, if its print varies all along
)

// Point is the print at one point of an edge.
type Point struct {
	Colour        [3]float32 // brightness, and weighted chroma
	busy, logBusy float32    // the square of its change nearby
	rarity        float32    // one over the root of its mean likeness to the puzzle's print; 0 if that is plain
}

func weighted(c [3]uint8) [3]float32 {
	return [3]float32{float32(c[0]), chromaWeight * float32(c[1]), chromaWeight * float32(c[2])}
}

func apart2(a, b [3]float32) float32 {
	y, cb, cr := a[0]-b[0], a[1]-b[1], a[2]-b[2]
	return y*y + cb*cb + cr*cr
}

// Depth is how far inside the outline print is read.
type Depth int

// The nearer reading is the better, unless the blade's bevel or a side wall reaches it, as on small pieces.
const (
	Near Depth = iota
	PastBevel
)

// read returns the print at a depth, and a step further in.
func (d Depth) read(rim piece.Rim) (at, further [3]float32) {
	if d == PastBevel {
		return weighted(rim.Deep), weighted(rim.Deeper)
	}
	return weighted(rim.Near), weighted(rim.Deep)
}

func (d Depth) point(rims []piece.Rim, i int) Point {
	const along, grain = 6, 4 // outline points, about as far as across a seam; levels
	n := len(rims)
	near, further := d.read(rims[i])
	after, _ := d.read(rims[(i+along)%n])
	before, _ := d.read(rims[(i+n-along%n)%n])
	busy := apart2(near, further) + apart2(after, before)/4
	return Point{Colour: near, busy: busy, logBusy: float32(math.Log(float64(busy)+grain*grain)) / 2}
}

// likeness is 1 for the same print, and falls off with a long tail.
func likeness(a, b *Point) float32 {
	change := leastChange*leastChange + busyShare*busyShare*(a.busy+b.busy)/2
	light := lightShare * (a.Colour[0] + b.Colour[0]) / 2
	y, cb, cr, busier := a.Colour[0]-b.Colour[0], a.Colour[1]-b.Colour[1], a.Colour[2]-b.Colour[2], a.logBusy-b.logBusy
	unlike := 1 + y*y/(change+light*light) + (cb*cb+cr*cr)/change + busyWeight*busier*busier
	return 1 / (unlike * unlike)
}

// Palette is a sample of the print along all the edges of a puzzle.
type Palette struct {
	depth  Depth
	sample []Point
	worth  float64
}

// NewPalette samples some pieces.
func NewPalette(pieces []*piece.Piece, depth Depth) *Palette {
	const (
		size   = 96
		stride = 0.618034 // of an outline from one sample to the next: the golden ratio never repeats
		plain  = 0.75     // worth of bare card, whose stains and shading say nothing
	)
	p := &Palette{depth: depth}
	for k := 0; k < size && len(pieces) > 0; k++ {
		rims := pieces[k*len(pieces)/size].Rim
		p.sample = append(p.sample, depth.point(rims, int(float64(k*len(rims))*stride)%len(rims)))
	}
	for i := range p.sample {
		p.worth -= math.Log(float64(p.usual(&p.sample[i]))) / size
	}
	p.worth = max(p.worth-plain, 0)
	return p
}

// usual returns a point's mean likeness to the puzzle's print.
func (p *Palette) usual(at *Point) float32 {
	const unsampled = 0.2 // of a point like it, which a larger sample might have held
	sum := float32(unsampled)
	for i := range p.sample {
		sum += likeness(at, &p.sample[i])
	}
	return sum / float32(len(p.sample))
}

// Worth returns about how many log odds a point of print that agrees is worth. It is 0 for plain backs.
func (p *Palette) Worth() float64 { return p.worth }

// Edge is the print round one outline.
type Edge struct {
	depth  Depth
	rims   []piece.Rim
	rarity []float32 // for every few points
}

const rarityStep = 4 // outline points

// Edge weighs the print round a piece.
func (p *Palette) Edge(of *piece.Piece) Edge {
	e := Edge{depth: p.depth, rims: of.Rim}
	if of.Unprinted && p.worth > 0 {
		e.rarity = []float32{0}
		return e
	}
	for i := 0; i < len(of.Rim) && p.worth > 0; i += rarityStep {
		e.rarity = append(e.rarity, float32(1/math.Sqrt(float64(p.usual(new(p.depth.point(of.Rim, i)))))))
	}
	return e
}

// Point returns the print at point i of the outline. The zero Edge is plain.
func (e Edge) Point(i int) Point {
	if e.rarity == nil {
		return Point{}
	}
	at := e.depth.point(e.rims, i)
	at.rarity = e.rarity[(i+rarityStep/2)/rarityStep%len(e.rarity)]
	return at
}

// Comparison gathers the points of a seam, about a twentieth of a piece apart. The zero value has none.
type Comparison struct {
	logs, product float64
	count         int
	recent        [6][2]*Point // a ring
	varied        float32      // sums how unlike each point is to the oldest of those
}

// Add takes in a point, and three round the one that it would lie against, since a line may cross the seam askew.
func (c *Comparison) Add(a, before, b, after *Point) {
	const safe = 16 // points whose ratios can be multiplied without overflow, which spares most logarithms
	if a.rarity == 0 || b.rarity == 0 {
		return
	}
	if c.count%safe == 0 {
		c.logs, c.product = c.total(), 1
	}
	ratio := a.rarity * (likeness(a, before)*before.rarity + likeness(a, b)*b.rarity + likeness(a, after)*after.rarity) / 3
	c.product *= float64((1-abrupt)*ratio + abrupt)
	oldest := &c.recent[c.count%len(c.recent)]
	if oldest[0] != nil {
		c.varied += 1 - (likeness(a, oldest[0])+likeness(b, oldest[1]))/2
	}
	*oldest = [2]*Point{a, b}
	c.count++
}

func (c *Comparison) total() float64 {
	if c.count == 0 {
		return 0
	}
	return c.logs + math.Log(c.product)
}

// Odds returns the log of how much likelier the print is for mates than for impostors, if the seam is as long as a piece.
func (c *Comparison) Odds() float64 {
	const softCap = 7.0 // log odds: print can change abruptly along a whole side, and repeat elsewhere
	mean, worth := c.total()/float64(max(c.count, 1)), float64(readings)
	if mean > 0 { // One colour all along, as in a sky, agrees only once.
		worth = 1 + readings*float64(c.varied)/float64(max(c.count-len(c.recent), 1))
	}
	return softCap * math.Asinh(worth*mean/softCap)
}

// Cautious returns what the odds of some print are worth if a side's mate may be absent. Print that breaks still
// counts for much. Print that agrees proves little, since all the pieces along a horizon agree.
func Cautious(odds float64) float64 {
	const against, little, beyond = 0.6, 1.5, 0.1 // shares that count up to so many log odds, and past them
	return min(against*odds, against*little+beyond*(odds-little))
}

// Busy returns by how many levels the print changes just inside a point of an outline.
func Busy(rim piece.Rim) float64 {
	return math.Sqrt(float64(apart2(Near.read(rim))))
}
