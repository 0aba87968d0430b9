package figure

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"puzzler/internal/cut/shape"
	"puzzler/internal/cut/silhouette"
	"puzzler/internal/geom"
)

// RoomError says that a figure or a line of text does not fit, even at its least size.
type RoomError struct{ Name string }

func (e *RoomError) Error() string { return fmt.Sprintf("there is no room for %q", e.Name) }

const (
	// leastRoom is the space round a figure, in min-widths, that a piece with a knob needs.
	leastRoom = 5
	// Heights of letters, in min-widths: where their counters close up, and where they show well.
	lowestLetters, goodLetters = 9, 14
	tracking                   = 0.2 // the gap between letters, in their heights
	// shrinking is the share of its size that something keeps after finding no room.
	shrinking = 0.9
)

// Table is a puzzle's outline, on which figures are laid.
type Table struct {
	region          *shape.Region
	pitch, minWidth float64
	low             float64 // the share of the height at which text would best be
	whole           []Shape
	taken           []geom.Polygon // convex
}

// NewTable returns a table that has only the areas to keep whole on it.
func NewTable(region *shape.Region, pitch, minWidth float64, whole []shape.Disc) *Table {
	t := &Table{region: region, pitch: pitch, minWidth: minWidth, low: 0.78}
	for _, d := range whole {
		d.Radius += 0.12 * pitch // the shoulders of a knob dip behind its border
		t.keep(d.Ring(shape.Flatness))
	}
	for _, ring := range t.taken {
		t.whole = append(t.whole, Shape{Ring: shape.Tidy(ring)})
	}
	return t
}

// Raise makes text prefer a higher place, by so many pitches.
func (t *Table) Raise(pitches float64) { t.low -= pitches * t.pitch / t.region.Box.Size().Y }

// keep takes an area. Two that have no room for a piece between them become one.
func (t *Table) keep(ring geom.Polygon) {
	for i, other := range t.taken {
		if apart(ring, other) < max(0.3*t.pitch, 2*t.minWidth) {
			t.taken = slices.Delete(t.taken, i, i+1)
			t.keep(geom.Hull(slices.Concat(ring, other)))
			return
		}
	}
	t.taken = append(t.taken, ring)
}

// Lay places lines of text and then figures, as large as suits the pieces, and returns them with the areas to keep whole.
func (t *Table) Lay(lines []string, figures []Shape, rng *rand.Rand) ([]Shape, error) {
	var text [][]glyph
	for _, line := range lines {
		glyphs, err := glyphsOf(line)
		if err != nil {
			return nil, err
		}
		text = append(text, t.wrap(glyphs)...)
	}
	// Whatever finds no room makes all smaller, so that they stay in scale with each other.
	const tries = 12
	var err error
	for try, kept := 0, len(t.taken); try < tries; try++ {
		t.taken = t.taken[:kept]
		var shapes []func() (Shape, bool)
		shapes, err = t.layAll(text, figures, math.Pow(shrinking, float64(try)), rng)
		if err == nil {
			return t.finish(shapes)
		}
	}
	return nil, err
}

// layAll finds a place for everything. It returns functions that give the shapes, which are too dear to make for each try.
func (t *Table) layAll(text [][]glyph, figures []Shape, scale float64, rng *rand.Rand) (shapes []func() (Shape, bool), err error) {
	if len(text) > 0 {
		shapes, err = t.layText(text, scale)
		if err != nil {
			return nil, err
		}
	}
	for _, f := range figures {
		ring, ok := t.layFigure(f.Ring, scale, rng)
		if !ok {
			return nil, &RoomError{f.Name}
		}
		shapes = append(shapes, func() (Shape, bool) {
			smooth, ok := silhouette.Fineness{Neck: t.minWidth, Slit: t.minWidth, Thicken: true}.Smooth([]geom.Polygon{ring})
			return Shape{f.Name, smooth}, ok
		})
	}
	return shapes, nil
}

func (t *Table) finish(shapes []func() (Shape, bool)) ([]Shape, error) {
	all := slices.Clone(t.whole)
	for _, made := range shapes {
		s, ok := made()
		if !ok {
			return nil, &RoomError{s.Name}
		}
		all = append(all, s)
	}
	return all, nil
}

// layFigure tries random places and takes the one farthest from all else (Mitchell's best candidate).
func (t *Table) layFigure(ring geom.Polygon, scale float64, rng *rand.Rand) (geom.Polygon, bool) {
	const (
		area        = 1.5 // average pieces
		longest     = 2.5 // pitches
		shortest    = 15  // min-widths, under which limbs run together
		wanted      = 20  // min-widths, at which they show well
		tilt        = 0.3 // radians
		darts, good = 600, 12
	)
	box := geom.Bounds(ring)
	length := max(box.Size().X, box.Size().Y)
	size := min(length*t.pitch*math.Sqrt(area/ring.Area()), longest*t.pitch)
	size = max(scale*max(size, wanted*t.minWidth), shortest*t.minWidth)
	ring = ring.Map(geom.Scaling(size/length, box.Centre().Mul(-size/length)).Apply)
	hull := geom.Hull(geom.Simplify(shape.Closed(geom.Hull(ring)), t.minWidth/8))
	var best geom.Rigid
	most, found := 0.0, 0
	for dart := 0; dart < darts && found < good; dart++ {
		at := geom.Pt(rng.Float64()*t.region.Box.Size().X, rng.Float64()*t.region.Box.Size().Y)
		pose := geom.NewRigid(tilt*(2*rng.Float64()-1), at)
		toEdge, toOthers := t.room(hull.Map(pose.Apply))
		if min(toEdge, toOthers) < t.margin(scale) {
			continue
		}
		found++
		if room := min(2.5*toEdge, toOthers); room > most {
			best, most = pose, room
		}
	}
	if found > 0 {
		t.taken = append(t.taken, hull.Map(best.Apply))
	}
	return ring.Map(best.Apply), found > 0
}

