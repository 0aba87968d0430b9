package figure

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"puzzler/internal/cut/shape"
	"puzzler/internal/cut/silhouette"
	"puzzler/internal/geom"
)

// glyph is a letter's contours, for capitals 1 high, with its left edge and its baseline at 0.
type glyph struct {
	letter        rune
	solids, holes []geom.Polygon
	box           geom.Box
}

// capitals returns a line as it is cut. Small letters have counters too fine for a piece to reach into.
func capitals(line string) string {
	return strings.Join(strings.Fields(norm.NFC.String(strings.ToUpper(strings.ReplaceAll(line, "ß", "ss")))), " ")
}

// Letters returns how many pieces a line of text makes.
func Letters(line string) int { return len([]rune(strings.ReplaceAll(capitals(line), " ", ""))) }

// glyphsOf returns the letters of a line in Go Bold. A space has no contours.
func glyphsOf(line string) ([]glyph, error) {
	const (
		em        = 1000
		capHeight = 0.723 * em
		space     = 0.25
	)
	face, err := sfnt.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	var glyphs []glyph
	for _, letter := range capitals(line) {
		g := glyph{letter: letter, box: geom.Box{Max: geom.Pt(space, 0)}}
		drawn := letter
		if letter == '0' {
			drawn = 'O' // the face's zero has a slash
		}
		index, _ := face.GlyphIndex(nil, drawn) // 0 if there is none
		segments, err := face.LoadGlyph(nil, index, fixed.I(em), nil)
		if letter != ' ' && (index == 0 || letter == utf8.RuneError || err != nil || len(segments) == 0) {
			return nil, fmt.Errorf("there is no piece for %q: letters can be Latin, Greek or Cyrillic, and any other shape can be a whimsy", letter)
		}
		if letter != ' ' {
			g.setContours(contours(segments, 1/(64*capHeight)))
		}
		glyphs = append(glyphs, g)
	}
	return glyphs, nil
}

func contours(segments sfnt.Segments, scale float64) (rings []geom.Polygon) {
	const flatness = 0.001
	for _, s := range segments {
		at := func(i int) geom.Point { return geom.Pt(float64(s.Args[i].X), float64(s.Args[i].Y)).Mul(scale) }
		if s.Op == sfnt.SegmentOpMoveTo {
			rings = append(rings, nil)
		}
		ring := &rings[len(rings)-1]
		if s.Op == sfnt.SegmentOpQuadTo { // TrueType has no cubics
			*ring = shape.Cubic(*ring, ring.At(-1).Lerp(at(0), 2.0/3), at(1).Lerp(at(0), 2.0/3), at(1), flatness)
		} else {
			*ring = append(*ring, at(0))
		}
	}
	return rings
}

// setContours sorts the rings into solids, largest first, and holes, lowest first.
func (g *glyph) setContours(rings []geom.Polygon) {
	left := geom.Pt(geom.Bounds(slices.Concat(rings...)).Min.X, 0)
	slices.SortStableFunc(rings, func(a, b geom.Polygon) int { return int(1e6 * (math.Abs(b.Area()) - math.Abs(a.Area()))) })
	solid := rings[0].Area() > 0
	for _, ring := range rings {
		ring = ring.Map(func(p geom.Point) geom.Point { return p.Sub(left) })
		isSolid := ring.Area() > 0 == solid
		if ring.Area() < 0 {
			slices.Reverse(ring)
		}
		if isSolid {
			g.solids = append(g.solids, ring)
		} else {
			g.holes = append(g.holes, ring)
		}
	}
	slices.SortStableFunc(g.holes, func(a, b geom.Polygon) int { return int(1e6 * (b.Centroid().Y - a.Centroid().Y)) })
	g.box = geom.Bounds(slices.Concat(g.solids...))
}

// stencil returns a letter as one ring, height high. Accents are joined to it, and
// each counter is opened as in a stencil, so that a neighbouring piece reaches in.
func (g glyph) stencil(height, minWidth float64) (geom.Polygon, bool) {
	scaled := func(ring geom.Polygon) geom.Polygon { return ring.Map(geom.Scaling(height, geom.Point{}).Apply) }
	bar := func(from, to geom.Point, width float64) geom.Polygon {
		across := to.Sub(from).Unit().Perp().Mul(width / 2)
		return geom.Polygon{from.Sub(across), to.Sub(across), to.Add(across), from.Add(across)}
	}
	width := max(1.3*minWidth, 0.085*height)
	body := scaled(g.solids[0])
	solids := []geom.Polygon{body}
	for _, mark := range g.solids[1:] {
		from := scaled(mark).Centroid()
		to := nearestOn(body, from)
		solids = append(solids, scaled(mark), bar(from, to.Add(to.Sub(from).Unit().Mul(width/2)), width))
	}
	var gaps []geom.Polygon
	for i, hole := range g.holes {
		hole = scaled(hole)
		box := geom.Bounds(hole)
		from, way := geom.Pt(box.Min.X+width/2, hole.Centroid().Y), geom.Pt(0, height)
		if !body.Contains(geom.Pt(box.Min.X-width/2, box.Max.Y+height/10)) || !hole.Contains(geom.Pt(from.X, box.Max.Y-height/20)) || box.Size().Y < 0.4*height && hole.Area() < 0.6*box.Size().X*box.Size().Y {
			from.X = box.Centre().X // it has no upright stem to run beside
		}
		if i > 0 || g.letter == 'Q' { // the upper counter of B opens upward, as does Q's, clear of its tail
			way.Y = -height
		}
		gaps = append(gaps, hole, bar(from, exit(body, from, way), width))
	}
	return silhouette.Fineness{Neck: minWidth, Slit: minWidth, Thicken: true}.Smooth(solids, gaps...)
}

// exit returns a point a little past where a ray from inside a ring first leaves it.
func exit(ring geom.Polygon, from, way geom.Point) geom.Point {
	const past = 0.06 // of the way, to clear a curved edge
	if hits := shape.NewRegion(ring).Hits(from, from.Add(way)); len(hits) > 0 {
		return from.Add(way.Mul(hits[0].Along + past))
	}
	return from.Add(way)
}

func nearestOn(ring geom.Polygon, p geom.Point) geom.Point {
	nearest := ring[0]
	for i, a := range ring {
		if q := p.NearestOnSegment(a, ring.At(i+1)); p.Dist2(q) < p.Dist2(nearest) {
			nearest = q
		}
	}
	return nearest
}
