package grid

import (
	"cmp"
	"math"
	"slices"
)

// link says by how many log odds two switches would rather be in the same position than not. Switch 0 cannot be flipped.
type link struct {
	u, v int
	odds float64
}

// switches is a setting: those that are flipped, and those whose position is beyond doubt.
type switches struct{ flipped, firm map[int]bool }

// setSwitches ties switches into ever larger clusters, the most strongly linked first, weighing all the links between two clusters
// together. Those tied to switch 0 by links of at least firmOdds are firm.
func setSwitches(links []link, firmOdds float64) switches {
	const strongest, weakest, step = 60, 0.01, 0.85 // log odds; and the factor from each round to the next
	g := clusters{of: map[int]int{}, members: map[int][]int{}, flipped: map[int]bool{}}
	for _, l := range links {
		for _, n := range [2]int{l.u, l.v} {
			g.of[n], g.members[n] = n, []int{n}
		}
	}
	set := switches{map[int]bool{}, map[int]bool{}}
	for least := float64(strongest); least > weakest; least *= step {
		for tied := true; tied; {
			tied = g.tie(links, least)
		}
		if least >= firmOdds {
			for _, n := range g.members[g.of[0]] {
				set.firm[n] = true
			}
		}
	}
	for n := range g.of {
		if g.flipped[n] != g.flipped[0] {
			set.flipped[n] = true
		}
	}
	return set
}

// clusters are sets of switches that move together.
type clusters struct {
	of      map[int]int
	members map[int][]int
	flipped map[int]bool
}

// agree is 1 if two switches are in the same position, and -1 if not.
func (g clusters) agree(u, v int) float64 {
	if g.flipped[u] == g.flipped[v] {
		return 1
	}
	return -1
}

// tie joins the clusters whose links sum to at least so many log odds, for or against, and reports whether there were any.
func (g clusters) tie(links []link, least float64) bool {
	var sums []link
	index := map[[2]int]int{}
	for _, l := range links {
		u, v := min(g.of[l.u], g.of[l.v]), max(g.of[l.u], g.of[l.v])
		if u == v {
			continue
		}
		if _, ok := index[[2]int{u, v}]; !ok {
			index[[2]int{u, v}], sums = len(sums), append(sums, link{u: u, v: v})
		}
		sums[index[[2]int{u, v}]].odds += l.odds * g.agree(l.u, l.v) * g.agree(u, v)
	}
	sums = slices.DeleteFunc(sums, func(l link) bool { return math.Abs(l.odds) < least })
	slices.SortStableFunc(sums, func(a, b link) int { return cmp.Compare(math.Abs(b.odds), math.Abs(a.odds)) })
	for _, l := range sums {
		large, small, flip := g.of[l.u], g.of[l.v], l.odds*g.agree(l.u, l.v) < 0
		if large == small {
			continue
		}
		if len(g.members[large]) < len(g.members[small]) {
			large, small = small, large
		}
		for _, n := range g.members[small] {
			g.of[n], g.flipped[n] = large, g.flipped[n] != flip
		}
		g.members[large], g.members[small] = append(g.members[large], g.members[small]...), nil
	}
	return len(sums) > 0
}
