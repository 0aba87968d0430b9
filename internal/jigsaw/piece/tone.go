package piece

import (
	"math"
	"slices"
)

// Tone sums up the colours of a piece's face, in levels.
type Tone struct {
	Mean   [3]float64 // Y, Cb and Cr
	Spread float64    // of its points from that
}

// Tone reads the face just inside the outline.
func (p *Piece) Tone() (t Tone) {
	const run = 8 // outline points that are averaged, against the grain of card and print
	var count, squares float64
	for rims := range slices.Chunk(p.Rim, run) {
		count++
		for k := range t.Mean {
			level := 0.0
			for _, rim := range rims {
				level += float64(rim.Deep[k]) / float64(len(rims))
			}
			t.Mean[k], squares = t.Mean[k]+level, squares+level*level
		}
	}
	for k := range t.Mean {
		t.Mean[k] /= max(count, 1)
		squares -= count * square(t.Mean[k])
	}
	t.Spread = math.Sqrt(max(squares, 0) / max(count, 1))
	return t
}

// Plain reports a face of one colour, as bare card is.
func (t Tone) Plain() bool {
	const grain = 10 // levels by which card and a scanner's light vary
	return t.Spread < grain
}

// From returns how many levels a face is from being plain and of some colour. Light changes brightness more than hue.
func (t Tone) From(colour [3]float64) float64 {
	const brightness = 0.4 // weight
	return math.Sqrt(square(brightness*(t.Mean[0]-colour[0]))+square(t.Mean[1]-colour[1])+square(t.Mean[2]-colour[2])) + t.Spread
}
