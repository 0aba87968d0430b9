//go:build !noheic

package picture

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"slices"
	"sync"
	_ "unsafe" // for go:linkname

	"github.com/gen2brain/heic"
)

// minHEICSide is the least side at which the decoder gets the length of its rows right.
const minHEICSide = 128

// The decoder prefers a system's libheif to its own, and versions differ in their colours and in what they
// read. Only a build tag stops that, which "go install" does not set.
//
//go:linkname heicUsesSystem github.com/gen2brain/heic.dynamic
var heicUsesSystem bool

var useEmbeddedHEIC = sync.OnceFunc(func() { heicUsesSystem = false })

// decodeHEIC needs no orientation: the format has its own, which the decoder applies.
func decodeHEIC(src *io.SectionReader) (image.Image, orientation, error) {
	file, err := parseHEIF(src)
	if err != nil {
		return nil, upright, err
	}
	hvcC := bodyOf(slices.Values(slices.Concat(file.main, file.all)), "hvcC")
	if hvcC == nil {
		return nil, upright, unsupported("HEIF that holds no still HEVC picture", adviceConvert)
	}
	useEmbeddedHEIC()
	defer reserve(file.pixels * heifBytesPerPixel)()
	// The decoder looks only at the first of the brands that a file lists.
	const brandAt, brand = 8, "heic"
	rest := io.NewSectionReader(src, brandAt+int64(len(brand)), src.Size())
	img, err := heic.Decode(io.MultiReader(bytes.NewReader(append(readAt(src, 0, brandAt), brand...)), rest))
	if err != nil { // It may be a stack trace, and never says why.
		return nil, upright, unsupported("this kind of HEIC", "if a viewer shows it, "+adviceConvert)
	}
	if img.Bounds().Dx() < minHEICSide {
		return nil, upright, unsupported(fmt.Sprintf("HEIC under %d pixels wide", minHEICSide), adviceConvert)
	}
	return heicLevels(file, hvcC).apply(img), upright, nil
}

// heicLevels takes the container's word, or else the coded picture's.
func heicLevels(file heifFile, hvcC []byte) videoLevels {
	for _, property := range file.main {
		if b := property.body; property.kind == "colr" && len(b) >= 11 && string(b[:4]) == "nclx" {
			return videoLevels{matrix: int(b[9]), fullRange: b[10]&0x80 != 0}
		}
	}
	return hevcLevels(hvcC)
}
