package picture

import "image"

// videoLevels says how a video codec's samples stand for colours. The zero value is what WebP uses: BT.601 in video range.
type videoLevels struct {
	matrix    int // as numbered in ITU-T H.273
	fullRange bool
}

// lumaWeights are the shares of red and blue in luma, for the matrices that are not JPEG's.
var lumaWeights = map[int]struct{ red, blue float32 }{1: {0.2126, 0.0722}, 9: {0.2627, 0.0593}}

// apply returns img with the levels that package image assumes, which are JPEG's. It may change img.
func (l videoLevels) apply(img image.Image) image.Image {
	switch src := img.(type) {
	case *image.Gray:
		l.expand(src.Pix)
	case *image.NYCbCrA:
		l.expand(src.Y, src.Cb, src.Cr)
	case *image.YCbCr:
		l.expand(src.Y, src.Cb, src.Cr)
		if weights, ok := lumaWeights[l.matrix]; ok {
			return withMatrix(src, weights.red, weights.blue)
		}
	}
	return img
}

// expand stretches video range: luma from 16 to 235, and chroma from 16 to 240.
func (l videoLevels) expand(luma []uint8, chroma ...[]uint8) {
	if l.fullRange {
		return
	}
	stretch(luma, 16, 0, 255.0/219)
	for _, plane := range chroma {
		stretch(plane, 128, 128, 255.0/224)
	}
}

func withMatrix(src *image.YCbCr, red, blue float32) *image.RGBA {
	dst := image.NewRGBA(src.Rect)
	level := func(v float32) uint8 { return uint8(max(0, min(255, v+0.5))) }
	for y := range src.Rect.Dy() {
		for x := range src.Rect.Dx() {
			luma, c := float32(src.Y[src.YOffset(x, y)]), src.COffset(x, y)
			r, b := luma+2*(1-red)*(float32(src.Cr[c])-128), luma+2*(1-blue)*(float32(src.Cb[c])-128)
			*(*[4]uint8)(dst.Pix[y*dst.Stride+4*x:]) = [4]uint8{level(r), level((luma - red*r - blue*b) / (1 - red - blue)), level(b), 255}
		}
	}
	return dst
}

// stretch maps the level from to the level to, and scales distances from it by gain.
func stretch(plane []uint8, from, to, gain float64) {
	var table [256]uint8
	for v := range table {
		table[v] = uint8(max(0, min(255, (float64(v)-from)*gain+to+0.5)))
	}
	for i, v := range plane {
		plane[i] = table[v]
	}
}
