package raster

import (
	"bytes"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"testing"

	"puzzler/internal/testkit"
)

// mottled is smooth waves of colour with some grain, as a print is.
func mottled(w, h int) Color {
	c, rng := NewColor(w, h), rand.New(rand.NewPCG(1, 2))
	for k, plane := range c.Planes() {
		for i := range plane.Pix {
			x, y := float64(i%w), float64(i/w)
			plane.Pix[i] = Byte(float32(128 + (90*math.Sin(x/9+float64(k))*math.Cos(y/13)+3*rng.NormFloat64())/float64(1+3*min(k, 1))))
		}
	}
	return c
}

func TestPackingLosesLittleAtAnySize(t *testing.T) {
	for _, size := range [][2]int{{1, 1}, {2, 7}, {5, 3}, {16, 16}, {61, 47}} {
		c := mottled(size[0], size[1])
		img := Pack(c).Image()
		if img.Bounds() != c.Y.Bounds() {
			t.Fatalf("%v came back as %v", size, img.Bounds())
		}
		for k, plane := range Split(img, img.Bounds(), 1).Planes() {
			for i, level := range plane.Pix {
				if was := c.Planes()[k].Pix[i]; math.Abs(float64(level)-float64(was)) > 7 {
					t.Fatalf("%v: pixel %d of plane %d was %d and is %d", size, i, k, was, level)
				}
			}
		}
	}
}

func TestPackingKeepsFlatAreasAndSharpEdges(t *testing.T) {
	c := NewColor(8, 4)
	copy(c.Y.Pix, bytes.Repeat([]byte{40, 40, 40, 40, 0, 0, On, On}, 4))
	packed := Pack(c)
	img := packed.Image()
	if got, want := img.Y[:8], []byte{40, 40, 40, 40, 8, 8, 248, 248}; !bytes.Equal(got, want) || img.Cb[0] != NoChroma {
		t.Errorf("the first row is %v with chroma %d, want %v and none", got, img.Cb[0], want)
	}
	if len(packed.Y) != 2+10+8 || len(packed.Cb) != 2+8 {
		t.Errorf("the planes take %d and %d bytes, want 20 and 10", len(packed.Y), len(packed.Cb))
	}
}

// BenchmarkPack compares packing and unpacking a piece's picture with doing so as a JPEG.
func BenchmarkPack(b *testing.B) {
	const rounds = 200
	c := mottled(190, 190)
	for b.Loop() {
		var file bytes.Buffer
		var packed Packed
		ours := testkit.CPU(func() {
			for range rounds {
				packed = Pack(c)
				packed.Image()
			}
		})
		peer := testkit.CPU(func() {
			for range rounds {
				file.Reset()
				if err := jpeg.Encode(&file, c.Image(), &jpeg.Options{Quality: 80}); err != nil {
					b.Fatal(err)
				}
				if _, err := jpeg.Decode(bytes.NewReader(file.Bytes())); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.ReportMetric(ours.Seconds()/peer.Seconds(), "x-jpeg-cpu")
		b.ReportMetric(float64(len(packed.Y)+len(packed.Cb)+len(packed.Cr))/float64(file.Len()), "x-jpeg-size")
	}
}
