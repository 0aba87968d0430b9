package rules

import (
	"math"
	"slices"

	"puzzler/internal/cut/graph"
)

const (
	// likeness is the difference in mm below which two pieces could take each other's place: two kerfs.
	likeness = 0.3
	// likenessOfPitch takes over for pieces too small to differ by that much.
	likenessOfPitch = 0.015
)

// mark describes one knob of a piece in a way that turning the piece does not change.
type mark struct {
	reach  float64 // from the centroid to the knob; negative for a socket
	stride float64 // from the knob to the next
}

// twins returns each changed piece whose knobs and sockets lie within tolerance
// of an earlier or unchanged piece's. Unchanged pieces are known to differ.
func twins(g *graph.Graph, unchanged []bool, tolerance float64) []int {
	type view struct {
		marks []mark
		turn  int
		area  float64
	}
	var found []int
	changed := len(slices.DeleteFunc(slices.Clone(unchanged), func(same bool) bool { return same }))
	all, seen := make([][]mark, len(g.Pieces)), make(map[[4]int][]view, 6*changed)
	// When few pieces have changed, only the keys that they will look under are worth filling.
	few := changed < len(g.Pieces)/8
	for i := range all {
		all[i] = marksOf(g, i)
		if few && !unchanged[i] && len(all[i]) > 0 {
			for _, key := range keysNear(all[i], tolerance) {
				seen[key] = nil
			}
		}
	}
	for _, known := range []bool{true, false} {
		for i := range g.Pieces {
			if unchanged[i] != known {
				continue
			}
			marks, area := all[i], g.Pieces[i].Area
			// Growing a piece by the tolerance adds about this much to its area.
			slack := 4 * math.Sqrt(area) * tolerance
			same := func(v view) bool { return math.Abs(area-v.area) < slack && alike(marks, v.marks, v.turn, tolerance) }
			if !known && len(marks) > 0 && slices.ContainsFunc(keysNear(marks, tolerance), func(key [4]int) bool { return slices.ContainsFunc(seen[key], same) }) {
				found = append(found, i)
			}
			for turn := range marks {
				key := keyOf(marks, turn, tolerance, [4]float64{})
				if views, wanted := seen[key]; wanted || !few {
					seen[key] = append(views, view{marks, turn, area})
				}
			}
		}
	}
	return found
}

func marksOf(g *graph.Graph, piece int) []mark {
	centre, all := g.Pieces[piece].Centroid, make([]*graph.Knob, 0, usualSides)
	for _, s := range g.Pieces[piece].Sides {
		if b := &g.Borders[s.Border]; b.Locks() {
			all = append(all, &b.Knob)
		}
	}
	marks := make([]mark, len(all))
	for k, knob := range all {
		marks[k] = mark{knob.Centre.Dist(centre), knob.Centre.Dist(all[(k+1)%len(all)].Centre)}
		if knob.Socket == piece {
			marks[k].reach *= -1
		}
	}
	return marks
}

// keyOf files a piece by two of its marks, each measure moved by so many tolerances.
func keyOf(marks []mark, turn int, tolerance float64, moves [4]float64) (key [4]int) {
	a, b := marks[turn], marks[(turn+1)%len(marks)]
	for k, v := range [4]float64{a.reach, a.stride, b.reach, b.stride} {
		key[k] = int(math.Floor((v/tolerance + moves[k]) / 2))
	}
	return key
}

// keysNear returns every key under which a piece like this one could be filed.
func keysNear(marks []mark, tolerance float64) [][4]int {
	keys := make([][4]int, 16)
	for i := range keys {
		var moves [4]float64
		for k := range moves {
			moves[k] = float64(i>>k&1)*2 - 1
		}
		keys[i] = keyOf(marks, 0, tolerance, moves)
	}
	return keys
}

func alike(a, b []mark, turn int, tolerance float64) bool {
	if len(a) != len(b) {
		return false
	}
	for k, m := range a {
		if n := b[(k+turn)%len(b)]; math.Abs(m.reach-n.reach) > tolerance || math.Abs(m.stride-n.stride) > tolerance {
			return false
		}
	}
	return true
}
