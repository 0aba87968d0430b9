package logic

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"puzzler/internal/sudoku/rules"
)

// node is the claim that a digit is in one of some cells.
type node struct {
	digit int
	in    cells
}

// strongLink says that if one node is false, another is true.
type strongLink struct {
	to     int
	within cells // the unit, or the cell or almost locked set, that makes it so
}

// graph holds the links that a kind of chain may use. A chain alternates
// strong and weak links, and begins and ends with a strong one, so one of its
// ends is true. Whatever both ends rule out is false.
type graph struct {
	*Board
	nodes  []node
	index  map[node]int
	strong [][]strongLink
	seeing []cells
	// withinCells allows weak links between two digits of a cell, and not only between places for one digit.
	withinCells bool
}

func (b *Board) newGraph(withinCells bool) *graph {
	return &graph{Board: b, index: map[node]int{}, withinCells: withinCells}
}

func (g *graph) add(n node) int {
	i, known := g.index[n]
	if !known {
		i = len(g.nodes)
		g.index[n], g.nodes, g.strong = i, append(g.nodes, n), append(g.strong, nil)
		g.seeing = append(g.seeing, g.Seeing(n.in).And(g.places[n.digit]))
	}
	return i
}

func (g *graph) linkSplits(groups bool) *graph {
	for digit := range g.Digits.All() {
		for _, s := range g.splits(digit, groups) {
			from, to := g.add(node{digit, s.from}), g.add(node{digit, s.to})
			g.strong[from] = append(g.strong[from], strongLink{to, s.unit.Cells})
		}
	}
	return g
}

// linkSet links the digits of n cells that have n+1 candidates: only one can be left out.
func (g *graph) linkSet(in cells) {
	var members []int
	for digit := range g.digitsIn(in).All() {
		if n := (node{digit, in.And(g.places[digit])}); n.in.Count() == 1 || g.Seeing(n.in).Meets(g.places[digit]) {
			members = append(members, g.add(n))
		}
	}
	for _, from := range members {
		for _, to := range members {
			if to != from {
				g.strong[from] = append(g.strong[from], strongLink{to, in})
			}
		}
	}
}

func (g *graph) linkPairs() *graph {
	for cell := range g.holding(2).All() {
		g.linkSet(rules.Of(cell))
	}
	return g
}

// weak reports whether two nodes cannot both be true.
func (g *graph) weak(i, j int) bool {
	a, b := &g.nodes[i], &g.nodes[j]
	if a.digit == b.digit {
		return b.in.Within(g.seeing[i])
	}
	return g.withinCells && a.in == b.in && a.in.Count() == 1
}

func (g *graph) weakLinks() iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		var startingAt [10][len(rules.Grid{})][]int
		for j, n := range g.nodes {
			startingAt[n.digit][n.in.First()] = append(startingAt[n.digit][n.in.First()], j)
		}
		for i := range g.nodes {
			for digit, in := range g.ruledOut(i) {
				for cell := range in.All() {
					for _, j := range startingAt[digit][cell] {
						if g.weak(i, j) && !yield(i, j) {
							return
						}
					}
				}
			}
		}
	}
}

// ruledOut returns the candidates that are false if a node is true.
func (g *graph) ruledOut(i int) (m marks) {
	n := g.nodes[i]
	if g.withinCells && n.in.Count() == 1 {
		m = marksOf(g.options[n.in.First()], n.in)
	}
	m[n.digit] = g.seeing[i]
	return m
}

// concludes reports whether two nodes rule out a candidate in common. It is ruledOut, made quick.
func (g *graph) concludes(i, j int) bool {
	a, b := &g.nodes[i], &g.nodes[j]
	if a.digit == b.digit {
		return g.seeing[i].Meets(g.seeing[j])
	}
	return g.withinCells && (a.in.Count() == 1 && a.in.Within(g.seeing[j]) || b.in.Count() == 1 && b.in.Within(g.seeing[i]) ||
		g.weak(i, j) && g.options[a.in.First()].Count() > 2)
}

// nodeSet is a set of a graph's nodes.
type nodeSet []uint64

func (g *graph) nodeSets() []nodeSet {
	words := (len(g.nodes) + 63) / 64
	sets, store := make([]nodeSet, len(g.nodes)), make([]uint64, words*len(g.nodes))
	for i := range sets {
		sets[i] = store[i*words:][:words]
	}
	return sets
}

func (s nodeSet) add(i int)      { s[i/64] |= 1 << (i % 64) }
func (s nodeSet) has(i int) bool { return s[i/64]>>(i%64)&1 != 0 }

func (s nodeSet) addAll(other nodeSet) {
	for k, word := range other {
		s[k] |= word
	}
}

