package layout

import (
	"cmp"
	"slices"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// net is straight lines that meet only at their ends.
type net struct {
	points []geom.Point
	lines  [][2]int
	shores map[int]*Island // the points that lie on an island's edge
	midway map[int]bool    // those of them at which no other line lands
}

// landing is a junction on the outline.
type landing struct {
	junction int
	place    float64
}

// draft is a graph whose junctions can still move.
type draft struct {
	*graph.Graph
	region    *shape.Region
	junctions []geom.Point
	rim       []landing // clockwise
	shores    map[int]*Island
}

// clip keeps what lies inside the region, and finds the pieces that it makes with the outline.
func (n *net) clip(region *shape.Region) *draft {
	d := &draft{Graph: &graph.Graph{}, region: region, junctions: n.points, shores: n.shores}
	links := lists[int](len(n.points))
	link := func(a, b int) { links[a], links[b] = append(links[a], b), append(links[b], a) }
	for _, line := range n.lines {
		a, b := n.points[line[0]], n.points[line[1]]
		from, inside := line[0], region.Contains(a)
		for _, hit := range region.Hits(a, b) {
			to := len(d.junctions)
			d.junctions, links = append(d.junctions, a.Lerp(b, hit.Along)), append(links, nil)
			d.rim = append(d.rim, landing{to, hit.Place})
			if inside {
				link(from, to)
			}
			from, inside = to, !inside
		}
		if inside {
			link(from, line[1])
		}
	}
	prune(links, len(n.points))
	d.rim = slices.DeleteFunc(d.rim, func(l landing) bool { return len(links[l.junction]) == 0 })
	slices.SortFunc(d.rim, func(a, b landing) int { return cmp.Compare(a.place, b.place) })
	if len(d.rim) >= 2 {
		d.chain(links, n.midway)
		d.trace()
	}
	return d
}

// lists returns an empty list for each junction, with room for the three lines that meet at most of them.
func lists[T any](junctions int) [][]T {
	const room = 3
	all, memory := make([][]T, junctions), make([]T, room*junctions)
	for i := range all {
		all[i] = memory[room*i : room*i : room*(i+1)]
	}
	return all
}

func unlink(links [][]int, a, b int) {
	i, j := slices.Index(links[a], b), slices.Index(links[b], a)
	links[a], links[b] = slices.Delete(links[a], i, i+1), slices.Delete(links[b], j, j+1)
}

// prune removes lines that end nowhere. Points from firstLanding on are on the outline.
func prune(links [][]int, firstLanding int) {
	for start := range firstLanding {
		for at := start; at < firstLanding && len(links[at]) == 1; {
			next := links[at][0]
			unlink(links, at, next)
			at = next
		}
	}
}

// chain joins lines into borders, working in from the outline. Lines that lead to no outline are never reached, so no piece has a hole.
func (d *draft) chain(links [][]int, midway map[int]bool) {
	passing, ends := make([]bool, len(links)), 0
	for i := range links {
		passing[i] = len(links[i]) == 2
		if !passing[i] {
			ends += len(links[i])
		}
	}
	var queue []int
	d.Borders = make([]graph.Border, 0, len(d.rim)+ends/2)
	for i, l := range d.rim {
		next := d.rim[(i+1)%len(d.rim)]
		d.Borders = append(d.Borders, graph.Border{From: l.junction, To: next.junction, Left: graph.Outside, Path: d.region.Stretch(l.place, next.place)})
		queue = append(queue, l.junction)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for from := queue[0]; len(links[from]) > 0; {
			at, path, shore := from, []geom.Point{d.junctions[from]}, midway[links[from][0]]
			for len(path) == 1 || passing[at] {
				next := links[at][0]
				unlink(links, at, next)
				at, path = next, append(path, d.junctions[next])
			}
			d.Borders, queue = append(d.Borders, graph.Border{From: from, To: at, Path: path, Shore: shore}), append(queue, at)
		}
	}
}

// heading returns the direction in which a side leaves its junction.
func (d *draft) heading(s graph.Side) geom.Point {
	path := d.Borders[s.Border].Path
	if s.Backward {
		return path[len(path)-2].Sub(path[len(path)-1])
	}
	return path[1].Sub(path[0])
}

// exits returns, for each junction, the sides of inner borders that start there.
func (d *draft) exits() [][]graph.Side {
	exits := lists[graph.Side](len(d.junctions))
	for i := range d.Borders {
		if b := &d.Borders[i]; b.Inner() {
			exits[b.From] = append(exits[b.From], graph.Side{Border: i})
			exits[b.To] = append(exits[b.To], graph.Side{Border: i, Backward: true})
		}
	}
	return exits
}

// trace finds the pieces by walking along borders and taking the sharpest right turn at each junction.
func (d *draft) trace() {
	exits := d.exits()
	for _, around := range exits {
		slices.SortFunc(around, func(a, b graph.Side) int { return cmp.Compare(d.heading(a).Angle(), d.heading(b).Angle()) })
	}
	// chain made the outline's borders first, in the order of the rim.
	for i, l := range d.rim {
		exits[l.junction] = []graph.Side{{Border: i}, exits[l.junction][0], {Border: (i + len(d.rim) - 1) % len(d.rim), Backward: true}}
	}
	walked := make([]bool, 2*len(d.Borders))
	for _, around := range exits {
		for _, s := range around {
			if walked[s.Index()] || s.Backward && !d.Borders[s.Border].Inner() {
				continue
			}
			sides := make([]graph.Side, 0, 8)
			for !walked[s.Index()] {
				walked[s.Index()], sides = true, append(sides, s)
				back := s.Reverse()
				next := exits[d.Start(back)]
				s = next[(slices.Index(next, back)+len(next)-1)%len(next)]
			}
			d.Pieces = append(d.Pieces, graph.Piece{})
			d.Assign(len(d.Pieces)-1, sides)
		}
	}
}
