// Package score marks a jigsaw's solution against its truth, simulated or real.
//
// A seam is two pieces side by side. It is right when the truth has the same two
// sides touching, so a solution that is turned as a whole scores the same.
package score

import (
	"cmp"
	"encoding/json"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"

	"puzzler/internal/simulate/scans"
)

// Piece is a piece as solution.json has it.
type Piece struct {
	Number   int
	File     string
	X, Y     float64
	Group    *int // nil if it is unplaced
	Row, Col int
	Angle    float64
	Sure     bool

	At         *[2]float64
	Neighbours []int // numbers
}

// Marks are a solution's score.
type Marks struct {
	Pieces, Seams   int // in the truth
	Found, Spurious int
	Right, Wrong    int // seams
	WrongSure       int // wrong seams between sure pieces, and sure pieces with only wrong seams
}

// Perfect reports that every piece and seam was found, and nothing else.
func (m Marks) Perfect() bool {
	return m == Marks{Pieces: m.Pieces, Seams: m.Seams, Found: m.Pieces, Right: m.Seams}
}

// ReadTruth reads the truth.json in a folder. Its Rows is 0 if the solution is unknown, and an unknown Angle is NaN.
func ReadTruth(folder string) (truth scans.Truth, err error) {
	data, err := os.ReadFile(filepath.Join(folder, "truth.json"))
	var angles struct{ Pieces []struct{ Angle *float64 } }
	if err == nil {
		err = cmp.Or(json.Unmarshal(data, &truth), json.Unmarshal(data, &angles))
	}
	for i, p := range angles.Pieces {
		if p.Angle == nil {
			truth.Pieces[i].Angle = math.NaN()
		}
	}
	return truth, err
}

// Key holds the true piece that each number stands for.
type Key map[int]Known

// Known is a true piece, with its index in the truth.
type Known struct {
	scans.Piece
	Index int
}

// Identify pairs the pieces that were found with true ones, by where they lie.
func Identify(found []Piece, truth scans.Truth) Key {
	const reach = 0.35 // piece sizes
	key, free := Key{}, make([]Known, len(truth.Pieces))
	for i, p := range truth.Pieces {
		free[i] = Known{p, i}
	}
	for _, p := range found {
		near := func(t Known) bool {
			return t.File == p.File && math.Hypot(t.X-p.X, t.Y-p.Y) < reach*truth.PieceSize
		}
		if i := slices.IndexFunc(free, near); i >= 0 {
			key[p.Number] = free[i]
			free = slices.Delete(free, i, i+1)
		}
	}
	return key
}

// steps leads up, right, down and left.
var steps = [4]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

const right, down = 1, 2

// Fits reports whether, with both turned by their angles, b truly lies on the right of a.
func (k Key) Fits(a, b Piece) bool {
	trueA, trueB := k[a.Number], k[b.Number]
	if trueA.At == nil || trueB.At == nil {
		return k.adjoins(a, b, right)
	}
	// Where a piece goes on a clump says little of the way to the clump's centroid.
	onRight := offset(trueA.At, trueB.At).Rotate(-turn(a, trueA)).X > 0 || trueA.Joined+trueB.Joined > 0
	return onRight && turnedAlike(a, b, trueA, trueB) && slices.Contains(trueA.Neighbours, trueB.Index)
}

func (k Key) adjoins(a, b Piece, way int) bool {
	trueA, knownA := k[a.Number]
	trueB, knownB := k[b.Number]
	if math.IsNaN(trueA.Angle + trueB.Angle) {
		return knownA && knownB && slices.Contains(steps[:], cell(trueB.Piece).Sub(cell(trueA.Piece)))
	}
	turns := func(from, to float64) int { return int(math.Round((to-from)/90)) & 3 }
	turn := turns(a.Angle, trueA.Angle)
	return knownA && knownB && turn == turns(b.Angle, trueB.Angle) && cell(trueB.Piece).Sub(cell(trueA.Piece)) == steps[(way+turn)&3]
}

func cell(p scans.Piece) image.Point { return image.Pt(p.Col, p.Row) }

// Solution marks a solution.
func Solution(pieces []Piece, truth scans.Truth) Marks {
	key := Identify(pieces, truth)
	m := Marks{Pieces: len(truth.Pieces), Found: len(key), Spurious: len(pieces) - len(key)}
	if len(truth.Pieces) > 0 && truth.Pieces[0].At != nil {
		return m.byPoses(pieces, truth, key)
	}
	if truth.Rows == 0 {
		return m
	}
	m.Seams = countSeams(truth)
	grid := map[[3]int]Piece{}
	for _, p := range pieces {
		if p.Group == nil {
			continue
		}
		at := [3]int{*p.Group, p.Row, p.Col}
		if _, taken := grid[at]; taken {
			m.Wrong++
		}
		grid[at] = p
	}
	anyRight := map[int]bool{}
	for at, a := range grid {
		for _, way := range []int{right, down} {
			b, ok := grid[[3]int{at[0], at[1] + steps[way].Y, at[2] + steps[way].X}]
			if !ok {
				continue
			}
			good := key.adjoins(a, b, way)
			m.count(good, a.Sure && b.Sure)
			anyRight[a.Number], anyRight[b.Number] = anyRight[a.Number] || good, anyRight[b.Number] || good
		}
	}
	for _, p := range grid {
		if good, joined := anyRight[p.Number]; p.Sure && joined && !good {
			m.WrongSure++
		}
	}
	return m
}

func (m *Marks) count(good, sure bool) {
	if good {
		m.Right++
		return
	}
	m.Wrong++
	if sure {
		m.WrongSure++
	}
}

func countSeams(truth scans.Truth) (seams int) {
	filled := map[image.Point]bool{}
	for _, p := range truth.Pieces {
		filled[cell(p)] = true
	}
	for at := range filled {
		for _, way := range []int{right, down} {
			if filled[at.Add(steps[way])] {
				seams++
			}
		}
	}
	return seams
}
