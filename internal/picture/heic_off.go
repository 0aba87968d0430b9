//go:build noheic

package picture

import (
	"image"
	"io"
)

func decodeHEIC(*io.SectionReader) (image.Image, orientation, error) {
	return nil, upright, unsupported("HEIC", "this build leaves it out, so "+adviceConvert)
}
