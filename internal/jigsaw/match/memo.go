package match

import (
	"slices"
	"sync"
)

// scored is a fit with its log odds.
type scored struct {
	fit
	printed float64 // the part of the odds that is from print
	odds    float64
}

// memo keeps the fits that have been worked out. They depend only on the lens and the model.
// Short lists by side are several times quicker to search than one map of a million pairs.
type memo struct {
	sync.Mutex
	bySide [][]memoEntry // for the lower side of each pair, in the order of the higher
}

type memoEntry struct {
	other Side
	*scored
}

func newMemo(sides int) *memo { return &memo{bySide: make([][]memoEntry, sides)} }

// at returns where an ordered pair's fit is kept, and whether that is still blank. The memo must be locked.
func (m *memo) at(pair Pair) (s *scored, blank bool) {
	n, found := slices.BinarySearchFunc(m.bySide[pair.A], pair.B, func(e memoEntry, s Side) int { return int(e.other - s) })
	if !found {
		m.bySide[pair.A] = slices.Insert(m.bySide[pair.A], n, memoEntry{pair.B, new(scored)})
	}
	return m.bySide[pair.A][n].scored, !found
}
