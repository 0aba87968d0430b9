package picture

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"testing"

	"puzzler/internal/testkit"
)

func TestLargePNGsAreLossless(t *testing.T) {
	// Noise above and a flat colour below, so that both kinds of band occur.
	img := image.NewRGBA(image.Rect(0, 0, 1003, 1500))
	_, _ = rand.NewChaCha8([32]byte{}).Read(img.Pix[:len(img.Pix)/2])
	for i := 3; i < len(img.Pix); i += 4 {
		img.Pix[i] = 0xff
	}
	part := img.SubImage(image.Rect(2, 1, 1003, 1500))
	data := encode(t, ".png", part)
	if !bytes.Equal(toRGBA(decode(t, data)).Pix, toRGBA(part).Pix) {
		t.Error("the pixels changed")
	}
	if noise := 3 * 1001 * 750; len(data) > noise+noise/50 {
		t.Errorf("%d bytes for %d of noise", len(data), noise)
	}
}

// BenchmarkEncodePNG compares processor time and size with the standard encoder at its fastest, on a real scan.
func BenchmarkEncodePNG(b *testing.B) {
	scan, err := Load(testkit.Data(b, "jigsaw", "horse-300-back", "scans", "1b.jpg"))
	if err != nil {
		b.Fatal(err)
	}
	img := toRGBA(scan)
	for b.Loop() {
		var ours, standard bytes.Buffer
		oursTime := testkit.CPU(func() { _ = encodePNG(&ours, img) })
		standardTime := testkit.CPU(func() { _ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&standard, img) })
		b.ReportMetric(oursTime.Seconds()/standardTime.Seconds(), "cpu/standard")
		b.ReportMetric(float64(ours.Len())/float64(standard.Len()), "size/standard")
	}
}
