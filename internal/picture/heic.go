//go:build !noheic

package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/gen2brain/heic"
)

const (
	// minHEICSide is the least side at which the decoder gets the length of its rows right.
	minHEICSide = 128
	// maxHEICMetadata is far above the few kilobytes that a phone writes.
	maxHEICMetadata = 16 << 20
)

// decodeHEIC needs no orientation: the format has its own, which the decoder applies.
func decodeHEIC(src *io.SectionReader) (image.Image, orientation, error) {
	meta, err := heicMetadata(src)
	if err != nil {
		return nil, upright, err
	}
	// Asking the decoder for the size would first compile it, which takes a second.
	for _, extent := range properties(meta, "\x00\x00\x00\x14ispe", 12) {
		if err := checkSize(int(binary.BigEndian.Uint32(extent[4:])), int(binary.BigEndian.Uint32(extent[8:]))); err != nil {
			return nil, upright, err
		}
	}
	img, err := heic.Decode(fromStart(src))
	if err != nil {
		return nil, upright, errors.New("it cannot be decoded") // The decoder's own error may be a stack trace.
	}
	if img.Bounds().Dx() < minHEICSide {
		return nil, upright, unsupported(fmt.Sprintf("HEIC under %d pixels wide", minHEICSide), adviceConvert)
	}
	const fullRange = 0x80
	if colours := properties(meta, "colrnclx", 7); len(colours) > 0 && colours[0][6]&fullRange == 0 {
		if video, ok := img.(*image.YCbCr); ok {
			expandRange(video)
		}
	}
	return img, upright, nil
}

// heicMetadata returns the "meta" box, having checked that every box is whole.
func heicMetadata(src *io.SectionReader) (meta []byte, err error) {
	hasPixels := false
	for offset := int64(0); offset+8 <= src.Size() && (meta == nil || !hasPixels); {
		head := readAt(src, offset, 16)
		size := int64(binary.BigEndian.Uint32(head))
		switch {
		case size == 0:
			size = src.Size() - offset
		case size == 1 && len(head) == 16:
			size = int64(binary.BigEndian.Uint64(head[8:]))
		}
		if size < 8 || size > src.Size()-offset {
			return nil, io.ErrUnexpectedEOF
		}
		switch string(head[4:8]) {
		case "meta":
			meta = readAt(src, offset, min(size, maxHEICMetadata))
		case "mdat":
			hasPixels = true
		}
		offset += size
	}
	if meta == nil || !hasPixels {
		return nil, io.ErrUnexpectedEOF
	}
	return meta, nil
}

// properties returns the size bytes that follow each occurrence of a box's opening.
func properties(meta []byte, opening string, size int) (found [][]byte) {
	for _, rest := range bytes.Split(meta, []byte(opening))[1:] {
		if len(rest) >= size {
			found = append(found, rest[:size])
		}
	}
	return found
}
