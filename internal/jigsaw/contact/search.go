package contact

import (
	"context"
	"math"
	"slices"

	"puzzler/internal/jigsaw/nearest"
	"puzzler/internal/parallel"
)

// A window is a stretch of edge of a fixed length. Its descriptor is the lowest cosine terms of its turning function,
// scaled so that the plain distance between two is about how far their points lie apart once aligned, and its colour.

const shapeTerms = 13 // the rest of a descriptor is colour

// Reach says how far a search looks.
type Reach struct {
	Windows []int // lengths, in points, each even
	Hits    int   // that are fitted for each window
	Leaves  int   // of the index that are searched for them
}

// Open says which points of each piece may still find a mate. A nil Open, or a nil part, is all of them.
type Open [][]bool

// Has reports that a point of a piece is open.
func (o Open) Has(piece, point int) bool { return o == nil || o[piece] == nil || o[piece][point] }

// window is where one starts.
type window struct{ piece, from int32 }

// describer describes the windows of one length.
type describer struct {
	length int
	terms  [][shapeTerms]float32 // for every second point of a window
	hue    float32               // units for a level of colour
}

func newDescriber(length int, m *Model) describer {
	const hueWorth = 0.00018 // units for a level of colour, for each log odd that colour is worth
	d := describer{length, make([][shapeTerms]float32, length/2), float32(hueWorth * min(m.Print, 2))}
	for i := range d.terms {
		for k := range shapeTerms {
			waves := math.Pi * float64(k+1)
			d.terms[i][k] = float32(math.Cos(waves*float64(2*i+1)/float64(length)) * math.Sqrt2 * Spacing / waves)
		}
	}
	return d
}

// each calls found with every so many windows of a piece that are open, clearly seen and not straight.
func (d describer) each(s *Shape, piece, stride int, open Open, found func(window, *nearest.Vector)) {
	const leastUsable, leastBend = 0.8, 0.35 // means over a window
	for _, l := range s.loops {
		if l.count < d.length {
			continue
		}
		// Running sums give each window's means.
		type sums struct {
			usable, bend float32
			colour       [3]float32
		}
		headings, running := s.headings(l, d.length)[d.length:], make([]sums, l.count+d.length+1)
		for i, point := 0, l.first; i < l.count+d.length; i, point = i+1, int(s.Points[point].next) {
			p, sum := &s.Points[point], running[i]
			if open.Has(piece, point) {
				sum.usable += min(2*p.Trust, 1)
			}
			sum.bend += p.Bend
			for k, level := range p.hue.Colour {
				sum.colour[k] += level
			}
			running[i+1] = sum
		}
		length := float32(d.length)
		var v nearest.Vector
		for from := 0; from < l.count; from += stride {
			before, after := &running[from], &running[from+d.length]
			if after.usable-before.usable < leastUsable*length || after.bend-before.bend < leastBend*length {
				continue
			}
			v = nearest.Vector{}
			for i := range d.terms {
				pair := headings[from+2*i] + headings[from+2*i+1]
				for k, term := range &d.terms[i] {
					v[k] += float32(pair * term)
				}
			}
			for k := range before.colour {
				v[shapeTerms+k] = d.hue * (after.colour[k] - before.colour[k]) / length
			}
			found(window{int32(piece), int32(l.first + from)}, &v)
		}
	}
}

// mirror turns a descriptor into the one that its mate would have, whose edge runs the other way.
func mirror(v *nearest.Vector) {
	for k := 0; k < shapeTerms; k += 2 {
		v[k] = -v[k]
	}
}

// index holds every window of one length.
type index struct {
	describer
	windows []window
	tree    *nearest.Tree
}

func (t *Table) newIndex(ctx context.Context, length int, open Open) (index, error) {
	x := index{describer: newDescriber(length, &t.Model)}
	// Each piece fills the start of its own part, and the parts are then closed up.
	starts, counts := make([]int, len(t.Shapes)+1), make([]int, len(t.Shapes))
	for i, s := range t.Shapes {
		starts[i+1] = starts[i] + len(s.Points)
	}
	windows, vectors := make([]window, starts[len(t.Shapes)]), make([]nearest.Vector, starts[len(t.Shapes)])
	err := parallel.For(ctx, len(t.Shapes), func(i int) {
		if open == nil || open[i] == nil || slices.Contains(open[i], true) {
			x.each(t.Shapes[i], i, 1, open, func(w window, v *nearest.Vector) {
				windows[starts[i]+counts[i]], vectors[starts[i]+counts[i]] = w, *v
				counts[i]++
			})
		}
	})
	total := 0
	for i, count := range counts {
		copy(windows[total:], windows[starts[i]:][:count])
		total += copy(vectors[total:], vectors[starts[i]:][:count])
	}
	x.windows, x.tree = windows[:total], nearest.NewTree(vectors[:total])
	return x, err
}

