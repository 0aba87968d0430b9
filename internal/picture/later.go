package picture

import (
	"image"
	"io"
)

func decodeHEIC(*io.SectionReader) (image.Image, orientation, error) {
	return nil, upright, unsupported("HEIC", adviceConvert)
}

func openPDF(*io.SectionReader) ([]pageDecoder, error) { return nil, unsupported("PDF", adviceConvert) }
