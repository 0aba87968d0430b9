package layout

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/rules"
	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// nudge mends faulty pieces by a random walk of their corners, in which no
// step may spoil a sound piece. Beside a figure or a ragged coast most faults
// are a cut that grazes the shore, and merging would make giants of them all.
func (m *merger) nudge(ctx context.Context, faults []rules.Fault, rng *rand.Rand) {
	const (
		steps      = 60
		longStride = 0.4 // pitches
	)
	exits := map[int][]graph.Side{}
	for i, b := range m.Borders {
		exits[b.From] = append(exits[b.From], graph.Side{Border: i})
		exits[b.To] = append(exits[b.To], graph.Side{Border: i, Backward: true})
	}
	for piece, sides := range m.Pieces {
		// A runt is better merged than stretched.
		if faults[piece] == "" || faults[piece] == rules.Small || ctx.Err() != nil {
			continue
		}
		var walk []change
		for step := 0; step < steps && faults[piece] != ""; step++ {
			around := exits[m.Start(sides.Sides[rng.IntN(len(sides.Sides))])]
			stride := longStride * m.limits.Pitch * (0.3 + 0.7*float64(step)/steps)
			c := m.remember(around, faults)
			if m.move(around, geom.Pt(jitter(rng, stride), jitter(rng, stride))) && m.recheck(c, faults) {
				walk = append(walk, c)
			} else {
				m.undo(c, faults)
			}
		}
		for i := len(walk) - 1; i >= 0 && faults[piece] != ""; i-- {
			m.undo(walk[i], faults)
		}
	}
}

// change is what the borders and pieces at a junction were before it moved.
type change struct {
	paths  map[int][]geom.Point
	faults map[int]rules.Fault
}

func (m *merger) remember(around []graph.Side, faults []rules.Fault) change {
	c := change{map[int][]geom.Point{}, map[int]rules.Fault{}}
	for _, s := range around {
		c.paths[s.Border] = m.Borders[s.Border].Path
		if piece := m.Across(s); piece != graph.Outside {
			c.faults[piece] = faults[piece]
		}
	}
	return c
}

func (m *merger) undo(c change, faults []rules.Fault) {
	for border, path := range c.paths {
		m.Borders[border].Path = path
	}
	for piece, fault := range c.faults {
		faults[piece] = fault
	}
}

// recheck brings the changed pieces' faults up to date, and reports false if one that was sound is no longer.
func (m *merger) recheck(c change, faults []rules.Fault) bool {
	for piece, was := range c.faults {
		faults[piece] = m.faultOf(piece)
		if was == "" && faults[piece] != "" {
			return false
		}
	}
	return true
}

// move shifts a junction, and bends its free borders to follow. One on the outline or a shore slides along that.
func (m *merger) move(around []graph.Side, by geom.Point) bool {
	isFree := func(s graph.Side) bool { return m.Borders[s.Border].Free() }
	given := slices.DeleteFunc(slices.Clone(around), isFree)
	from := m.Path(around[0])[0]
	to := shape.Round(from.Add(by))
	if len(given) > 0 {
		if len(given) != 2 || len(around) == 2 || given[0].Border == given[1].Border {
			return false
		}
		if by.X < 0 {
			slices.Reverse(given)
		}
		to = m.slide(given[0], given[1], math.Abs(by.X))
	}
	for _, s := range around {
		if !isFree(s) {
			continue
		}
		path := m.Path(s)
		for i := range path {
			path[i] = path[i].Add(to.Sub(from).Mul(1 - float64(i)/float64(len(path)-1)))
		}
		m.SetPath(s, shape.RoundPath(path))
	}
	return !slices.ContainsFunc(around, func(s graph.Side) bool { return len(m.Borders[s.Border].Path) < 2 })
}

// slide moves the start that two sides share some way along the first, and returns where it then is.
func (m *merger) slide(ahead, behind graph.Side, distance float64) geom.Point {
	track := shape.NewTrack(m.Path(ahead))
	distance = min(distance, 0.8*track.Length())
	to, _ := track.At(distance)
	m.SetPath(ahead, shape.RoundPath(slices.Concat([]geom.Point{to}, track.Between(distance, track.Length()), track.Path[len(track.Path)-1:])))
	m.SetPath(behind, shape.RoundPath(slices.Concat([]geom.Point{to}, shape.Reversed(track.Between(0, distance)), m.Path(behind))))
	return shape.Round(to)
}
