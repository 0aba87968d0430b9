package assemble

import (
	"cmp"
	"math"
	"slices"
)

// link says by how many log odds two switches would rather be in the same position than not. Switch 0 cannot be thrown.
type link struct {
	u, v int
	odds float64
}

// switches is a setting: those that are thrown, and those whose position is beyond doubt.
type switches struct{ thrown, firm map[int]bool }

// setSwitches ties switches into ever larger gangs, the most strongly linked first, weighing all the links between two gangs
// together. Those tied to switch 0 by links of at least firmOdds are firm.
func setSwitches(links []link, firmOdds float64) switches {
	const strongest, weakest, step = 60, 0.01, 0.85 // log odds; and the factor from each round to the next
	g := gangs{of: map[int]int{}, members: map[int][]int{}, thrown: map[int]bool{}}
	for _, l := range links {
		for _, n := range [2]int{l.u, l.v} {
			g.of[n], g.members[n] = n, []int{n}
		}
	}
	set := switches{map[int]bool{}, map[int]bool{}}
	for least := float64(strongest); least > weakest; least *= step {
		for g.tie(links, least) {
		}
		if least >= firmOdds {
			for _, n := range g.members[g.of[0]] {
				set.firm[n] = true
			}
		}
	}
	for n := range g.of {
		if g.thrown[n] != g.thrown[0] {
			set.thrown[n] = true
		}
	}
	return set
}

// gangs are sets of switches that move together.
type gangs struct {
	of      map[int]int
	members map[int][]int
	thrown  map[int]bool
}

// agree is 1 if two switches are in the same position, and -1 if not.
func (g gangs) agree(u, v int) float64 {
	if g.thrown[u] == g.thrown[v] {
		return 1
	}
	return -1
}

// tie joins the gangs whose links sum to at least so many log odds, for or against, and reports whether there were any.
func (g gangs) tie(links []link, least float64) bool {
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
		large, small, throw := g.of[l.u], g.of[l.v], l.odds*g.agree(l.u, l.v) < 0
		if large == small {
			continue
		}
		if len(g.members[large]) < len(g.members[small]) {
			large, small = small, large
		}
		for _, n := range g.members[small] {
			g.of[n], g.thrown[n] = large, g.thrown[n] != throw
		}
		g.members[large], g.members[small] = append(g.members[large], g.members[small]...), nil
	}
	return len(sums) > 0
}
