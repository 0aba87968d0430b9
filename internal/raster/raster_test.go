package raster

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"puzzler/internal/geom"
)

func noise(r *rand.Rand, w, h int) *Gray {
	return Map(New[uint8](w, h), func(uint8) uint8 { return uint8(r.IntN(256)) })
}

func window(p *Gray, x, y, radius int) (sum int, low, high uint8) {
	low = 255
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			v := p.At(x+dx, y+dy)
			sum, low, high = sum+int(v), min(low, v), max(high, v)
		}
	}
	return sum, low, high
}

func TestFiltersMatchTheirDefinitions(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 60 {
		p, radius := noise(r, 1+r.IntN(20), 1+r.IntN(20)), r.IntN(7)
		blurred, eroded, dilated := BoxBlur(p, radius), Erode(p, radius), Dilate(p, radius)
		for i := range p.Pix {
			sum, low, high := window(p, i%p.W, i/p.W, radius)
			mean := float64(sum) / math.Pow(float64(2*radius+1), 2)
			if math.Abs(float64(blurred.Pix[i])-mean) > 0.501 || eroded.Pix[i] != low || dilated.Pix[i] != high {
				t.Fatalf("%dx%d, radius %d, pixel %d: got %d %d %d, want %.1f %d %d", p.W, p.H, radius, i, blurred.Pix[i], eroded.Pix[i], dilated.Pix[i], mean, low, high)
			}
		}
	}
}

func TestSplitAveragesEverySubsampling(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 200 {
		whole := image.NewYCbCr(image.Rect(0, 0, 61, 47), image.YCbCrSubsampleRatio(r.IntN(6)))
		for _, pix := range [][]uint8{whole.Y, whole.Cb, whole.Cr} {
			copy(pix, noise(r, len(pix), 1).Pix)
		}
		img := whole.SubImage(image.Rect(r.IntN(5), r.IntN(5), 61, 47)).(*image.YCbCr)
		part, factor := image.Rect(5+r.IntN(9), 5+r.IntN(9), 30+r.IntN(32), 30+r.IntN(18)), 1+r.IntN(6)
		got := Split(img, part, factor)
		for i := range got.Y.Pix {
			var want [3]float64
			for k := range factor * factor {
				c := img.YCbCrAt(part.Min.X+i%got.Y.W*factor+k%factor, part.Min.Y+i/got.Y.W*factor+k/factor)
				want = [3]float64{want[0] + float64(c.Y), want[1] + float64(c.Cb), want[2] + float64(c.Cr)}
			}
			for k, plane := range got.Planes() {
				if mean := want[k] / float64(factor*factor); math.Abs(float64(plane.Pix[i])-mean) > 0.51 {
					t.Fatalf("%v, part %v, factor %d: plane %d is %d, want %.1f", img.SubsampleRatio, part, factor, k, plane.Pix[i], mean)
				}
			}
		}
	}
}

func TestShrinkByHugeFactors(t *testing.T) {
	for _, factor := range []int{300, 1000} {
		if got := Shrink(Uniform(600, 600, 255), factor); got.Pix[0] != 255 {
			t.Errorf("factor %d gives %d, want 255", factor, got.Pix[0])
		}
	}
}

func TestSplitReadsRGB(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 4, 4))
	for i := range 16 {
		img.Set(i%4, i/4, color.RGBA{200, 40, 90, 255})
	}
	if got := Split(img, img.Rect, 2).RGB(geom.Pt(0.5, 0.5)); math.Abs(float64(got.R)-200) > 2 || math.Abs(float64(got.B)-90) > 2 {
		t.Errorf("got %v, want about {200 40 90}", got)
	}
}

func TestBlobOutlinesEncloseTheirPixels(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 40 {
		mask, covered := Above(noise(r, 24, 18), 120), 0
		for _, blob := range Blobs(mask, 1) {
			covered += blob.Area
			outline := blob.Outline()
			if outline.Area() <= 0 {
				t.Fatal("an outline is not clockwise")
			}
			for _, run := range blob.Runs {
				if !outline.Contains(geom.Pt(float64(run.X0), float64(run.Y))) {
					t.Fatalf("pixel %d, %d is outside its blob's outline", run.X0, run.Y)
				}
			}
		}
		if want := Count(mask.Pix)[On]; covered != want {
			t.Fatalf("blobs cover %d pixels, want %d", covered, want)
		}
	}
}

func TestBlobsAboveAreConnectedAndWhole(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for _, width := range []int{1, 7, 63, 64, 65, 128, 150} {
		for _, level := range []uint8{0, 90, 127, 128, 254, 255} {
			p, labels := noise(r, width, 6), New[int](width, 6)
			for n, blob := range BlobsAbove(p, level, 1) {
				var box image.Rectangle
				for _, run := range blob.Runs {
					box = box.Union(image.Rect(int(run.X0), int(run.Y), int(run.X1), int(run.Y)+1))
					for x := run.X0; x < run.X1; x++ {
						labels.Row(int(run.Y))[x] = n + 1
					}
				}
				if box != blob.Box {
					t.Fatalf("a blob's box is %v, want %v", blob.Box, box)
				}
			}
			for i, label := range labels.Pix {
				right, below := labels.At(i%width+1, i/width), labels.At(i%width, i/width+1)
				if (label > 0) != (p.Pix[i] > level) || label > 0 && (right > 0 && right != label || below > 0 && below != label) {
					t.Fatalf("width %d, level %d: pixel %d is in the wrong blob", width, level, i)
				}
			}
		}
	}
}

func TestFillDistanceAndHoles(t *testing.T) {
	var circle geom.Polygon
	for i := range 200 {
		circle = append(circle, geom.Polar(float64(i)*math.Pi/100).Mul(30).Add(geom.Pt(40, 40)))
	}
	mask, disc := New[uint8](80, 80), Fill(circle, image.Rect(0, 0, 80, 80))
	disc.Paint(mask, image.Point{}, On)
	if math.Abs(float64(disc.Area)-circle.Area()) > 20 || disc.Centroid().Dist(geom.Pt(40, 40)) > 0.1 {
		t.Errorf("disc has area %d at %v", disc.Area, disc.Centroid())
	}
	if depth := Distance(mask).At(40, 40); math.Abs(float64(depth)-30) > 1.5 {
		t.Errorf("depth %.1f, want 30", depth)
	}
	mask.Pix[40*80+40] = 0
	if filled := FillHoles(mask, 5); filled.At(40, 40) != On || filled.At(0, 0) != 0 {
		t.Error("FillHoles must fill the hole and only the hole")
	}
}

func TestOtsuTakesTheMiddleOfAGap(t *testing.T) {
	if got := Count([]uint8{20, 20, 20, 220, 220}).Otsu(); got < 115 || got > 125 {
		t.Errorf("got %d, want about 120", got)
	}
}