type hit struct {
	window
	apart float32
}

// lookUp returns the windows of other pieces that are nearest to a query, no two of them in one place.
func (x index) lookUp(searcher *nearest.Searcher, query *nearest.Vector, own int, r Reach, hits []hit) []hit {
	const (
		hopeless  = 0.035 // units
		samePlace = 8     // points
	)
	within := float32(hopeless * hopeless)
	searcher.Search(query, r.Leaves, within, func(item int, apart float32) float32 {
		w := x.windows[item]
		if int(w.piece) == own {
			return within
		}
		k := slices.IndexFunc(hits, func(h hit) bool { return h.piece == w.piece && max(h.from-w.from, w.from-h.from) < samePlace })
		switch {
		case k >= 0 && hits[k].apart <= apart:
			return within
		case k < 0 && len(hits) < r.Hits:
			hits = append(hits, hit{})
			fallthrough
		case k < 0:
			k = len(hits) - 1
		}
		for ; k > 0 && hits[k-1].apart > apart; k-- {
			hits[k] = hits[k-1]
		}
		hits[k] = hit{w, apart}
		if len(hits) == r.Hits {
			within = hits[len(hits)-1].apart
		}
		return within
	})
	return hits
}

// Search returns, for each of some pieces, the plausible fits of its open edges with any other's. Each has that piece as A.
func (t *Table) Search(ctx context.Context, pieces []int, open Open, r Reach) ([][]Fit, error) {
	const windowsPerLength = 3 // that are looked up along each window's length of edge
	fits, tried := make([][]Fit, len(pieces)), make([][]attempt, len(pieces))
	for _, length := range r.Windows {
		x, err := t.newIndex(ctx, length, open)
		if err != nil {
			return nil, err
		}
		err = parallel.For(ctx, len(pieces), func(n int) {
			searcher, hits := nearest.Searcher{Tree: x.tree}, make([]hit, 0, r.Hits)
			x.each(t.Shapes[pieces[n]], pieces[n], max(length/windowsPerLength, 1), open, func(w window, v *nearest.Vector) {
				mirror(v)
				for _, h := range x.lookUp(&searcher, v, pieces[n], r, hits) {
					fits[n], tried[n] = t.try(w, h.window, length, fits[n], tried[n])
				}
			})
		})
		if err != nil {
			return nil, err
		}
	}
	return fits, nil
}

// attempt is a way of laying one piece against another that has been tried, by a point of each that lay together.
type attempt struct{ other, a, b int32 }

// try fits two windows, unless the same has been tried from nearby, and adds the result if it is plausible.
func (t *Table) try(a, b window, length int, fits []Fit, tried []attempt) ([]Fit, []attempt) {
	const (
		leastOdds = -2
		slip      = 4 // points along the edge by which two attempts may differ and end alike
	)
	own, other := t.Shapes[a.piece], t.Shapes[b.piece]
	this := attempt{b.piece, int32(own.Step(int(a.from), length/2)), int32(other.Step(int(b.from), length-1-length/2))}
	if slices.ContainsFunc(tried, func(old attempt) bool {
		along, off := this.a-old.a, this.a+this.b-old.a-old.b
		return old.other == this.other && max(off, -off) <= slip && max(along, -along) < mostEachWay/2
	}) {
		return fits, tried
	}
	tried = append(tried, this)
	f, ok := t.fitFrom(int(a.piece), int(b.piece), int(this.a), int(this.b), length/2-1, leastOdds)
	if !ok {
		return fits, tried
	}
	k := slices.IndexFunc(fits, func(old Fit) bool { return t.Same(&old, &f) })
	if k < 0 {
		return append(fits, f), tried
	}
	if f.Odds > fits[k].Odds {
		fits[k] = f
	}
	return fits, tried
}
