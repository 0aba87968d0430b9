package puzzle

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/recognise"
)

// Sighting is a piece as one scan shows it. A piece that was seen again has several.
type Sighting struct {
	Seen      *piece.Piece
	Piece     int             // index in the puzzle
	ToOwn     geom.Homography // from this scan's pixels to those of the piece as the puzzle has it
	OtherFace bool            // so that map mirrors
	Doubtful  bool            // it is of the other face, and may as well be that of a twin
}

// A known is a sighting, and which piece it is of.
type known struct {
	*piece.Piece
	recognise.Identity
}

// merge makes one piece of each one's sightings, in the order of their first. It returns those that were seen from one face only.
// Sightings from the given scan on are only remembered.
func (z *Puzzle) merge(all []known, firstGone int) (oneFaced []int) {
	byFirst := make([][]known, len(all))
	var seen []*piece.Piece
	for _, k := range all {
		byFirst[k.First], seen = append(byFirst[k.First], k), append(seen, k.Piece)
	}
	present := func(sightings []known) []known {
		return slices.DeleteFunc(slices.Clone(sightings), func(k known) bool { return k.Scan >= firstGone })
	}
	var bothFaces [][2]piece.Tone
	for _, sightings := range byFirst {
		if faces := byFace(present(sightings)); len(faces[1]) > 0 {
			bothFaces = append(bothFaces, [2]piece.Tone{faces[0][0].Tone(), faces[1][0].Tone()})
		}
	}
	card, levels := cardColour(bothFaces), lens.Levels(z.Frames()[:firstGone], slices.DeleteFunc(seen, func(p *piece.Piece) bool { return p.Scan >= firstGone }))
	index, shown := make([]int, len(all)), make([]known, len(all))
	for first, sightings := range byFirst {
		faces := byFace(present(sightings))
		if len(faces[0]) == 0 {
			continue
		}
		const clearly = 2 // levels: two faces that are alike stay in the order of their scans
		if len(faces[1]) == 0 {
			oneFaced = append(oneFaced, len(z.Pieces))
		} else if faces[0][0].Tone().From(card) < faces[1][0].Tone().From(card)+clearly {
			faces[0], faces[1] = faces[1], faces[0]
		}
		index[first], shown[first] = len(z.Pieces), clearest(faces[0])
		z.Pieces = append(z.Pieces, shown[first].outlinedBy(faces[1], levels))
	}
	for _, k := range all {
		if own := shown[k.First]; own.Piece != nil {
			other := k.Flipped != own.Flipped
			z.Sightings[k.Scan] = append(z.Sightings[k.Scan], Sighting{k.Piece, index[k.First], k.to(own), other, other && k.Doubtful})
		}
	}
	return oneFaced
}

func (k known) to(other known) geom.Homography { return k.ToFirst.Then(other.ToFirst.Inverse()) }

// byFace returns the sightings that show the face that the first does, and the others.
func byFace(sightings []known) (faces [2][]known) {
	for _, k := range sightings {
		if k.Flipped == sightings[0].Flipped {
			faces[0] = append(faces[0], k)
		} else {
			faces[1] = append(faces[1], k)
		}
	}
	return faces
}

// clearest returns the first sighting that is not poor, or failing that the one that shows most.
func clearest(sightings []known) known {
	merit := func(k known) float64 {
		switch {
		case k.Clump:
			return k.Size
		case k.Clipped:
			return k.Seen() - 1
		case k.Poor():
			return k.Seen()
		}
		return math.Inf(1)
	}
	return slices.MaxFunc(sightings, func(a, b known) int { return cmp.Compare(merit(a), merit(b)) })
}

// outlinedBy returns a front with the outline of its back, if that is clear: bare card has no print to blur its edge.
// The outline is only turned and moved on the table, so that it takes on none of the front's errors.
func (k known) outlinedBy(backs []known, levels []geom.Homography) *piece.Piece {
	if len(backs) == 0 {
		return k.Piece
	}
	back := clearest(backs)
	if back.Doubtful && !k.Poor() || back.Poor() && (!k.Poor() || back.Seen() < k.Seen()) {
		return k.Piece
	}
	toTable := levels[back.Scan].Then(geom.Mirror)
	motion := geom.FitRigid(back.Outline.Map(toTable.Apply), back.Outline.Map(back.to(k).Then(levels[k.Scan]).Apply))
	return k.WithOutline(back.Piece, toTable.Then(motion.Homography()).Then(levels[k.Scan].Inverse()))
}

// turnOver replaces some pieces with their other faces, where they lie.
func (z *Puzzle) turnOver(indices []int, l *lens.Lens) {
	z.TurnedOver = indices
	for _, sightings := range z.Sightings {
		for n, s := range sightings {
			if z.IsTurnedOver(s.Piece) {
				sightings[n].ToOwn, sightings[n].OtherFace = s.ToOwn.Then(l.TurnOver(z.Pieces[s.Piece])), !s.OtherFace
			}
		}
	}
	for _, i := range indices {
		z.Pieces[i] = z.Pieces[i].Mapped(l.TurnOver(z.Pieces[i]))
		z.Pieces[i].Unprinted = true
	}
}

// IsTurnedOver reports a piece that was pictured only from the other face than the rest.
func (z *Puzzle) IsTurnedOver(index int) bool {
	_, found := slices.BinarySearch(z.TurnedOver, index)
	return found
}

// Own returns the sighting in which a piece is said to lie.
func (z *Puzzle) Own(index int) *Sighting {
	sightings := z.Sightings[z.Pieces[index].Scan]
	return &sightings[slices.IndexFunc(sightings, func(s Sighting) bool { return s.Piece == index })]
}

// WithPiece returns a copy of the puzzle that has another reading of one piece, such as one with other corners.
func (z *Puzzle) WithPiece(index int, p *piece.Piece) *Puzzle {
	other := *z
	other.Pieces, other.Sightings = slices.Clone(z.Pieces), slices.Clone(z.Sightings)
	other.Pieces[index], other.Sightings[p.Scan] = p, slices.Clone(z.Sightings[p.Scan])
	own := other.Own(index)
	own.Seen = p
	if own.OtherFace {
		own.Seen = p.Mapped(own.ToOwn.Inverse())
	}
	return &other
}
