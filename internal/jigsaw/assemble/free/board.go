package free

import (
	"iter"
	"maps"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/contact"
)

// group is pieces that are joined. Their poses are in one frame.
type group struct {
	pieces  []int
	version int  // no other group, nor this one as it was before, has the same
	bent    bool // it has grown since it was last relaxed
}

// board is the pieces, in groups. Each starts in a group of its own.
type board struct {
	*contact.Table
	matches  *Matches // with the candidates found so far
	said     facts
	poses    []geom.Rigid // from each piece's shape to its group
	groups   []*group     // of each piece
	seams    [][]seam     // of each piece, with that piece as A
	open     contact.Open
	versions *int              // the last that was given out, on this board or one made from it
	slack    float64           // log odds by which a fit may be less likely than none, and still be made
	weighed  map[int]*proposal // by candidate, for as long as its groups stay as they are
}

// seam is a fit that has been made.
type seam struct {
	contact.Fit
	vouched witness
}

// witness is who vouches for a seam. They are in rising order of authority.
type witness uint8

const (
	nobody witness = iota
	otherAssembler
	person
)

func (s seam) given() bool { return s.vouched != nobody }

func newBoard(m *Matches) *board {
	n := len(m.table.Pieces)
	b := &board{
		Table: m.table, matches: m, poses: make([]geom.Rigid, n), groups: make([]*group, n),
		seams: make([][]seam, n), open: make(contact.Open, n), weighed: map[int]*proposal{}, said: facts{}, versions: new(int),
	}
	for i := range n {
		b.poses[i], b.groups[i] = geom.NewRigid(0, geom.Point{}), &group{pieces: []int{i}}
		b.touch(b.groups[i])
	}
	return b
}

// touch notes that a group has changed.
func (b *board) touch(g *group) {
	*b.versions++
	g.version = *b.versions
}

func (b *board) Group(piece int) []int { return b.groups[piece].pieces }

func (b *board) Together(p, q int) bool { return b.groups[p] == b.groups[q] }

func (b *board) inOneGroup() bool { return len(b.Group(0)) == len(b.groups) }

// add records a seam between two pieces of one group.
func (b *board) add(s seam) {
	for _, view := range [2]seam{s, {s.Reversed(), s.vouched}} {
		own := view.A.Piece
		b.seams[own] = append(b.seams[own], view)
		if b.open[own] == nil {
			b.open[own] = slices.Repeat([]bool{true}, len(b.Shapes[own].Points))
		}
		for i := range b.Points(view.A) {
			b.open[own][i] = false
		}
	}
}

// allSeams returns each seam once.
func (b *board) allSeams() iter.Seq[*seam] {
	return func(yield func(*seam) bool) {
		for piece := range b.seams {
			for n := range b.seams[piece] {
				if s := &b.seams[piece][n]; piece < s.B.Piece && !yield(s) {
					return
				}
			}
		}
	}
}

// isOpen reports that nothing lies against most of an arc.
func (b *board) isOpen(a contact.Arc) bool {
	const inset = 0.3 // of its length: its ends may be shared with the next seam
	open := b.open[a.Piece]
	return open == nil || open[b.Along(a, inset)] && open[b.Along(a, 1-inset)]
}

// merge moves one piece's group into another's.
func (b *board) merge(p *proposal) {
	into, from := b.groups[p.anchor.B.Piece], b.groups[p.anchor.A.Piece]
	for _, piece := range from.pieces {
		b.poses[piece], b.groups[piece] = b.poses[piece].Then(p.move), into
	}
	into.pieces, into.bent = append(into.pieces, from.pieces...), true
	b.touch(into)
	for _, s := range p.seams {
		b.add(s)
	}
}

// keeping returns a board with the same facts and poses, and only the seams that pass a test.
func (b *board) keeping(keep func(*seam) bool) *board {
	next := newBoard(b.matches)
	next.said, next.versions, next.weighed = b.said, b.versions, maps.Clone(b.weighed)
	broken := map[*group]bool{}
	copy(next.poses, b.poses)
	for s := range b.allSeams() {
		if !s.given() && !keep(s) {
			broken[b.groups[s.A.Piece]] = true
			continue
		}
		next.add(*s)
		into, from := next.groups[s.A.Piece], next.groups[s.B.Piece]
		if len(into.pieces) < len(from.pieces) {
			into, from = from, into
		}
		if into != from {
			into.pieces = append(into.pieces, from.pieces...)
			for _, piece := range from.pieces {
				next.groups[piece] = into
			}
		}
	}
	// What has been weighed still holds for a group that is as it was.
	for piece, g := range next.groups {
		if old := b.groups[piece]; !broken[old] {
			g.pieces, g.version, g.bent = slices.Clip(old.pieces), old.version, old.bent
		} else {
			g.bent = true
			next.touch(g)
		}
	}
	return next
}

// worth returns the log odds of the whole assembly against leaving every piece loose.
func (b *board) worth() (sum float64) {
	for s := range b.allSeams() {
		sum += b.standing(s)
	}
	for piece, g := range b.groups {
		if g.pieces[0] != piece {
			sum -= b.Model.Chance
		}
	}
	return sum
}

// standing returns the log odds of a seam, less what its pieces' poses say against it.
func (b *board) standing(s *seam) float64 {
	if s.given() {
		return assemble.ConfirmedOdds
	}
	return b.closed(&s.Fit, b.poses[s.A.Piece], b.poses[s.B.Piece], 0)
}
