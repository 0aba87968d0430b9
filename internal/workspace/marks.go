package workspace

import (
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/puzzle"
)

// markOf names a side for the journal.
func markOf(z *puzzle.Puzzle, side match.Side) mark {
	at, source := Locate(z, side.Piece()), z.Source(side.Piece())
	return mark{source.Hash, source.Page, at.X, at.Y, puzzle.Clockwise(z.Pieces[side.Piece()].Facing(side.Index()) + math.Pi/2)}
}

func toPoint(x, y float64) geom.Point { return geom.Pt(x-0.5, y-0.5) }

// finder looks up marks in the scans that are there now.
type finder map[puzzle.Source][]puzzle.Sighting

func newFinder(z *puzzle.Puzzle) finder {
	f := finder{}
	for i, scan := range z.Scans {
		key := puzzle.Source{Hash: scan.Source.Hash, Page: scan.Source.Page}
		f[key] = append(f[key], z.Sightings[i]...)
	}
	return f
}

// find returns the sighting that a mark points at.
func (f finder) find(m mark) (puzzle.Sighting, bool) {
	const reach = 0.3 // sizes: other flags move a centroid far less, and the next piece is far further
	for _, sighting := range f[puzzle.Source{Hash: m.Scan, Page: m.Page}] {
		if sighting.Seen.Centre.Dist(toPoint(m.X, m.Y)) < reach*sighting.Seen.Size {
			return sighting, true
		}
	}
	return puzzle.Sighting{}, false
}

// sidesTogether is how many sides make one statement, for each kind of answer.
var sidesTogether = map[guide.Verb]int{guide.Yes: 2, guide.No: 2, guide.Boundary: 1, guide.WorkOn: 1}

// answer returns what an entry says of the pieces that are there now. It has no sides if that is nothing.
func (f finder) answer(z *puzzle.Puzzle, e entry) guide.Answer {
	answer := guide.Answer{Verb: guide.Verb(e.Say)}
	together := sidesTogether[answer.Verb]
	if together == 0 {
		return answer
	}
	for marks := range slices.Chunk(e.Sides, together) {
		var sides []match.Side
		for _, m := range marks {
			if sighting, ok := f.find(m); ok {
				from := toPoint(m.X, m.Y)
				way := sighting.ToOwn.Apply(from.Add(geom.Polar(geom.Radians(m.Facing) - math.Pi/2))).Sub(sighting.ToOwn.Apply(from))
				sides = append(sides, match.SideOf(sighting.Piece, z.Pieces[sighting.Piece].SideFacing(way.Angle())))
			}
		}
		if len(sides) == together {
			answer.Sides = append(answer.Sides, sides...)
		}
	}
	return answer
}

// answers returns the journal's answers about pieces that are there now, and the ID of each.
func (w *Workspace) answers() (answers []guide.Answer, ids []int) {
	f := newFinder(w.puzzle)
	for _, e := range w.journal.entries {
		if answer := f.answer(w.puzzle, e); len(answer.Sides) > 0 {
			answers, ids = append(answers, answer), append(ids, e.ID)
		}
	}
	return answers, ids
}
