package picture

import (
	"encoding/binary"
	"errors"
	"image"
	"image/png"
	"io"
)

// errPNGCutShort is how the decoder reports a file that ends among its pixels.
const errPNGCutShort = png.FormatError("not enough pixel data")

func decodePNG(src *io.SectionReader) (image.Image, orientation, error) {
	img, err := decodeWithin(src, png.DecodeConfig, png.Decode)
	if kind, ok := errors.AsType[png.UnsupportedError](err); ok {
		err = unsupported("this kind of PNG ("+string(kind)+")", "save it again with another program")
	}
	if err != nil {
		return nil, upright, err
	}
	return img, pngOrientation(src), nil
}

// pngOrientation looks for EXIF ahead of the pixels, as browsers do.
func pngOrientation(src *io.SectionReader) orientation {
	for offset := int64(8); ; {
		head := readAt(src, offset, 8)
		if len(head) < 8 || string(head[4:]) == "IDAT" {
			return upright
		}
		size := int64(binary.BigEndian.Uint32(head))
		if string(head[4:]) == "eXIf" {
			return exifOrientation(readAt(src, offset+8, size))
		}
		offset += 12 + size
	}
}
