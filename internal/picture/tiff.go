package picture

import (
	"errors"
	"image"
	"io"

	"github.com/hhrutter/tiff"
)

func openTIFF(src *io.SectionReader) ([]pageDecoder, error) {
	const thumbnailOrMask = 1 | 4 // bits of tagSubfileType
	r, err := newDirectoryReader(src)
	if err != nil {
		return nil, err
	}
	var decoders []pageDecoder
	seen := map[int64]bool{}
	for offset := r.first; offset != 0 && !seen[offset]; {
		if len(seen) == MaxPages {
			return nil, errTooManyPages
		}
		seen[offset] = true
		d, err := r.read(offset)
		if err != nil {
			return nil, err
		}
		if _, raw := d.values[tagDNGVersion]; raw {
			return nil, unsupported("camera RAW", adviceRaw)
		}
		if d.values[tagSubfileType]&thumbnailOrMask == 0 {
			decoders = append(decoders, tiffPage(src, offset, d.orientation()))
		}
		offset = d.next
	}
	if len(decoders) == 0 {
		return nil, unsupported("a TIFF with no full-size page, such as camera RAW,", adviceRaw)
	}
	return decoders, nil
}

func tiffPage(src *io.SectionReader, offset int64, turn orientation) pageDecoder {
	return func() (image.Image, orientation, error) {
		// The decoder is given src itself so that it reads only this page, by ReadAt.
		img, err := decodeWithin(src,
			func(io.Reader) (image.Config, error) { return tiff.DecodeConfigAt(src, offset) },
			func(io.Reader) (image.Image, error) { return tiff.DecodeAt(src, offset) })
		if kind, ok := errors.AsType[tiff.UnsupportedError](err); ok {
			err = unsupported("this kind of TIFF ("+string(kind)+")", "save it with LZW compression, or as PNG")
		}
		return img, turn, err
	}
}
