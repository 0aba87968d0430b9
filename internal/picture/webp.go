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
	if err != nil {
		return nil, upright, err
	}
	return videoLevels{}.apply(img), turn, nil
}
