package rules

import "puzzler/internal/cut/graph"

// KnobsNeeded returns how many knobs a piece must have on its sides. One stops
// it from sliding out; a second stops it from rocking, and is asked of all but
// the pieces in a corner or at the end of a limb.
func KnobsNeeded(g *graph.Graph, sides []graph.Side) int {
	inner := 0
	for _, s := range sides {
		if g.Borders[s.Border].Inner() {
			inner++
		}
	}
	if inner < 3 {
		return 1
	}
	return 2
}

// loose returns the pieces that have too few knobs, or whose knobs do not join them to most of the puzzle.
// A figure needs none, since the pieces round it are joined.
func loose(g *graph.Graph) []int {
	group := make([]int, len(g.Pieces)) // first piece of each one's group, plus 1
	main, mainSize := 0, 0
	for first := range g.Pieces {
		if group[first] != 0 {
			continue
		}
		group[first] = first + 1
		members := []int{first}
		for i := 0; i < len(members); i++ {
			for _, s := range g.Pieces[members[i]].Sides {
				if g.Borders[s.Border].Locks() && group[g.Across(s)] == 0 {
					group[g.Across(s)] = first + 1
					members = append(members, g.Across(s))
				}
			}
		}
		if len(members) > mainSize {
			main, mainSize = first+1, len(members)
		}
	}
	var found []int
	for i, piece := range g.Pieces {
		if piece.Figure == "" && (group[i] != main || countKnobs(g, piece.Sides) < KnobsNeeded(g, piece.Sides)) {
			found = append(found, i)
		}
	}
	return found
}

func countKnobs(g *graph.Graph, sides []graph.Side) (count int) {
	for _, s := range sides {
		if g.Borders[s.Border].Locks() {
			count++
		}
	}
	return count
}
