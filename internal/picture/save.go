package picture

import (
	"fmt"
	"image"
	"image/jpeg"
	"io"
	"path/filepath"
	"strings"

	"github.com/hhrutter/tiff"
	"golang.org/x/image/bmp"

	"puzzler/internal/safefile"
)

// jpegQuality keeps thin coloured lines and small labels clean.
const jpegQuality = 90

// Save writes img to path, whole or not at all, in the format its extension
// names: .png, .jpg, .tif or .bmp. Missing folders are created.
func Save(path string, img image.Image) error {
	return safefile.Write(path, func(w io.Writer) error { return Encode(w, filepath.Ext(path), img) })
}

// Encode writes img in the format that an extension such as ".png" names.
func Encode(w io.Writer, ext string, img image.Image) error {
	switch strings.ToLower(ext) {
	case ".png":
		return encodePNG(w, img)
	case ".jpg", ".jpeg":
		return jpeg.Encode(w, img, &jpeg.Options{Quality: jpegQuality})
	case ".tif", ".tiff":
		return tiff.Encode(w, img, &tiff.Options{Compression: tiff.Deflate})
	case ".bmp":
		return bmp.Encode(w, img)
	}
	return fmt.Errorf("saving as %q is %w; end the name in .png, .jpg, .tif or .bmp", ext, ErrUnsupported)
}
