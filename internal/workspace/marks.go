package workspace

import (
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/report"
)

// markOf names a spot for the journal.
func markOf(z *puzzle.Puzzle, s layout.Spot) mark {
	p, where, source := z.Pieces[s.Piece], report.Locate(z, s.Piece), z.Source(s.Piece)
	toScan, ahead := z.Own(s.Piece).ToOwn.Inverse(), p.Centre.Add(geom.Polar(p.Facing(p.SideAt(s.At))))
	facing := layout.Clockwise(toScan.Apply(ahead).Sub(toScan.Apply(p.Centre)).Angle() + math.Pi/2)
	return mark{source.Hash, source.Page, where.X, where.Y, facing, new(report.FromCorner(toScan.Apply(s.At)))}
}

// anySpot stands for a whole piece.
func anySpot(z *puzzle.Puzzle, index int) layout.Spot {
	return layout.Spot{Piece: index, At: z.Pieces[index].Middle(0)}
}

// spot returns where a mark lies on the piece that it points at. Without a point, that is the middle of the side that it faces.
func (m mark) spot(z *puzzle.Puzzle, sighting puzzle.Sighting) layout.Spot {
	if m.At != nil {
		return layout.Spot{Piece: sighting.Piece, At: sighting.ToOwn.Apply(toPoint(m.At[0], m.At[1]))}
	}
	p, from := z.Pieces[sighting.Piece], toPoint(m.X, m.Y)
	way := sighting.ToOwn.Apply(from.Add(geom.Polar(geom.Radians(m.Facing) - math.Pi/2))).Sub(sighting.ToOwn.Apply(from))
	return layout.Spot{Piece: sighting.Piece, At: p.Middle(p.SideFacing(way.Angle()))}
}

func toPoint(x, y float64) geom.Point { return geom.Pt(x, y).FromCentre() }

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
		return toPoint(m.At[0], m.At[1])
	}
	return toPoint(m.X, m.Y)
}

func (m mark) source() puzzle.Source { return puzzle.Source{Hash: m.Scan, Page: m.Page} }

// find returns the sighting that a mark points at.
func (f finder) find(m mark) (puzzle.Sighting, bool) {
	const reach = 0.3 // sizes: other flags move a centroid far less, and the next piece is far further
	for _, sighting := range f[m.source()] {
		if sighting.Seen.Centre.Dist(toPoint(m.X, m.Y)) < reach*sighting.Seen.Size {
			return sighting, true
		}
	}
	return puzzle.Sighting{}, false
}

// sidesTogether is how many sides make one statement, for each kind of answer.
var sidesTogether = map[guide.Verb]int{guide.Yes: 2, guide.No: 2, guide.Boundary: 1, guide.WorkOn: 1, takeOut: 1}

// answer returns what an entry says of the pieces that are there now. It has no sides if that is nothing.
func (f finder) answer(z *puzzle.Puzzle, e entry) guide.Answer {
	answer := guide.Answer{Verb: guide.Verb(e.Say)}
	together := sidesTogether[answer.Verb]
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

// A step is one thing that a person did to pieces that are there now, and can undo: an answer, or a take-out.
type step struct {
	id     int // of its entry
	answer guide.Answer
}

const takeOut = guide.Verb(sayTakeOut)

// stepsOf returns the journal's steps, oldest first.
func stepsOf(z *puzzle.Puzzle, j *journal) (steps []step) {
	f := newFinder(z)
	for _, e := range j.entries {
		if answer := f.answer(z, e); len(answer.Sides) > 0 {
			steps = append(steps, step{e.ID, answer})
		}
	}
	return steps
}

// inForce returns the answers among some steps, less what they say of pieces that were taken out later.
func inForce(steps []step) (left []step) {
	for _, s := range steps {
		if s.answer.Verb != takeOut {
			left = append(left, s)
			continue
		}
		for i := range left {
			left[i].answer = without(left[i].answer, s.answer.Sides[0].Piece)
		}
		left = slices.DeleteFunc(left, func(s step) bool { return len(s.answer.Sides) == 0 })
	}
	return left
}

// without returns an answer less what it says of one piece.
func without(answer guide.Answer, piece int) guide.Answer {
	rest := guide.Answer{Verb: answer.Verb}
	for sides := range slices.Chunk(answer.Sides, sidesTogether[answer.Verb]) {
		if answer.Verb == guide.WorkOn || !slices.ContainsFunc(sides, func(s layout.Spot) bool { return s.Piece == piece }) {
			rest.Sides = append(rest.Sides, sides...)
		}
	}
	return rest
}

func answersOf(steps []step) (answers []guide.Answer) {
	for _, s := range inForce(steps) {
		answers = append(answers, s.answer)
	}
	return answers
}
