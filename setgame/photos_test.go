package setgame_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/picture"
	"puzzler/internal/raster"
	"puzzler/internal/render"
	"puzzler/internal/stats"
	"puzzler/internal/testkit"
	"puzzler/setgame"
)

type photo struct {
	path  string
	cards []string
}

func photosIn(tb testing.TB, folder string) (photos []photo) {
	tb.Helper()
	dir := testkit.Data(tb, "set", folder)
	labels, err := os.ReadFile(filepath.Join(dir, "labels.tsv"))
	if err != nil {
		tb.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(labels)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		photos = append(photos, photo{filepath.Join(dir, fields[0]), strings.Fields(fields[1])})
	}
	return photos
}

func load(tb testing.TB, path string) image.Image {
	tb.Helper()
	img, err := picture.Load(path)
	if err != nil {
		tb.Fatal(err)
	}
	return img
}

func TestRealTables(t *testing.T) {
	// The sources whose licences would have allowed training. The model saw none of them either.
	permissive := map[string]bool{"IMG_5254.JPG": true, "tomwhite": true, "vidagy": true, "errcw": true}
	var all, others tally
	for _, p := range photosIn(t, "tables") {
		table, name := read(t, load(t, p.path)), filepath.Base(p.path)
		if !all.add(table, p.cards) {
			t.Logf("%s is not wholly right", name)
		}
		if source, _, _ := strings.Cut(name, "-"); !permissive[source] {
			others.add(table, p.cards)
		}
		if name == "IMG_5254.JPG" && (len(table.Cards) != 12 || len(table.Sets()) != 7) {
			t.Errorf("%s has %d cards and %d SETs, want 12 and 7", name, len(table.Cards), len(table.Sets()))
		}
	}
	t.Log("GPL and EPL photos:", &others)
	all.require(t, 0.99, 2, 1)
	if all.photosRight < 32 || 20*all.unsure >= all.cards {
		t.Error("want 32 photos wholly right, and under 5% of cards unsure")
	}
}

func TestRealCloseUps(t *testing.T) {
	var score tally
	for i, p := range photosIn(t, "cards") {
		if i%3 == 0 || testkit.IsLong() {
			score.add(read(t, load(t, p.path)), p.cards)
		}
	}
	score.require(t, 0.98, 2, 2)
	if 100*score.photosRight < 98*score.photos {
		t.Error("want 98% with one card and no other")
	}
}

func TestOtherPuzzlesHaveNoCards(t *testing.T) {
	testkit.Long(t)
	const sample = 8 // one picture in so many
	tried := 0
	for _, pattern := range []string{"sudoku/photos/*.jpg", "sudoku/wild/*.jpg", "sudoku/wild/*.png", "jigsaw/*-front*/scans/1*.jpg"} {
		paths, _ := filepath.Glob(filepath.Join(testkit.Data(t), pattern))
		for i := 0; i < len(paths); i += sample {
			path := paths[i]
			if tried++; len(read(t, load(t, path)).Cards) > 0 {
				t.Errorf("%s has cards", path)
			}
		}
	}
	if t.Logf("%d pictures", tried); tried == 0 {
		t.Error("no pictures")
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

func saved(t *testing.T, img image.Image, quality int) image.Image {
	t.Helper()
	var file bytes.Buffer
	if err := jpeg.Encode(&file, img, &jpeg.Options{Quality: quality}); err != nil {
		t.Fatal(err)
	}
	decoded, err := picture.Decode("saved", file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	return decoded
}

// TestAlteredTables stands in for other cameras, lights and tables.
func TestAlteredTables(t *testing.T) {
	testkit.Long(t)
	alterations := []struct {
		name  string
		right float64 // the least share of cards
		alter func(*image.RGBA) image.Image
	}{
		{"small", 0.97, func(img *image.RGBA) image.Image { return render.Fit(img, 640) }},
		{"blurred", 0.97, func(img *image.RGBA) image.Image {
			return render.Resize(render.Fit(img, 550), img.Rect.Dx(), img.Rect.Dy())
		}},
		{"turned", 0.97, func(img *image.RGBA) image.Image { return warped(img, geom.NewRigid(0.6, geom.Point{}).Homography()) }},
		{"slanted", 0.97, func(img *image.RGBA) image.Image {
			return warped(img, geom.Homography{1, 0, 0, 0, 0.8, 0, 0, 0.0001, 1})
		}},
		{"orange", 0.95, func(img *image.RGBA) image.Image { return tinted(img, 1.2, 0.85, 0.4) }},
		{"overexposed", 0.9, overexposed},
		{"blue", 0.97, func(img *image.RGBA) image.Image { return tinted(img, 0.65, 0.8, 1) }},
		{"dim", 0.97, func(img *image.RGBA) image.Image { return tinted(img, 0.35, 0.35, 0.35) }},
		{"glare", 0.95, glared},
		{"white", 0.97, func(img *image.RGBA) image.Image { return onWhite(img, read(t, img)) }},
	}
	scores := make([]tally, len(alterations))
	for _, p := range photosIn(t, "tables") {
		img := render.Fit(load(t, p.path), 1100)
		for i, a := range alterations {
			scores[i].add(read(t, saved(t, a.alter(img), 80)), p.cards)
		}
	}
	for i, a := range alterations {
		t.Run(a.name, func(t *testing.T) { scores[i].require(t, a.right, 1, 0) })
	}
}

// BenchmarkRealTables sets the CPU time to decode and read each photo against a budget of three decodes and 50 ms.
func BenchmarkRealTables(b *testing.B) {
	photos := photosIn(b, "tables")
	decodes, reads := make([][]float64, len(photos)), make([][]float64, len(photos))
	for b.Loop() {
		for i, p := range photos {
			var img image.Image
			decodes[i] = append(decodes[i], 1000*testkit.CPU(func() { img = load(b, p.path) }).Seconds())
			reads[i] = append(reads[i], 1000*testkit.CPU(func() { read(b, img) }).Seconds())
		}
	}
	var decoding, reading, shares []float64
	for i := range photos {
		decode, read := stats.Median(decodes[i]), stats.Median(reads[i])
		decoding, reading, shares = append(decoding, decode), append(reading, read), append(shares, (decode+read)/(3*decode+50))
	}
	b.ReportMetric(stats.Median(decoding), "median-decode-ms")
	b.ReportMetric(stats.Median(reading), "median-read-ms")
	b.ReportMetric(stats.Median(shares), "median-of-budget")
	b.ReportMetric(stats.Quantile(shares, 1), "worst-of-budget")
}

// BenchmarkTwelveMegapixels reports all that decoding and reading allocate, which bounds their peak memory.
func BenchmarkTwelveMegapixels(b *testing.B) {
	path := testkit.Data(b, "set", "tables", "IMG_5254.JPG")
	b.ReportAllocs()
	for b.Loop() {
		read(b, load(b, path))
	}
}
