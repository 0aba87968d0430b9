package picture

import (
	"encoding/binary"
	"image"
	"io"

	"golang.org/x/image/webp"
)

func decodeWebP(src *io.SectionReader) (image.Image, orientation, error) {
	turn := upright
	for offset := int64(12); offset < src.Size(); {
		head := readAt(src, offset, 8)
		if len(head) < 8 {
			break
		}
		size := int64(binary.LittleEndian.Uint32(head[4:]))
		switch string(head[:4]) {
		case "EXIF":
			turn = exifOrientation(readAt(src, offset+8, size))
		case "ANIM":
			return nil, upright, unsupported("animated WebP", "save one frame as JPEG or PNG")
		}
		if offset+8+size > src.Size() {
			return nil, upright, io.ErrUnexpectedEOF
		}
		offset += 8 + size + size&1
	}
	img, err := decodeWithin(src, webp.DecodeConfig, webp.Decode)
	switch lossy := img.(type) {
	case *image.YCbCr:
		expandRange(lossy)
	case *image.NYCbCrA:
		expandRange(&lossy.YCbCr)
	}
	return img, turn, err
}

// expandRange stretches video levels (luma 16 to 235, chroma 16 to 240) to the
// full range that image.YCbCr assumes.
func expandRange(img *image.YCbCr) {
	stretch(img.Y, 16, 0, 255.0/219)
	stretch(img.Cb, 128, 128, 255.0/224)
	stretch(img.Cr, 128, 128, 255.0/224)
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
