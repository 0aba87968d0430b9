package setgame_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
	"path/filepath"
	"slices"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/picture"
	"puzzler/internal/raster"
	"puzzler/internal/render"
	"puzzler/internal/testkit"
	"puzzler/setgame"
)

// An alteration stands in for another camera, light or table.
type alteration struct {
	name  string
	want  figures // of all the real tables
	part  figures // of the quarter of them that the test reads
	alter func(*image.RGBA) image.Image
}

func alterations(tb testing.TB) []alteration {
	tb.Helper()
	return []alteration{
		{"small", figures{2, 0, 16, 33, 26}, figures{0, 0, 2, 9, 7}, func(img *image.RGBA) image.Image { return render.Fit(img, 640) }},
		{"blurred", figures{1, 0, 13, 33, 26}, figures{0, 0, 2, 9, 7}, func(img *image.RGBA) image.Image {
			return render.Resize(render.Fit(img, 550), img.Rect.Dx(), img.Rect.Dy())
		}},
		{"turned", figures{1, 0, 14, 33, 26}, figures{0, 0, 7, 8, 4}, func(img *image.RGBA) image.Image { return warped(img, geom.NewRigid(0.6, geom.Point{}).Homography()) }},
		{"slanted", figures{1, 0, 16, 34, 25}, figures{1, 0, 5, 7, 6}, func(img *image.RGBA) image.Image {
			return warped(img, geom.Homography{1, 0, 0, 0, 0.8, 0, 0, 0.0001, 1})
		}},
		{"orange", figures{8, 0, 87, 30, 9}, figures{1, 0, 22, 8, 2}, func(img *image.RGBA) image.Image { return tinted(img, 1.2, 0.85, 0.4) }},
		{"blue", figures{3, 0, 15, 33, 26}, figures{0, 0, 0, 9, 9}, func(img *image.RGBA) image.Image { return tinted(img, 0.65, 0.8, 1) }},
		{"dim", figures{2, 0, 14, 33, 26}, figures{0, 0, 4, 9, 6}, func(img *image.RGBA) image.Image { return tinted(img, 0.35, 0.35, 0.35) }},
		{"overexposed", figures{33, 0, 80, 20, 13}, figures{10, 0, 20, 5, 3}, overexposed},
		{"glare", figures{3, 0, 17, 31, 20}, figures{1, 0, 5, 7, 4}, glared},
		{"faded", figures{5, 0, 22, 30, 22}, figures{0, 0, 2, 9, 7}, faded},
		{"compressed", figures{8, 1, 35, 29, 22}, figures{4, 1, 10, 6, 5}, func(img *image.RGBA) image.Image { return saved(tb, img, 20) }},
		{"white", figures{2, 0, 19, 33, 22}, figures{1, 0, 5, 7, 6}, func(img *image.RGBA) image.Image { return onWhite(img, read(tb, img)) }},
	}
}

// readAltered scores each alteration on one real table in so many, which are others for each.
func readAltered(tb testing.TB, sample int) []tally {
	tb.Helper()
	all := alterations(tb)
	scores := make([]tally, len(all))
	for n, p := range photosIn(tb, "tables") {
		img := render.Fit(load(tb, p.path), 1100)
		for i := n % sample; i < len(all); i += sample {
			scores[i].add(read(tb, saved(tb, all[i].alter(img), 80)), p.cards)
		}
	}
	return scores
}

func TestAlteredTables(t *testing.T) {
	testkit.Long(t)
	scores := readAltered(t, 4)
	for i, a := range alterations(t) {
		t.Run(a.name, func(t *testing.T) { scores[i].require(t, a.part) })
	}
}

// BenchmarkAlteredTables is the full sweep, and fails if a figure is worse than published.
func BenchmarkAlteredTables(b *testing.B) {
	for b.Loop() {
		scores := readAltered(b, 1)
		for i, a := range alterations(b) {
			b.Log(a.name)
			scores[i].require(b, a.want)
		}
	}
}

func tinted(img *image.RGBA, red, green, blue float32) image.Image {
	out := render.Fit(img, 0)
	for i := 0; i < len(out.Pix); i += 4 {
		p := out.Pix[i:]
		p[0], p[1], p[2] = raster.Byte(red*float32(p[0])), raster.Byte(green*float32(p[1])), raster.Byte(blue*float32(p[2]))
	}
	return out
}

// overexposed burns out the cards' white.
func overexposed(img *image.RGBA) image.Image {
	gain := 1.15 * 255 / float32(raster.Count(raster.Luma(img, 1).Pix).Quantile(0.95))
	return tinted(img, gain, gain, gain)
}