func (s nodeSet) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for k, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*k + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// chains yields the shortest chain between each two nodes that proves
// something, by breadth-first search from all nodes at once.
func (g *graph) chains() iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		// levels[k][s] holds the nodes that k+1 strong links, and no fewer, make true if s is false.
		levels, implied, reached := [][]nodeSet{g.nodeSets()}, g.nodeSets(), g.nodeSets()
		for i, links := range g.strong {
			for _, link := range links {
				levels[0][i].add(link.to)
			}
			reached[i].addAll(levels[0][i])
		}
		for i, j := range g.weakLinks() {
			implied[i].addAll(levels[0][j])
		}
		for grown := true; grown && len(levels) < longestChain; {
			next := g.nodeSets()
			grown = false
			for start, ends := range next {
				for n := range levels[len(levels)-1][start].all() {
					ends.addAll(implied[n])
				}
				for k, word := range reached[start] {
					ends[k] &^= word
				}
				reached[start].addAll(ends)
				for end := range ends.all() {
					grown = true
					if end >= start && g.concludes(start, end) && !yield(g.trace(levels, implied, start, end)) {
						return
					}
				}
			}
			levels = append(levels, next)
		}
	}
}

// trace walks back from a chain's end through the levels before it.
func (g *graph) trace(levels [][]nodeSet, implied []nodeSet, start, end int) []int {
	chain := []int{end}
	for _, level := range slices.Backward(levels) {
		for earlier := range level[start].all() {
			if implied[earlier].has(end) {
				back := slices.IndexFunc(g.strong[end], func(link strongLink) bool { return g.weak(earlier, link.to) })
				chain, end = append(chain, g.strong[end][back].to, earlier), earlier
				break
			}
		}
	}
	chain = append(chain, start)
	slices.Reverse(chain)
	return chain
}

func (g *graph) deduce(name string, chain []int) *deduction {
	first, last := chain[0], chain[len(chain)-1]
	d := &deduction{technique: name, remove: g.ruledOut(first).and(g.ruledOut(last))}
	var nodes []node
	var reasons []cells
	for pair := range slices.Chunk(chain, 2) {
		off, on := g.nodes[pair[0]], g.nodes[pair[1]]
		within := g.strong[pair[0]][slices.IndexFunc(g.strong[pair[0]], func(link strongLink) bool { return link.to == pair[1] })].within
		if off.digit == on.digit {
			d.needs = d.needs.or(g.absent(1<<on.digit, within))
		} else {
			d.needs, d.pattern = d.needs.or(g.absent(g.Digits, within)), d.pattern.or(g.present(g.Digits, within))
		}
		d.pattern, d.contrast = d.pattern.or(only(on.digit, on.in)), d.contrast.or(only(off.digit, off.in))
		nodes, reasons = append(nodes, off, on), append(reasons, within)
	}
	d.links = linksOf(nodes)
	d.look = fmt.Sprintf("for a chain from %d in %s", nodes[0].digit, g.nameCells(nodes[0].in, "or"))
	d.why = func() string { return g.tellChain(nodes, reasons) }
	return d
}

func linksOf(chain []node) (links []Link) {
	for i, to := range chain[1:] {
		links = append(links, Link{Mark{chain[i].in.First(), chain[i].digit}, Mark{to.in.First(), to.digit}, i%2 == 0})
	}
	return links
}

func (b *Board) tellChain(chain []node, reasons []cells) string {
	is := func(n node) string { return fmt.Sprintf("%s is %d", b.nameCells(n.in, "or"), n.digit) }
	isNot := func(n node) string {
		if n.in.Count() > 1 {
			return fmt.Sprintf("%s are not %d", b.nameCells(n.in, "and"), n.digit)
		}
		return fmt.Sprintf("%s is not %d", b.nameCells(n.in, ""), n.digit)
	}
	var clauses []string
	for i, within := range reasons {
		off, on := chain[2*i], chain[2*i+1]
		reason := ""
		switch {
		case off.digit == on.digit:
			reason = " (in " + b.unitOf(within).Name + ")"
		case within.Count() > 1:
			reason = fmt.Sprintf(" (%s have only %s)", b.nameCells(within, "and"), nameDigits(b.digitsIn(within), "and"))
		}
		clauses = append(clauses, isNot(off)+[...]string{", then ", " and "}[min(i, 1)]+is(on)+reason)
	}
	first, last := chain[0], chain[len(chain)-1]
	if first == last {
		return fmt.Sprintf("If %s. So %s in any case.", strings.Join(clauses, ", so "), is(first))
	}
	return fmt.Sprintf("If %s. Either %s or %s.", strings.Join(clauses, ", so "), is(first), is(last))
}

// longestChain is in strong links. A longer chain is no easier to follow than what comes after it on the ladder.
const longestChain = 12

func (g *graph) yieldChains(name string, yield func(*deduction) bool) {
	for chain := range g.chains() {
		if !yield(g.deduce(name, chain)) {
			return
		}
	}
}

func xChains(b *Board, yield func(*deduction) bool) {
	b.newGraph(false).linkSplits(false).yieldChains("x-chain", yield)
}

func xyChains(b *Board, yield func(*deduction) bool) {
	b.newGraph(false).linkPairs().yieldChains("xy-chain", yield)
}

func alternatingChains(b *Board, yield func(*deduction) bool) {
	b.newGraph(true).linkPairs().linkSplits(false).yieldChains("aic", yield)
}

func groupedChains(b *Board, yield func(*deduction) bool) {
	b.newGraph(true).linkPairs().linkSplits(true).yieldChains("grouped-aic", yield)
}
