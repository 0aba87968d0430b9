package picture

import "image"

// An orientation says, in EXIF's numbering, what makes stored pixels upright.
type orientation uint8

const (
	upright orientation = iota + 1
	mirror
	turn180
	flip
	transpose
	turnRight
	transverse
	turnLeft
)

// steps splits o into mirroring the stored x and y, then swapping the axes.
func (o orientation) steps() (mirrorX, mirrorY, swap bool) {
	return o == mirror || o == turn180 || o == transverse || o == turnLeft,
		o == turn180 || o == flip || o == turnRight || o == transverse,
		o >= transpose
}

// then returns the orientation that does o, and then next.
func (o orientation) then(next orientation) orientation {
	x, y, swap := o.steps()
	nextX, nextY, nextSwap := next.steps()
	if swap {
		nextX, nextY = nextY, nextX
	}
	for both := upright; ; both++ {
		if bothX, bothY, bothSwap := both.steps(); bothX == (x != nextX) && bothY == (y != nextY) && bothSwap == (swap != nextSwap) {
			return both
		}
	}
}

// apply returns a normalized image upright.
func (o orientation) apply(img image.Image) image.Image {
	if o == upright {
		return img
	}
	w, h := img.Bounds().Dx(), img.Bounds().Dy()
	bounds := image.Rect(0, 0, w, h)
	if _, _, swap := o.steps(); swap {
		bounds = image.Rect(0, 0, h, w)
	}
	switch src := img.(type) {
	case *image.Gray:
		return &image.Gray{Pix: o.plane(src.Pix, src.Stride, w, h, 1), Stride: bounds.Dx(), Rect: bounds}
	case *image.RGBA:
		return &image.RGBA{Pix: o.plane(src.Pix, src.Stride, w, h, 4), Stride: 4 * bounds.Dx(), Rect: bounds}
	case *image.NRGBA:
		return &image.NRGBA{Pix: o.plane(src.Pix, src.Stride, w, h, 4), Stride: 4 * bounds.Dx(), Rect: bounds}
	case *image.YCbCr:
		if turned, ok := o.ycbcr(src, bounds); ok {
			return turned
		}
	}
	return o.apply(toRGBA(img))
}

// chromaCells gives the pixels covered by a chroma sample, for the ratios that can be transposed.
var chromaCells = map[image.YCbCrSubsampleRatio]image.Point{
	image.YCbCrSubsampleRatio444: {1, 1},
	image.YCbCrSubsampleRatio422: {2, 1},
	image.YCbCrSubsampleRatio440: {1, 2},
	image.YCbCrSubsampleRatio420: {2, 2},
}

// ycbcr turns each plane as it is, unless that would shift chroma against luma.
func (o orientation) ycbcr(src *image.YCbCr, bounds image.Rectangle) (*image.YCbCr, bool) {
	w, h := src.Rect.Dx(), src.Rect.Dy()
	cell, ok := chromaCells[src.SubsampleRatio]
	if !ok || w%cell.X != 0 || h%cell.Y != 0 {
		return nil, false
	}
	cw, ch := w/cell.X, h/cell.Y
	dst := &image.YCbCr{
		Y:       o.plane(src.Y, src.YStride, w, h, 1),
		Cb:      o.plane(src.Cb, src.CStride, cw, ch, 1),
		Cr:      o.plane(src.Cr, src.CStride, cw, ch, 1),
		YStride: bounds.Dx(), CStride: cw, SubsampleRatio: src.SubsampleRatio, Rect: bounds,
	}
	if _, _, swap := o.steps(); swap {
		dst.CStride = ch
		for ratio, c := range chromaCells {
			if c == image.Pt(cell.Y, cell.X) {
				dst.SubsampleRatio = ratio
			}
		}
	}
	return dst, true
}

// plane returns an upright, tightly packed copy of w x h pixels of 1 or 4 bytes.
func (o orientation) plane(src []uint8, stride, w, h, depth int) []uint8 {
	// Output pixel (x, y) is read at origin + x*across + y*down.
	origin, across, down := 0, depth, stride
	mirrorX, mirrorY, swap := o.steps()
	if mirrorX {
		origin, across = (w-1)*depth, -depth
	}
	if mirrorY {
		origin, down = origin+(h-1)*stride, -stride
	}
	strip := w
	if swap {
		// Reading down a column touches a cache line a pixel: go in strips that stay cached.
		w, h, across, down, strip = h, w, down, across, 64
	}
	dst := make([]uint8, w*h*depth)
	for left := 0; left < w; left += strip {
		right := min(left+strip, w)
		for y := range h {
			gather(dst[(y*w+left)*depth:(y*w+right)*depth], src, origin+left*across+y*down, across, depth)
		}
	}
	return dst
}

// gather fills row with the pixels of src at from, from+step, and so on.
func gather(row, src []uint8, from, step, depth int) {
	if depth == 1 {
		for i := range row {
			row[i] = src[from]
			from += step
		}
		return
	}
	for ; len(row) >= 4; row = row[4:] {
		*(*[4]uint8)(row) = [4]uint8(src[from:])
		from += step
	}
}
