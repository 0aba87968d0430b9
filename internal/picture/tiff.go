package picture

import (
	"errors"
	"image"
	"image/jpeg"
	"io"
	"math"

	"github.com/hhrutter/tiff"
	"golang.org/x/image/draw"
)

func openTIFF(src *io.SectionReader) (contents, error) {
	const thumbnailOrMask = 1 | 4 // bits of tagSubfileType
	r, err := newDirectoryReader(src)
	if err != nil {
		return contents{}, err
	}
	var pages []pageDecoder
	seen := map[int64]bool{}
	for offset := r.first; offset != 0 && !seen[offset]; {
		if len(seen) == MaxPages {
			return contents{}, errTooManyPages
		}
		seen[offset] = true
		d, err := r.read(offset)
		if err != nil {
			return contents{}, err
		}
		if d.has(tagDNGVersion) {
			return contents{}, unsupported("camera RAW", adviceRaw)
		}
		if d.number(tagSubfileType)&thumbnailOrMask == 0 {
			pages = append(pages, tiffPage{d}.decode)
		}
		offset = d.next
	}
	if len(pages) == 0 {
		return contents{}, unsupported("a TIFF with no full-size page, such as camera RAW,", adviceRaw)
	}
	return contents{pages: pages}, nil
}

const adviceTIFF = "save it as an ordinary TIFF with LZW or Group 4 compression, or as PNG"

// Values of tagCompression.
const (
	compressionHuffman = 2
	compressionGroup3  = 3
	compressionGroup4  = 4
	compressionOldJPEG = 6
	compressionJPEG    = 7
)

type tiffPage struct{ directory }

func (p tiffPage) size() image.Point { return image.Pt(p.number(tagWidth), p.number(tagHeight)) }

func (p tiffPage) isFax() bool {
	return p.number(tagCompression) >= compressionHuffman && p.number(tagCompression) <= compressionGroup4
}

func (p tiffPage) decode() (image.Image, orientation, error) {
	if err := p.check(); err != nil {
		return nil, upright, err
	}
	img, err := p.decodeSamples()
	if err != nil {
		return nil, upright, err
	}
	img, err = squarePixels(img, p.ratio(tagXResolution)/p.ratio(tagYResolution))
	return img, p.orientation(), err
}

// check refuses what is too large, and what the decoder would garble without complaint.
func (p tiffPage) check() error {
	const separatePlanes, grey = 2, 1
	switch channels := p.number(tagChannels); {
	case channels > 1 && p.number(tagPhotometric) <= grey:
		return unsupported("grey TIFF with transparency", adviceTIFF)
	case channels > 1 && p.number(tagPlanes) == separatePlanes:
		return unsupported("TIFF stored a channel at a time", adviceTIFF)
	}
	return checkSize(p.size().X, p.size().Y)
}

func (p tiffPage) decodeSamples() (image.Image, error) {
	blocks, err := p.blocks()
	if err != nil {
		return nil, err
	}
	if p.isFax() {
		return p.decodeFax(blocks)
	}
	img, err := p.decodeByLibrary(blocks)
	// The file is whole, so a complaint about its layout is the decoder's limit.
	if kind, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		err = tiff.UnsupportedError("JPEG inside, " + kind)
	}
	if kind, ok := errors.AsType[tiff.UnsupportedError](err); ok {
		return nil, unsupported("this kind of TIFF ("+string(kind)+")", adviceTIFF)
	} else if kind, ok := errors.AsType[tiff.FormatError](err); ok && kind != "not enough pixel data" {
		return nil, unsupported("this kind of TIFF ("+string(kind)+")", adviceTIFF)
	} else if err != nil && p.number(tagCompression) == compressionOldJPEG {
		return nil, unsupported("TIFF with old-style JPEG compression", adviceTIFF)
	}
	return img, err
}

func (p tiffPage) decodeByLibrary(blocks []tiffBlock) (image.Image, error) {
	view := &tiffView{src: p.src, tableAt: p.offset + 2, table: p.sortedTable()}
	if compression := p.number(tagCompression); p.lowBitFirst() && compression != compressionJPEG && compression != compressionOldJPEG {
		view.reversed = blocks
	}
	bytesPerPixel := int64(4)
	if p.number(tagBits) == 16 {
		bytesPerPixel = 12
	}
	defer reserve(pixels(p.size().X, p.size().Y) * bytesPerPixel)()
	// The decoder uses ReadAt, and so reads only this page.
	return tiff.DecodeAt(io.NewSectionReader(view, 0, p.src.Size()), p.offset)
}

// squarePixels stretches a picture whose pixels are so many times as high as wide, as a fax's are.
func squarePixels(img image.Image, aspect float64) (image.Image, error) {
	const least, most = 1.02, 4.5 // Anything else is rounding, or a tag filled with nonsense.
	if stretched := max(aspect, 1/aspect); !(stretched > least && stretched < most) {
		return img, nil
	}
	size := img.Bounds().Size()
	bounds := image.Rect(0, 0, int(math.Round(float64(size.X)*max(1, 1/aspect))), int(math.Round(float64(size.Y)*max(1, aspect))))
	if err := checkSize(bounds.Dx(), bounds.Dy()); err != nil {
		return nil, err
	}
	square := image.NewRGBA(bounds)
	draw.ApproxBiLinear.Scale(square, bounds, img, img.Bounds(), draw.Src, nil)
	return square, nil
}
