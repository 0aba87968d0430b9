package segment

import (
	"math"
	"slices"
	"strings"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
)

// drawn returns the view of a sketch: # is card, o the core of a piece, and | a contact.
func drawn(rows ...string) *view {
	plane := func(marks string) *raster.Gray {
		p := raster.New[uint8](len(rows[0]), len(rows))
		for i, mark := range strings.Join(rows, "") {
			if strings.ContainsRune(marks, mark) {
				p.Pix[i] = raster.On
			}
		}
		return p
	}
	return &view{factor: 1, mask: plane("#o|"), maps: spot.Maps{spot.Card: plane("#o|"), spot.Joined: plane(""), spot.Contact: plane("|"), spot.Core: plane("o")}}
}

func TestCardGoesToTheNearestCoreButNotAcrossAContact(t *testing.T) {
	for sketch, want := range map[string]string{
		"#o########o#..#": "111111222222000",
		"#o######|#o#..#": "111111110222000",
	} {
		v, got := drawn(sketch), ""
		for _, owner := range v.flood(raster.Blobs(v.maps[spot.Core], 1)).Pix {
			got += string('0' + owner)
		}
		if got != want {
			t.Errorf("%s is shared as\n%s, want\n%s", sketch, got, want)
		}
	}
}

func TestThePathPassesOverALonePeak(t *testing.T) {
	const rows, ridge, far = 40, 2, 12
	merit := raster.New[float32](far+1, rows)
	for row := range rows {
		merit.Row(row)[ridge] = 0.5
	}
	merit.Row(rows / 2)[far] = 1
	if path := smoothestPath(merit); !slices.Equal(path, slices.Repeat([]int{ridge}, rows)) {
		t.Error(path)
	}
}

func circle(middle geom.Point, radius float64) (outline geom.Polygon) {
	const points = 200
	for i := range points {
		outline = append(outline, middle.Add(geom.Polar(2*math.Pi*float64(i)/points).Mul(radius)))
	}
	return outline
}

// grey returns a square picture of the levels that a function gives.
func grey(side int, level func(at geom.Point) float64) raster.Color {
	c := raster.NewColor(side, side)
	for i := range c.Y.Pix {
		c.Y.Pix[i] = raster.Byte(float32(level(geom.Pt(float64(i%side), float64(i/side)))))
	}
	return c
}

func TestAnEdgeIsPlacedBetweenPixelsAndALostOneIsNotTrusted(t *testing.T) {
	const radius, dark, card = 40.3, 40, 200
	middle := geom.Pt(50, 50)
	picture := grey(100, func(at geom.Point) float64 {
		if at.X > 80 {
			return dark // the print here is the ground's colour
		}
		return dark + (card-dark)*min(max(radius-at.Dist(middle)+0.5, 0), 1)
	})
	behind := tone{y: dark}
	tracer := tracer{color: picture, ground: ground{behind: behind, axis: lightAxis(behind), noise: 7, dirt: 30}, step: 0.5, size: 70}
	outline, trust := tracer.snap(circle(middle, radius+1.5), wideBand)
	for i, at := range outline {
		if off := math.Abs(at.Dist(middle) - radius); at.X < 75 && (off > 0.25 || trust[i] < 1) || at.X > 88 && trust[i] > 0 {
			t.Errorf("%.1f is %.2f px off, and trusted %.1f", at, off, trust[i])
		}
	}
}

func TestWhereTwoRoundThingsTouchThereAreFacingNotches(t *testing.T) {
	const radius = 30
	mask := raster.New[uint8](140, 80)
	for _, x := range []float64{40, 97} {
		raster.Fill(circle(geom.Pt(x, 40), radius), mask.Bounds()).Paint(mask, mask.Bounds().Min, raster.On)
	}
	found := notches(raster.Blobs(mask, 1)[0].Outline().Smooth(1), 3*radius)
	if len(found) != 2 || !found[0].faces(found[1], radius) {
		t.Error(found)
	}
	if lone := notches(circle(geom.Point{}, radius), 3*radius); len(lone) > 0 {
		t.Errorf("a circle has %v", lone)
	}
}

func TestSilhouettesAllowForUnevenLightAndShadows(t *testing.T) {
	const side, radius = 256, 25
	middles := []geom.Point{{X: 50, Y: 50}, {X: 200, Y: 60}, {X: 128, Y: 128}, {X: 60, Y: 200}, {X: 205, Y: 205}}
	nearest := func(at geom.Point) float64 {
		return slices.MinFunc(middles, func(a, b geom.Point) int { return int(a.Dist2(at) - b.Dist2(at)) }).Dist(at)
	}
	v := &view{factor: 1, color: grey(side, func(at geom.Point) float64 {
		light := 90 + at.X/4 // so that card on the left is darker than the ground on the right
		if nearest(at) < radius {
			return light + 40
		} else if nearest(at) < radius+2 {
			return light - 20
		}
		return light
	})}
	v.mask = grey(side, func(at geom.Point) float64 { return raster.On * math.Ceil(min(radius-nearest(at), 1)) }).Y
	v.maps[spot.Card] = v.mask
	ground, ok := v.backdropAt(v.beside(v.cardBlobs()), Options{})
	if !ok || !slices.Equal(ground.unlike(v.color, v.toScan).Pix, v.mask.Pix) {
		t.Errorf("the silhouettes are not the discs (%v)", ok)
	}
}

// A finished part has a gap and a speck of the ground's colour. The net takes both for card, and the gap for a piece.
func TestAGapIsNoPieceAndASpeckIsNoGap(t *testing.T) {
	const side, radius, ground, card = 200, 20, 30, 200
	gap, speck, loose := geom.Pt(50, 50), geom.Pt(90, 90), geom.Pt(160, 160)
	inPart := func(at geom.Point) bool { return min(at.X, at.Y) > 10 && max(at.X, at.Y) < 120 }
	either := func(yes bool, a, b float64) float64 { return map[bool]float64{true: a, false: b}[yes] }
	picture := grey(side, func(at geom.Point) float64 {
		return either(inPart(at) && at.Dist(gap) > radius && at.Dist(speck) > radius/4, card, ground)
	})
	net := &view{factor: 1, size: 2 * radius}
	net.maps[spot.Card] = grey(side, func(at geom.Point) float64 { return either(inPart(at) || at.Dist(loose) < radius, raster.On, 0) }).Y
	for _, middle := range []geom.Point{gap, loose} {
		net.pieces = append(net.pieces, region{Blob: raster.Fill(circle(middle, radius), picture.Y.Bounds())})
	}
	v := &view{factor: 1, size: net.size, color: picture}
	behind, _ := v.backdropAt(v.frame(), Options{})
	s := v.against(behind, Options{})
	s.net = net
	if part := s.withPrintFilled(s.blobs[0]); part.Contains(gap) || !part.Contains(speck) {
		t.Errorf("the gap is filled: %v; the speck is: %v", part.Contains(gap), part.Contains(speck))
	}
	s.openGaps(Options{})
	if len(net.pieces) != 1 || !net.pieces[0].Contains(loose) {
		t.Errorf("%d pieces are left, want the loose one of the ground's colour", len(net.pieces))
	}
}