// margin is the room to leave round a figure, for the pieces that hold it.
func (t *Table) margin(scale float64) float64 { return max(0.7*scale*t.pitch, leastRoom*t.minWidth) }

func (t *Table) gap(height float64) float64 { return max(tracking*height, 2*t.minWidth) }

func (t *Table) width(line []glyph, height float64) (sum float64) {
	for _, g := range line {
		sum += g.box.Max.X*height + t.gap(height)
	}
	return sum - t.gap(height)
}

// wrap breaks a line at its spaces, where its letters would otherwise be too small to show well.
func (t *Table) wrap(line []glyph) (lines [][]glyph) {
	start, space := 0, 0
	for i, g := range line {
		if g.letter == ' ' {
			space = i
		} else if space > start && t.width(line[start:i+1], goodLetters*t.minWidth) > t.region.Box.Size().X-2*t.margin(1) {
			lines, start = append(lines, line[start:space]), space+1
		}
	}
	if start < len(line) {
		lines = append(lines, line[start:])
	}
	return lines
}

// layText sets the lines one under another, centred, low on the puzzle, where a picture's subject seldom is.
func (t *Table) layText(text [][]glyph, scale float64) (shapes []func() (Shape, bool), err error) {
	const height = 1.45 // pitches
	high := max(height*t.pitch, goodLetters*t.minWidth)
	for _, line := range text {
		for t.width(line, high) > t.region.Box.Size().X-2*t.margin(scale) && high > lowestLetters*t.minWidth {
			high *= 0.97
		}
	}
	high = max(high*math.Sqrt(scale), lowestLetters*t.minWidth)
	var spots []geom.Point // of each letter, from the middle of the first baseline
	var corners []geom.Point
	letters, baseline := slices.Concat(text...), 0.0
	for _, line := range text {
		x := -t.width(line, high) / 2
		for _, g := range line {
			spots = append(spots, geom.Pt(x, baseline))
			for _, solid := range g.solids {
				corners = append(corners, solid.Map(geom.Scaling(high, geom.Pt(x, baseline)).Apply)...)
			}
			x += g.box.Max.X*high + t.gap(high)
		}
		baseline += 1.2*high + t.margin(scale)
	}
	origin, ok := t.layBlock(geom.Hull(geom.Simplify(shape.Closed(geom.Hull(corners)), t.minWidth/8)), scale)
	if !ok {
		var name []rune
		for _, g := range slices.MaxFunc(text, func(a, b []glyph) int { return len(a) - len(b) }) {
			name = append(name, g.letter)
		}
		return nil, &RoomError{string(name)}
	}
	for i, g := range letters {
		if g.letter != ' ' {
			shapes = append(shapes, func() (Shape, bool) {
				ring, ok := g.stencil(high, t.minWidth)
				return Shape{string(g.letter), shape.Tidy(ring.Map(origin.Add(spots[i]).Add))}, ok
			})
		}
	}
	return shapes, nil
}

// layBlock returns by how much to move a convex ring to the free place nearest the lower middle of the puzzle.
func (t *Table) layBlock(hull geom.Polygon, scale float64) (geom.Point, bool) {
	const (
		steps    = 24 // each way
		sideways = 3  // how much worse it is to be off centre than too high
	)
	size, centre := t.region.Box.Size(), geom.Bounds(hull).Centre()
	var places []geom.Point
	for i := range steps * steps {
		places = append(places, geom.Pt(size.X*float64(i%steps)/steps, size.Y*float64(i/steps)/steps))
	}
	cost := func(p geom.Point) int {
		return int(1000 * (sideways*math.Abs(p.X-size.X/2) + math.Abs(p.Y-t.low*size.Y)))
	}
	slices.SortStableFunc(places, func(a, b geom.Point) int { return cost(a) - cost(b) })
	for _, place := range places {
		moved := hull.Map(place.Sub(centre).Add)
		if toEdge, toOthers := t.room(moved); min(toEdge, toOthers) >= t.margin(scale) {
			t.taken = append(t.taken, moved)
			return place.Sub(centre), true
		}
	}
	return geom.Point{}, false
}

// room returns how far a convex ring is from the outline, and from all that has been laid.
func (t *Table) room(hull geom.Polygon) (toEdge, toOthers float64) {
	for i, p := range hull {
		if !t.region.Contains(p) || len(t.region.Hits(p, hull.At(i+1))) > 0 {
			return 0, 0
		}
	}
	toOthers = math.Inf(1)
	for _, other := range t.taken {
		if shape.Overlap(geom.Bounds(hull).Grow(toOthers), geom.Bounds(other)) {
			toOthers = min(toOthers, apart(hull, other))
		}
	}
	return between(hull, t.region.Ring), toOthers
}

// apart returns the distance between two convex rings, which is 0 if they overlap.
func apart(a, b geom.Polygon) float64 {
	const probes = 64 // so that two that cross, with no corner in each other, are seen to
	if slices.ContainsFunc(a.Resample(probes), b.Contains) || slices.ContainsFunc(b.Resample(probes), a.Contains) {
		return 0
	}
	return between(a, b)
}

// between returns the distance between the edges of two rings that do not cross.
func between(a, b geom.Polygon) float64 {
	least := math.Inf(1)
	for _, p := range a {
		least = min(least, p.Dist(nearestOn(b, p)))
	}
	for _, p := range b {
		least = min(least, p.Dist(nearestOn(a, p)))
	}
	return least
}
