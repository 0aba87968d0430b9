package free

import (
	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/contact"
)

// facts are the noes and boundaries that a person has said, by piece.
type facts map[int][]veto

// veto forbids the seams that run through a point and, unless it is a boundary, through one of another piece.
type veto struct {
	own, other contact.Arc
	boundary   bool
}

func (f facts) add(t *contact.Table, said assemble.Facts) {
	for _, j := range said.Refused {
		a, b := t.ArcAt(j.A), t.ArcAt(j.B)
		f[a.Piece], f[b.Piece] = append(f[a.Piece], veto{own: a, other: b}), append(f[b.Piece], veto{own: b, other: a})
	}
	for _, s := range said.Closed {
		f[s.Piece] = append(f[s.Piece], veto{own: t.ArcAt(s), boundary: true})
	}
}

func (f facts) forbid(t *contact.Table, fit *contact.Fit) bool {
	for _, arcs := range [2][2]contact.Arc{{fit.A, fit.B}, {fit.B, fit.A}} {
		for _, v := range f[arcs[0].Piece] {
			if t.Shared(arcs[0], v.own) > 0 && (v.boundary || t.Shared(arcs[1], v.other) > 0) {
				return true
			}
		}
	}
	return false
}

func (b *board) Obey(said assemble.Facts) {
	b.said.add(b.Table, said)
	clear(b.weighed)
	for _, j := range said.Joined {
		b.force(b.Join(j), person)
	}
}

// force makes a seam, whatever speaks against it.
func (b *board) force(f contact.Fit, by witness) {
	if !b.Together(f.A.Piece, f.B.Piece) {
		p := b.weigh(f, true)
		b.merge(p)
	}
	for _, view := range [2]contact.Fit{f, f.Reversed()} {
		for n := range b.seams[view.A.Piece] {
			if s := &b.seams[view.A.Piece][n]; b.Same(&s.Fit, &view) {
				s.vouched = max(s.vouched, by)
			}
		}
	}
}
