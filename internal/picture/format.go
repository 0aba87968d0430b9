package picture

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/bmp"
)

// A format is a kind of picture file that is recognised, though perhaps only to be refused by name.
type format struct {
	name string
	open func(src *io.SectionReader) (contents, error)
}

// contents are the pages of an open file: at least one.
type contents struct {
	pages   []pageDecoder
	scans   []pageDecoder // the pages without any print round their pictures; nil if there can be none
	release func()        // frees what the pages share; may be nil
}

// headSize is how much of a file tells its format. A PDF may start anywhere in it.
const headSize = 1024

const adviceRaw = "export it as JPEG or TIFF from a photo editor"

var rawExtensions = []string{".arw", ".cr2", ".cr3", ".dng", ".nef", ".nrw", ".orf", ".pef", ".raf", ".rw2", ".srw"}

func identify(name string, src *io.SectionReader) (format, error) {
	if src.Size() == 0 {
		return format{}, fmt.Errorf("%w: the file is empty; copy or scan it again", ErrNotPicture)
	}
	f, ok := sniff(readAt(src, 0, headSize))
	if !ok {
		return format{}, fmt.Errorf("%w in a known format; use JPEG, PNG, TIFF, HEIC, AVIF, WebP, BMP, GIF or PDF", ErrNotPicture)
	}
	// Most RAW files are TIFFs whose first page is a thumbnail.
	if f.name == "TIFF" && slices.Contains(rawExtensions, strings.ToLower(filepath.Ext(name))) {
		return refused("camera RAW", adviceRaw), nil
	}
	return f, nil
}

func sniff(head []byte) (format, bool) {
	at := func(offset int, magics ...string) bool {
		return slices.ContainsFunc(magics, func(m string) bool {
			return len(head) >= offset && bytes.HasPrefix(head[offset:], []byte(m))
		})
	}
	switch {
	case at(0, "\xff\xd8\xff"):
		return format{"JPEG", onePage(decodeJPEG)}, true
	case at(0, "\x89PNG") && at(12, "CgBI"):
		return refused("the PNG of an iOS app", adviceConvert), true
	case at(0, "\x89PNG"):
		return format{"PNG", onePage(decodePNG)}, true
	case at(0, "II*\x00") && at(8, "CR\x02"), at(0, "IIRO", "IIU\x00", "FUJIFILMCCD-RAW"), at(4, "ftypcrx "):
		return refused("camera RAW", adviceRaw), true
	case at(0, "II*\x00", "MM\x00*"):
		return format{"TIFF", openTIFF}, true
	case at(0, "II+\x00", "MM\x00+"):
		return refused("BigTIFF", "save it as ordinary TIFF or PNG"), true
	case at(0, "RIFF") && at(8, "WEBP"):
		return format{"WebP", onePage(decodeWebP)}, true
	case at(0, "BM") && at(15, "\x00\x00\x00"):
		return format{"BMP", onePage(decodeBMP)}, true
	case at(0, "GIF87a", "GIF89a"):
		return format{"GIF", onePage(decodeGIF)}, true
	case hasBrand(head, "avif", "avis"):
		return format{"AVIF", onePage(decodeAVIF)}, true
	case hasBrand(head, "heic", "heix", "heim", "heis", "hevc", "hevx", "mif1", "msf1"):
		return format{"HEIC", onePage(decodeHEIC)}, true
	case at(0, "\xff\x0a", "\x00\x00\x00\x0cJXL "):
		return refused("JPEG XL", adviceConvert), true
	case at(0, "\xff\x4f\xff\x51", "\x00\x00\x00\x0cjP  "):
		return refused("JPEG 2000", adviceConvert), true
	case at(0, "8BPS"):
		return refused("Photoshop's format", adviceConvert), true
	case at(0, "P1\n", "P2\n", "P3\n", "P4\n", "P5\n", "P6\n"):
		return refused("PNM", adviceConvert), true
	case bytes.Contains(head, []byte("%PDF-")):
		return format{"PDF", openPDF}, true
	}
	return format{}, false
}

// hasBrand reports whether head starts with an ISO media file-type box that lists one of brands.
func hasBrand(head []byte, brands ...string) bool {
	if len(head) < 12 || string(head[4:8]) != "ftyp" {
		return false
	}
	end := min(len(head), int(head[2])<<8|int(head[3]))
	for i := 8; i+4 <= end; i += 4 {
		if slices.Contains(brands, string(head[i:i+4])) {
			return true
		}
	}
	return false
}

func refused(name, advice string) format {
	return format{name, func(*io.SectionReader) (contents, error) { return contents{}, unsupported(name, advice) }}
}

func onePage(decode func(*io.SectionReader) (image.Image, orientation, error)) func(*io.SectionReader) (contents, error) {
	return func(src *io.SectionReader) (contents, error) {
		return contents{pages: []pageDecoder{func() (image.Image, orientation, error) { return decode(src) }}}, nil
	}
}

// readAt returns the n bytes at offset, or as many as there are.
func readAt(src *io.SectionReader, offset, n int64) []byte {
	buf := make([]byte, max(0, min(n, src.Size()-offset)))
	got, _ := src.ReadAt(buf, offset)
	return buf[:got]
}

// fromStart returns an independent, buffered reader of src.
func fromStart(src *io.SectionReader) io.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(src, 0, src.Size()), 1<<16)
}

// decodeWithin decodes src if its header is within the limits.
func decodeWithin(src *io.SectionReader, config func(io.Reader) (image.Config, error), decode func(io.Reader) (image.Image, error)) (image.Image, error) {
	c, err := config(fromStart(src))
	if err != nil {
		return nil, err
	}
	if err := checkSize(c.Width, c.Height); err != nil {
		return nil, err
	}
	bytesPerPixel := int64(4)
	if c.ColorModel == color.RGBA64Model || c.ColorModel == color.NRGBA64Model {
		bytesPerPixel = 8
	}
	defer reserve(pixels(c.Width, c.Height) * bytesPerPixel)()
	return decode(fromStart(src))
}

func decodeBMP(src *io.SectionReader) (image.Image, orientation, error) {
	img, err := decodeWithin(src, bmp.DecodeConfig, bmp.Decode)
	if errors.Is(err, bmp.ErrUnsupported) {
		err = unsupported("this kind of BMP", adviceConvert)
	}
	return img, upright, err
}

func decodeGIF(src *io.SectionReader) (image.Image, orientation, error) {
	img, err := decodeWithin(src, gif.DecodeConfig, gif.Decode)
	return img, upright, err
}
