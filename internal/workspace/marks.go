package workspace

import (
	"math"
	"slices"

	"puzzler/internal/describe"
	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/jigsaw"
)

// markOf names a spot for the journal.
func markOf(z *puzzle.Puzzle, s layout.Spot) mark {
	p, toScan := z.Pieces[s.Piece], z.Own(s.Piece).ToOwn.Inverse()
	m, ahead := centroidMark(z, p), p.Centre.Add(geom.Polar(p.Facing(p.SideAt(s.At))))
	m.Facing = layout.Clockwise(toScan.Apply(ahead).Sub(toScan.Apply(p.Centre)).Angle() + math.Pi/2)
	m.At = new(fromPoint(toScan.Apply(s.At)))
	return m
}

// centroidMark names a piece as one scan shows it.
func centroidMark(z *puzzle.Puzzle, p *piece.Piece) mark {
	source, at := z.Scans[p.Scan].Source, fromPoint(p.Centre)
	return mark{Scan: source.Hash, Page: source.Page, X: at[0], Y: at[1]}
}

// anySpot stands for a whole piece.
func anySpot(z *puzzle.Puzzle, index int) layout.Spot {
	return layout.Spot{Piece: index, At: z.Pieces[index].Middle(0)}
}

// spot returns where a mark lies on the piece that it points at. Without a point, that is the middle of the side that it faces.
func (m mark) spot(z *puzzle.Puzzle, sighting puzzle.Sighting) layout.Spot {
	if m.At != nil {
		return layout.Spot{Piece: sighting.Piece, At: sighting.ToOwn.Apply(m.place())}
	}
	p, from := z.Pieces[sighting.Piece], m.centroid()
	way := sighting.ToOwn.Apply(from.Add(geom.Polar(geom.Radians(m.Facing) - math.Pi/2))).Sub(sighting.ToOwn.Apply(from))
	return layout.Spot{Piece: sighting.Piece, At: p.Middle(p.SideFacing(way.Angle()))}
}

// toPoint and fromPoint convert between the journal's pixels, counted from a picture's corner, and the stages'.
func toPoint(at [2]float64) geom.Point { return geom.Pt(at[0], at[1]).FromCentre() }

func fromPoint(p geom.Point) [2]float64 { return describe.Pair(jigsaw.Point(p.FromCorner())) }

// finder looks up marks in the scans that are there now, and in those that are remembered.
type finder map[puzzle.Source][]puzzle.Sighting

func newFinder(z *puzzle.Puzzle) finder {
	f := finder{}
	for source, sightings := range z.Recalled {
		f[source] = slices.DeleteFunc(slices.Clone(sightings), func(s puzzle.Sighting) bool { return s.Doubtful })
	}
	for i, scan := range z.Scans {
		key := contentOf(scan.Source)
		f[key] = append(f[key], z.Sightings[i]...)
	}
	return f
}

// contentOf returns a source less its file's name, which the journal does not go by.
func contentOf(source puzzle.Source) puzzle.Source {
	return puzzle.Source{Hash: source.Hash, Page: source.Page}
}

// place returns the point that a mark names, or failing that its piece's centroid.
func (m mark) place() geom.Point {
	if m.At != nil {
		return toPoint(*m.At)
	}
	return m.centroid()
}

func (m mark) centroid() geom.Point { return toPoint([2]float64{m.X, m.Y}) }

func (m mark) source() puzzle.Source { return puzzle.Source{Hash: m.Scan, Page: m.Page} }

// find returns the sighting that a mark points at.
func (f finder) find(m mark) (puzzle.Sighting, bool) {
	const reach = 0.3 // sizes: other flags move a centroid far less, and the next piece is far further
	for _, sighting := range f[m.source()] {
		if sighting.Seen.Centre.Dist(m.centroid()) < reach*sighting.Seen.Size {
			return sighting, true
		}
	}
	return puzzle.Sighting{}, false
}

// answer returns what an entry says of the pieces that are there now. It has no sides if that is nothing.
func (f finder) answer(z *puzzle.Puzzle, e entry) guide.Answer {
	answer := guide.Answer{Verb: guide.Verb(e.Say)}
	together := guide.SidesTogether[answer.Verb]
	if together == 0 {
		return answer
	}
	for marks := range slices.Chunk(e.Sides, together) {
		var sides []layout.Spot
		for _, m := range marks {
			if sighting, ok := f.find(m); ok {
				sides = append(sides, m.spot(z, sighting))
			}
		}
		if len(sides) == together {
			answer.Sides = append(answer.Sides, sides...)
		}
	}
	return answer
}

// stepsOf returns what the journal says of the pieces that are there now, oldest first, and the ID of each entry.
func stepsOf(z *puzzle.Puzzle, j *journal) (steps []guide.Answer, ids []int) {
	f := newFinder(z)
	for _, e := range j.entries {
		if step := f.answer(z, e); len(step.Sides) > 0 {
			steps, ids = append(steps, step), append(ids, e.ID)
		}
	}
	return steps, ids
}
