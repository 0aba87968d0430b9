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
			decoders = append(decoders, tiffPage(src, offset, d))
		}
		offset = d.next
	}
	if len(decoders) == 0 {
		return nil, unsupported("a TIFF with no full-size page, such as camera RAW,", adviceRaw)
	}
	return decoders, nil
}

const adviceTIFF = "save it as an ordinary TIFF with LZW or Group 4 compression, or as PNG"

func tiffPage(src *io.SectionReader, offset int64, d directory) pageDecoder {
	const group3, separatePlanes = 3, 2
	return func() (image.Image, orientation, error) {
		// The decoder would garble these without complaint.
		if channels := d.values[tagChannels]; channels == 2 {
			return nil, upright, unsupported("grey TIFF with transparency", adviceTIFF)
		} else if channels > 1 && d.values[tagPlanes] == separatePlanes {
			return nil, upright, unsupported("TIFF stored a channel at a time", adviceTIFF)
		}
		// The decoder is given src itself so that it reads only this page, by ReadAt.
		img, err := decodeWithin(src,
			func(io.Reader) (image.Config, error) { return tiff.DecodeConfigAt(src, offset) },
			func(io.Reader) (image.Image, error) { return tiff.DecodeAt(src, offset) })
		if kind, ok := errors.AsType[tiff.UnsupportedError](err); ok {
			err = unsupported("this kind of TIFF ("+string(kind)+")", adviceTIFF)
		} else if err != nil && !errors.Is(err, ErrTooLarge) && d.values[tagCompression] == group3 {
			// The decoder insists on a closing code that most writers leave out.
			err = unsupported("Group 3 fax TIFF", adviceTIFF)
		}
		return img, d.orientation(), err
	}
}
