package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"strings"

	"github.com/kovidgoyal/imaging/jpeg"
)

func decodeJPEG(src *io.SectionReader) (image.Image, orientation, error) {
	img, err := decodeWithin(src, jpeg.DecodeConfig, func(r io.Reader) (image.Image, error) {
		// Some scanners leave out the end marker. A file cut within its data still fails.
		return jpeg.Decode(io.MultiReader(r, strings.NewReader("\xff\xd9")))
	})
	if kind, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		err = unsupported("this kind of JPEG ("+string(kind)+")", "save it as an ordinary JPEG or as PNG")
	}
	return img, jpegOrientation(src), err
}

func jpegOrientation(src *io.SectionReader) orientation {
	const app1, startOfScan = 0xe1, 0xda
	for offset := int64(2); ; {
		head := readAt(src, offset, 4)
		if len(head) < 4 || head[0] != 0xff || head[1] == startOfScan {
			return upright
		}
		size := int64(binary.BigEndian.Uint16(head[2:]))
		if head[1] == app1 {
			if segment := readAt(src, offset+4, size-2); bytes.HasPrefix(segment, []byte(exifPrefix)) {
				return exifOrientation(segment)
			}
		}
		offset += 2 + size
	}
}
