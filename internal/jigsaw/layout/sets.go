package layout

import "slices"

// Sets divides pieces into disjoint sets. It is a union-find forest, in which a root holds minus its set's size.
type Sets []int

// NewSets returns n sets of one piece each.
func NewSets(n int) Sets { return slices.Repeat(Sets{-1}, n) }

// Find returns the piece that stands for the set that i is in.
func (s Sets) Find(i int) int {
	for s[i] >= 0 {
		i = s[i]
	}
	return i
}

// Size counts the set that i is in.
func (s Sets) Size(i int) int { return -s[s.Find(i)] }

// Join makes one set of two, and reports whether they were apart.
func (s Sets) Join(i, j int) bool {
	i, j = s.Find(i), s.Find(j)
	if i == j {
		return false
	}
	if s[i] > s[j] {
		i, j = j, i
	}
	s[i], s[j] = s[i]+s[j], i
	return true
}
