package picture

import (
	"bytes"
	"image"
	"io"

	"golang.org/x/image/riff"
	"golang.org/x/image/webp"
)

func decodeWebP(src *io.SectionReader) (image.Image, orientation, error) {
	turn, err := webpOrientation(src)
	if err != nil {
		return nil, upright, err
	}
	img, err := decodeWithin(src, webp.DecodeConfig, webp.Decode)
	if err != nil {
		return nil, upright, err
	}
	return videoLevels{}.apply(img), turn, nil
}

// webpOrientation also refuses a file that is animated or cut short.
func webpOrientation(src *io.SectionReader) (orientation, error) {
	_, chunks, err := riff.NewReader(fromStart(src))
	if err != nil {
		return upright, err
	}
	var exif bytes.Buffer
	for {
		id, size, body, err := chunks.Next()
		if err != nil { // the end, or a flaw such as missing padding, which the decoder reports if it matters
			return exifOrientation(exif.Bytes()), nil //nolint:nilerr // see above
		}
		keep := io.Discard
		switch string(id[:]) {
		case "EXIF":
			keep = &exif
		case "ANIM":
			return upright, unsupported("animated WebP", "save one frame as JPEG or PNG")
		}
		if _, err := io.CopyN(keep, body, int64(size)); err != nil {
			return upright, io.ErrUnexpectedEOF
		}
	}
}