func warped(img *image.RGBA, h geom.Homography) image.Image {
	w, height := float64(img.Rect.Dx()), float64(img.Rect.Dy())
	box, back := geom.Bounds(geom.Polygon{{}, {X: w}, {X: w, Y: height}, {Y: height}}.Map(h.Apply)), h.Inverse()
	planes := raster.Split(img, img.Rect, 1)
	for i := range planes.Y.Pix { // a dark border, since a warp repeats the edge
		if !image.Pt(i%planes.Y.W, i/planes.Y.W).In(img.Rect.Inset(1)) {
			planes.Y.Pix[i] = 0
		}
	}
	return planes.Warp(int(box.Size().X), int(box.Size().Y), func(p geom.Point) geom.Point { return back.Apply(p.Add(box.Min)) }).Image()
}

// onWhite paints the table, and the cards' edges, in the white of the cards nearby.
func onWhite(img *image.RGBA, table *setgame.Table) image.Image {
	planes, mask := raster.Split(img, img.Rect, 1), raster.New[uint8](img.Rect.Dx(), img.Rect.Dy())
	var margins []geom.Point
	for _, r := range table.Cards {
		corners := geom.Polygon{geom.Point(r.Corners[0]), geom.Point(r.Corners[1]), geom.Point(r.Corners[2]), geom.Point(r.Corners[3])}
		shrunk := func(k float64) geom.Polygon {
			return corners.Map(func(p geom.Point) geom.Point { return corners.Centroid().Lerp(p, k) })
		}
		raster.Fill(shrunk(0.92), img.Rect).Paint(mask, image.Point{}, raster.On)
		margins = append(margins, shrunk(0.82)...)
	}
	const block = 16
	mask = raster.BoxBlur(mask, 2)
	for _, plane := range planes.Planes() {
		paper := raster.New[float32](plane.W/block+2, plane.H/block+2)
		for i := range paper.Pix {
			at, total := geom.Pt(float64(i%paper.W*block), float64(i/paper.W*block)), float32(0)
			for _, p := range margins {
				weight := float32(1 / (at.Dist2(p) + 100) / (at.Dist2(p) + 100))
				paper.Pix[i], total = paper.Pix[i]+weight*raster.Sample(plane, p), total+weight
			}
			paper.Pix[i] /= total
		}
		for i, kept := range mask.Pix {
			white := raster.Sample(paper, geom.Pt(float64(i%plane.W)/block, float64(i/plane.W)/block))
			plane.Pix[i] = raster.Byte(white + (float32(plane.Pix[i])-white)*float32(kept)/255)
		}
	}
	return planes.Image()
}

func saved(tb testing.TB, img image.Image, quality int) image.Image {
	tb.Helper()
	var file bytes.Buffer
	if err := jpeg.Encode(&file, img, &jpeg.Options{Quality: quality}); err != nil {
		tb.Fatal(err)
	}
	decoded, err := picture.Decode("saved", file.Bytes())
	if err != nil {
		tb.Fatal(err)
	}
	return decoded
}

// glared lays a window's reflection, with the grain of a linen finish, across a picture.
func glared(img *image.RGBA) image.Image {
	out, size := render.Fit(img, 0), img.Rect.Size()
	for i := 0; i < len(out.Pix); i += 4 {
		x, y := float64(i/4%size.X), float64(i/4/size.X)
		across := ((x/float64(size.X) + 0.4*y/float64(size.Y)) - 0.7) / 0.16
		veil := float32(0.62 * math.Exp(-across*across) * (1 + 0.2*math.Sin(1.7*x)*math.Sin(1.3*y)))
		for c := range 3 {
			out.Pix[i+c] = raster.Byte(float32(out.Pix[i+c])*(1-veil) + 240*veil)
		}
	}
	return out
}

// faded lifts the blacks and the middle tones, as a filter does.
func faded(img *image.RGBA) image.Image {
	out := render.Fit(img, 0)
	for i, v := range out.Pix {
		if i%4 != 3 {
			out.Pix[i] = raster.Byte(float32(255 * (0.15 + 0.8*math.Sqrt(float64(v)/255))))
		}
	}
	return out
}

// Glare across half of each symbol leaves the net unsure that this is a card at all.
func TestAGlaredCardIsNotPassedOver(t *testing.T) {
	photos := photosIn(t, "tables")
	p := photos[slices.IndexFunc(photos, func(p photo) bool { return filepath.Base(p.path) == "pclewis-angle.jpg" })]
	img := render.Fit(load(t, p.path), 1100)
	for _, altered := range []image.Image{glared(img), faded(img)} {
		table := read(t, saved(t, altered, 80))
		if len(table.Cards)+len(table.Unread) < len(p.cards) {
			t.Errorf("%d cards and %d unread, of %d", len(table.Cards), len(table.Unread), len(p.cards))
		}
	}
}
