package picture

import (
	"errors"
	"image"
	"io"
	"slices"
	"sync"
	_ "unsafe" // for go:linkname

	"github.com/gen2brain/avif"
)

// The decoder prefers a system's libavif to its own. As with HEIC, every build must give the same pixels.
//
//go:linkname avifUsesSystem github.com/gen2brain/avif.dynamic
var avifUsesSystem bool

var useEmbeddedAVIF = sync.OnceFunc(func() { avifUsesSystem = false })

func decodeAVIF(src *io.SectionReader) (image.Image, orientation, error) {
	file, err := parseHEIF(src)
	if err != nil {
		return nil, upright, err
	}
	useEmbeddedAVIF()
	defer reserve(2 * file.pixels * heifBytesPerPixel)() // It converts to RGBA, and copies that.
	img, err := avif.Decode(fromStart(src))
	if err != nil { // It may be a stack trace, and never says why.
		return nil, upright, unsupported("this kind of AVIF", "if a viewer shows it, "+adviceConvert)
	}
	rgba, ok := img.(*image.RGBA)
	if !ok {
		rgba = toRGBA(img)
	}
	// When the coded picture makes no sense, the decoder returns a buffer that it never filled.
	if hasAlpha := bodyOf(slices.Values(file.all), "auxC") != nil; !hasAlpha && !rgba.Opaque() {
		return nil, upright, errors.New("no pixel can be decoded")
	}
	// The pixels lie in the decoder's memory, all of which they would keep alive.
	rgba.Pix = slices.Clone(rgba.Pix)
	return rgba, file.orientation(), nil
}
