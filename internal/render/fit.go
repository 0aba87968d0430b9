package render

import (
	"image"
	"image/draw"

	xdraw "golang.org/x/image/draw"
)

// Fit returns a copy of img, shrunk if need be so that neither side exceeds
// maxSide. A maxSide of 0 keeps the size.
func Fit(img image.Image, maxSide int) *image.RGBA {
	size := img.Bounds().Size()
	if maxSide > 0 && max(size.X, size.Y) > maxSide {
		size = within(size, image.Pt(maxSide, maxSide))
	}
	return Resize(img, size.X, size.Y)
}

// within scales size, up or down, to just fit box.
func within(size, box image.Point) image.Point {
	scale := min(float64(box.X)/float64(max(1, size.X)), float64(box.Y)/float64(max(1, size.Y)))
	return image.Pt(max(1, int(float64(size.X)*scale+0.5)), max(1, int(float64(size.Y)*scale+0.5)))
}

// Resize returns a copy of img at the given size: averaged if smaller, interpolated if larger.
func Resize(img image.Image, width, height int) *image.RGBA {
	from, to := img.Bounds(), image.Rect(0, 0, width, height)
	switch {
	case from.Size() == to.Size() || from.Empty() || to.Empty():
		return toRGBA(img, to)
	case width > from.Dx() || height > from.Dy():
		dst := image.NewRGBA(to)
		plain := toRGBA(img, image.Rectangle{Max: from.Size()}) // so that each pixel is converted once
		xdraw.ApproxBiLinear.Scale(dst, to, plain, plain.Rect, draw.Src, nil)
		return dst
	}
	// Shrinking the planes before converting them saves most of the work.
	switch src := img.(type) {
	case *image.Gray:
		return toRGBA(&image.Gray{Pix: shrink(src.Pix, src.Stride, 1, from.Size(), to.Max), Stride: width, Rect: to}, to)
	case *image.YCbCr:
		last := src.COffset(from.Max.X-1, from.Max.Y-1)
		chroma := image.Pt(last%src.CStride+1, last/src.CStride+1)
		return toRGBA(&image.YCbCr{
			Y:       shrink(src.Y, src.YStride, 1, from.Size(), to.Max),
			Cb:      shrink(src.Cb, src.CStride, 1, chroma, to.Max),
			Cr:      shrink(src.Cr, src.CStride, 1, chroma, to.Max),
			YStride: width, CStride: width, SubsampleRatio: image.YCbCrSubsampleRatio444, Rect: to,
		}, to)
	case *image.RGBA:
		return &image.RGBA{Pix: shrink(src.Pix, src.Stride, 4, from.Size(), to.Max), Stride: 4 * width, Rect: to}
	}
	return Resize(toRGBA(img, image.Rectangle{Max: from.Size()}), width, height)
}

func toRGBA(img image.Image, bounds image.Rectangle) *image.RGBA {
	dst := image.NewRGBA(bounds)
	draw.Draw(dst, bounds, img, img.Bounds().Min, draw.Src)
	return dst
}

// shrink resamples interleaved channels, making each new pixel the mean of the area it covers.
func shrink(src []uint8, stride, channels int, from, to image.Point) []uint8 {
	dst := make([]uint8, 0, to.X*to.Y*channels)
	sums := make([]uint32, from.X*channels)
	columns := spans(from.X, to.X)
	for _, rows := range spans(from.Y, to.Y) {
		clear(sums)
		for i, weight := range rows.weights {
			for x, v := range src[(rows.first+i)*stride:][:len(sums)] {
				sums[x] += weight * uint32(v)
			}
		}
		for _, column := range columns {
			for c := range channels {
				total := uint32(wholeWeight * wholeWeight / 2)
				for i, weight := range column.weights {
					total += weight * sums[(column.first+i)*channels+c]
				}
				dst = append(dst, uint8(total/(wholeWeight*wholeWeight)))
			}
		}
	}
	return dst
}

// wholeWeight is the sum of a span's weights. Squared and times 255, it fits 32 bits.
const wholeWeight = 1 << 12

// A span is the run of old pixels under one new pixel, with the share of each.
type span struct {
	first   int
	weights []uint32
}

func spans(from, to int) []span {
	all := make([]span, to)
	for i := range all {
		// In units of 1/to of an old pixel, this one covers [start, start+from).
		start := i * from
		s, given := span{first: start / to}, 0
		for old := s.first; given < wholeWeight; old++ {
			covered := min((old+1)*to-start, from) * wholeWeight / from
			s.weights = append(s.weights, uint32(covered-given))
			given = covered
		}
		all[i] = s
	}
	return all
}
