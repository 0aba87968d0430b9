package organic

import (
	"math"
	"math/rand/v2"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/rules"
	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// The forces, as the share of a displacement that one step takes back. Larger ones would oscillate.
const (
	tension   = 0.3
	stiffness = 0.08
	repulsion = 0.25
	pressure  = 0.02
	jointEase = 0.03 // junctions barely drift, which keeps pieces compact
	momentum  = 0.8
)

const (
	beadsToWidth = 2.2  // close enough that no thread slips between another's beads
	squeeze      = 0.14 // the most that a thread is compressed; more gives fingers, not bulbs
	curliness    = 0.52 // radians a bead: bulbs about 1.7 widths across
	longestStep  = 0.06 // widths, so that a round's contacts hold for all of its steps
	steps        = 10   // in a round
)

// thread is a border as a string of beads.
type thread struct {
	points, speeds []geom.Point
	plain, wanted  float64 // its length before growth, and the length that it tends to
	vigour         float64 // how much it grows, against the usual
	moving         bool
}

// fabric is the threads of a puzzle, one for each border.
type fabric struct {
	graph   *graph.Graph
	whole   []shape.Disc
	rng     *rand.Rand
	threads []thread
	areas   []float64 // that each piece tends to
	width   float64   // kept between threads

	// These are made anew each round. Threads share the memory of points and speeds.
	points, speeds, forces []geom.Point
	beads                  []bead
	contacts               []contact
}

// bead says where a point is on its thread.
type bead struct {
	border         int32
	behind, before float32 // mm to the thread's start and end
}

// contact is two beads that push each other away while nearer than reach.
type contact struct {
	a, b  int32
	reach float32
}

func newFabric(g *graph.Graph, limits rules.Limits, rng *rand.Rand) *fabric {
	f := &fabric{graph: g, whole: limits.Whole, rng: rng, threads: make([]thread, len(g.Borders)), areas: make([]float64, len(g.Pieces))}
	onShore := map[int]bool{}
	for _, b := range g.Borders {
		if !b.Free() {
			onShore[b.From], onShore[b.To] = true, true
		}
	}
	for i, b := range g.Borders {
		f.threads[i] = thread{points: b.Path, plain: geom.Length(b.Path), vigour: 1, moving: b.Free()}
		if onShore[b.From] || onShore[b.To] {
			f.threads[i].vigour = rimGrowth
		}
	}
	for i, piece := range g.Pieces {
		f.areas[i] = max(g.Ring(piece.Sides).Area(), 1.2*limits.MinArea)
	}
	return f
}

// relax runs one round.
func (f *fabric) relax() {
	f.restring()
	f.findContacts()
	joints, pushes := f.joints(), f.pressures()
	for range steps {
		clear(f.forces)
		f.repel()
		first := 0
		for i := range f.threads {
			t := &f.threads[i]
			if t.moving {
				t.flex(f.forces[first:first+len(t.points)], pushes[i])
			}
			first += len(t.points)
		}
		f.advance(joints)
	}
}

// restring spaces the beads of every thread evenly.
func (f *fabric) restring() {
	room := len(f.points) * 9 / 8
	f.points, f.speeds, f.beads = make([]geom.Point, 0, room), make([]geom.Point, 0, room), f.beads[:0]
	starts := make([]int, len(f.threads)+1)
	for i, t := range f.threads {
		if b := &f.graph.Borders[i]; !b.Free() {
			t = thread{points: b.Path}
		}
		length := geom.Length(t.points)
		count := max(int(math.Round(length*beadsToWidth/f.width)), 2)
		if t.moving || t.speeds == nil {
			f.spread(t, count, length)
		} else {
			f.points, f.speeds, count = append(f.points, t.points...), append(f.speeds, t.speeds...), len(t.points)-1
		}
		for k := range count + 1 {
			along := length * float64(k) / float64(count)
			f.beads = append(f.beads, bead{int32(i), float32(along), float32(length - along)})
		}
		starts[i+1] = len(f.points)
	}
	for i := range f.threads {
		f.threads[i].points, f.threads[i].speeds = f.points[starts[i]:starts[i+1]], f.speeds[starts[i]:starts[i+1]]
	}
	f.forces = make([]geom.Point, len(f.points))
}

// spread adds beads that part a thread into count equal links. A new thread gets a random push, from which it buckles.
func (f *fabric) spread(t thread, count int, length float64) {
	at, walked := 0, 0.0
	for k := range count {
		along, link := length*float64(k)/float64(count), t.points[at].Dist(t.points[at+1])
		for walked+link < along && at+2 < len(t.points) {
			at, walked = at+1, walked+link
			link = t.points[at].Dist(t.points[at+1])
		}
		part := (along - walked) / max(link, 1e-9)
		var speed geom.Point
		if t.speeds != nil {
			speed = t.speeds[at].Lerp(t.speeds[at+1], part)
		} else if t.moving {
			speed = geom.Polar(2 * math.Pi * f.rng.Float64()).Mul(longestStep * f.width)
		}
		f.points, f.speeds = append(f.points, t.points[at].Lerp(t.points[at+1], part)), append(f.speeds, speed)
	}
	f.points, f.speeds = append(f.points, t.points[len(t.points)-1]), append(f.speeds, geom.Point{})
}

// findContacts lists the beads that could come within reach of each other in this round.
func (f *fabric) findContacts() {
	const (
		skin = 1.35 // widths
		// Beads on a half circle are this share of the way between them apart. Keeping
		// near beads so far apart rounds every lobe, and opens the angles at junctions.
		halfCircle = 2 / math.Pi
	)
	f.contacts = f.contacts[:0]
	index, near := shape.NewIndex(f.points, skin*f.width), skin*skin*f.width*f.width
	for a, p := range f.points {
		if !f.threads[f.beads[a].border].moving {
			continue
		}
		index.Around(p, func(b int) {
			if apart := p.Dist2(f.points[b]); apart < near && (b > a || !f.threads[f.beads[b].border].moving) {
				if reach := min(f.width, halfCircle*f.way(f.beads[a], f.beads[b])); apart < skin*skin*reach*reach {
					f.contacts = append(f.contacts, contact{int32(a), int32(b), float32(reach)})
				}
			}
		})
	}
}

// way returns the distance between two beads along their threads, which is endless unless those meet.
func (f *fabric) way(a, b bead) float64 {
	if a.border == b.border {
		return math.Abs(float64(a.behind - b.behind))
	}
	first, second, way := &f.graph.Borders[a.border], &f.graph.Borders[b.border], float32(math.MaxFloat32)
	for i, end := range [2]int{first.From, first.To} {
		toEnd := [2]float32{a.behind, a.before}[i]
		if end == second.From {
			way = min(way, toEnd+b.behind)
		}
		if end == second.To {
			way = min(way, toEnd+b.before)
		}
	}
	return float64(way)
}

// joints returns the beads that stand for each junction.
func (f *fabric) joints() (joints [][]int) {
	known, first := make(map[int]int, len(f.threads)), 0
	for i, b := range f.graph.Borders {
		last := first + len(f.threads[i].points) - 1
		for k, junction := range [2]int{b.From, b.To} {
			if _, ok := known[junction]; !ok {
				known[junction], joints = len(joints), append(joints, make([]int, 0, 3))
			}
			joints[known[junction]] = append(joints[known[junction]], [2]int{first, last}[k])
		}
		first = last + 1
	}
	return joints
}

// pressures returns how hard each thread is pushed to its right, by pieces that have gained or lost area.
func (f *fabric) pressures() []float64 {
	areas := make([]float64, len(f.areas))
	for i, b := range f.graph.Borders {
		swept, points := 0.0, f.threads[i].points
		for k := 1; k < len(points); k++ {
			swept += points[k-1].Cross(points[k]) / 2
		}
		areas[b.Right] += swept
		if b.Inner() {
			areas[b.Left] -= swept
		}
	}
	pushes := make([]float64, len(f.threads))
	for i, b := range f.graph.Borders {
		if b.Free() {
			pushes[i] = pressure * (areas[b.Right]/f.areas[b.Right] - areas[b.Left]/f.areas[b.Left])
		}
	}
	return pushes
}

func (f *fabric) repel() {
	for _, c := range f.contacts {
		apart, reach := f.points[c.a].Sub(f.points[c.b]), float64(c.reach)
		if square := apart.Dot(apart); square < reach*reach && square > 0 {
			push := apart.Mul(repulsion * (reach/math.Sqrt(square) - 1))
			f.forces[c.a], f.forces[c.b] = f.forces[c.a].Add(push), f.forces[c.b].Sub(push)
		}
	}
	for _, disc := range f.whole {
		reach := disc.Radius + f.width/3
		for i, p := range f.points {
			if apart := p.Sub(disc.Centre); apart.Dot(apart) < reach*reach {
				f.forces[i] = f.forces[i].Add(apart.Unit().Mul(2 * repulsion * (reach - apart.Len())))
			}
		}
	}
}

// flex adds the forces that stretch and straighten a thread, and a push to its right.
func (t *thread) flex(forces []geom.Point, push float64) {
	points := t.points
	rest := min(t.wanted, (1+squeeze)*geom.Length(points)) / float64(len(points)-1)
	var before geom.Point
	for k := 1; k < len(points); k++ {
		link := points[k].Sub(points[k-1])
		pull := link.Mul(tension * (1 - rest/max(link.Len(), 1e-9)))
		forces[k-1], forces[k] = forces[k-1].Add(pull), forces[k].Sub(pull).Add(link.Perp().Mul(push))
		if k > 1 {
			bend := link.Sub(before).Sub(link.Add(before).Perp().Mul(t.curl(k-1) / 2)).Mul(stiffness)
			forces[k-2], forces[k-1], forces[k] = forces[k-2].Sub(bend), forces[k-1].Add(bend.Mul(2)), forces[k].Sub(bend)
		}
		before = link
	}
}

// advance moves the beads. Those of a junction move as one, and not at all if any of its threads is still.
func (f *fabric) advance(joints [][]int) {
	for _, joint := range joints {
		var force geom.Point
		share := jointEase / float64(len(joint))
		for _, i := range joint {
			force = force.Add(f.forces[i])
			if !f.threads[f.beads[i].border].moving {
				share = 0
			}
		}
		for _, i := range joint {
			f.forces[i], f.speeds[i] = force.Mul(share), geom.Point{}
		}
	}
	fastest := longestStep * f.width
	for i, b := range f.beads {
		if !f.threads[b.border].moving {
			continue
		}
		speed := f.speeds[i].Mul(momentum).Add(f.forces[i])
		if square := speed.Dot(speed); square > fastest*fastest {
			speed = speed.Mul(fastest / math.Sqrt(square))
		}
		f.speeds[i], f.points[i] = speed, f.points[i].Add(speed)
	}
}

// curl returns the angle by which a thread would like to turn at bead k: that of a round lobe, to the side that it already leans to.
func (t *thread) curl(k int) float64 {
	const span, gain = 2, 2 // beads each way, so that a zigzag leans to neither side
	p := t.points[k]
	in, out := p.Sub(t.points[max(k-span, 0)]), t.points[min(k+span, len(t.points)-1)].Sub(p)
	lean := gain * 2 * in.Cross(out) / (in.Dot(in) + out.Dot(out))
	return curliness * min(max(lean, -1), 1)
}
