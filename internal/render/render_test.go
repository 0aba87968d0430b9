package render

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/picture"
)

func near(a, b color.Color, levels int) bool {
	p, q := color.RGBAModel.Convert(a).(color.RGBA), color.RGBAModel.Convert(b).(color.RGBA)
	apart := func(x, y uint8) bool { return int(max(x, y)-min(x, y)) > levels }
	return !apart(p.R, q.R) && !apart(p.G, q.G) && !apart(p.B, q.B)
}

func count(img image.Image, c color.Color) (n int) {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			if near(img.At(x, y), c, 10) {
				n++
			}
		}
	}
	return n
}

func TestFitAveragesEveryKindOfPicture(t *testing.T) {
	// Black and white columns must come out as an even grey, with no pattern left.
	bounds := image.Rect(0, 0, 1001, 503)
	ycbcr := image.NewYCbCr(bounds, image.YCbCrSubsampleRatio420)
	for i := range ycbcr.Y {
		ycbcr.Y[i] = uint8(i % 1001 % 2 * 255)
	}
	for i := range ycbcr.Cb {
		ycbcr.Cb[i], ycbcr.Cr[i] = 128, 128
	}
	images := []image.Image{ycbcr, ycbcr.SubImage(image.Rect(1, 3, 1001, 503))}
	for _, img := range []draw.Image{image.NewGray(bounds), image.NewRGBA(bounds), image.NewNRGBA(bounds)} {
		draw.Draw(img, bounds, ycbcr, image.Point{}, draw.Src)
		images = append(images, img)
	}
	for _, img := range images {
		if got := Fit(img, 50); got.Rect != image.Rect(0, 0, 50, 25) || count(got, color.Gray{128}) != 50*25 {
			t.Errorf("%T: %v with %d grey pixels", img, got.Rect, count(got, color.Gray{128}))
		}
	}
	if got := Fit(ycbcr, 5000).Rect; got != bounds {
		t.Errorf("a small picture became %v", got)
	}
}

func TestOverlayTakesTheOriginalsCoordinates(t *testing.T) {
	original := Blank(400, 200, Paper).Image()
	dc := Overlay(original, 100)
	square := []geom.Point{{X: 200, Y: 40}, {X: 360, Y: 40}, {X: 360, Y: 160}, {X: 200, Y: 160}}
	Fill(dc, square, Sky)
	Polygon(dc, square, Blue, 4)
	Dot(dc, 80, 100, 6, Orange)
	for at, want := range map[image.Point]color.RGBA{{70, 25}: Sky, {50, 25}: Blue, {20, 25}: Orange, {35, 25}: Paper} {
		if got := dc.Image().At(at.X, at.Y); !near(got, want, 2) {
			t.Errorf("pixel %v is %v, want %v", at, got, want)
		}
	}
	if count(original, Paper) != 400*200 {
		t.Error("the original was drawn on")
	}
}

func TestLabelsAreLegibleAndStayInside(t *testing.T) {
	for plate, ink := range map[color.RGBA]color.RGBA{Yellow: Ink, Blue: Paper} {
		middle, outside := Blank(100, 60, Pink), Blank(100, 60, Pink)
		Label(middle, "128", 50, 30, 24, plate)
		Label(outside, "128", 130, -20, 24, plate)
		if n := count(middle.Image(), ink); n < 100 || count(outside.Image(), ink) != n {
			t.Errorf("on %v: %d pixels of ink, and %d at the edge", plate, n, count(outside.Image(), ink))
		}
	}
}

func TestFacesCanBeShared(t *testing.T) {
	pictures := make([][]uint8, 8)
	var wg sync.WaitGroup
	for i := range pictures {
		wg.Go(func() {
			dc := Blank(200, 40, Paper)
			TextFrom(dc, "pièce 0123456789", 0, 30, Regular(23), Ink)
			pictures[i] = dc.Image().Pix
		})
	}
	wg.Wait()
	for _, pix := range pictures {
		if !bytes.Equal(pix, pictures[0]) || bytes.IndexByte(pix, Ink.R) < 0 {
			t.Fatal("the text is missing, or differs between goroutines")
		}
	}
}

func TestSheetKeepsOrderAndProportions(t *testing.T) {
	tiles := []Tile{{Image: Blank(10, 10, Orange).Image()}, {}, {Image: Blank(400, 200, Sky).Image(), Frame: Green}}
	sheet := Sheet(tiles, 2, image.Pt(40, 40))
	if count(sheet, Orange) != 40*40 || count(sheet, Sky) != 40*20 || count(sheet, Green) == 0 || sheet.RGBAAt(30, 80) != Sky {
		t.Error("a tile is missing, misplaced or distorted")
	}
	if Sheet(nil, 0, image.Pt(40, 40)).Rect.Empty() {
		t.Error("an empty sheet should still be a picture")
	}
}

func TestReport(t *testing.T) {
	const hostile = `<script>alert("&")</script>`
	dir := filepath.Join(t.TempDir(), "steps")
	report := NewReport(dir, hostile)
	first, second := report.Section(hostile+".jpg"), report.Section("second")
	report.Section("never filled")
	second("Wide", "", image.NewGray(image.Rect(0, 0, 2*reportSide, 10)))
	first(hostile, hostile, Blank(30, 20, Sky).Image())
	first("Words alone", "", nil)
	if err := report.Close(); err != nil {
		t.Fatal(err)
	}

	data, _ := os.ReadFile(filepath.Join(dir, "index.html"))
	page := string(data)
	if strings.Contains(page, "<script") || strings.Contains(page, "never filled") || !strings.Contains(page, "Words alone") {
		t.Errorf("wrong text in:\n%s", page)
	}
	sources := regexp.MustCompile(`src="(.*?)"`).FindAllStringSubmatch(page, -1)
	if len(sources) != 2 {
		t.Fatalf("pictures: %q", sources)
	}
	for i, width := range []int{30, reportSide} {
		if img, err := picture.Load(filepath.Join(dir, sources[i][1])); err != nil || img.Bounds().Dx() != width {
			t.Errorf("%s should be %d wide (%v)", sources[i][1], width, err)
		}
	}

	blocked := NewReport(report.Path(), "inside a file")
	blocked.Section("a")("b", "c", image.NewGray(image.Rect(0, 0, 1, 1)))
	if off := NewReport("", "off"); blocked.Close() == nil || off.Section("a") != nil || off.Close() != nil {
		t.Error("an unwritable report should fail, and one that is off should do nothing")
	}
}
