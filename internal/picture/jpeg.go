package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"strings"

	"github.com/kovidgoyal/imaging/jpeg"
)

const adviceJPEG = "save it as an ordinary JPEG or as PNG"

func decodeJPEG(src *io.SectionReader) (image.Image, orientation, error) {
	header := readJPEGHeader(src)
	if header.refusal != "" {
		return nil, upright, unsupported(header.refusal, adviceJPEG)
	}
	// Some scanners leave out the end marker, so one is supplied if the file runs out.
	endMarker := strings.NewReader("\xff\xd9")
	img, err := decodeWithin(src, jpeg.DecodeConfig, func(r io.Reader) (image.Image, error) {
		return jpeg.Decode(io.MultiReader(r, endMarker))
	})
	if kind, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		return nil, upright, unsupported("this kind of JPEG ("+string(kind)+")", adviceJPEG)
	}
	// That is safe only if one pass holds every pixel, and no failed copy has padded it with zeros.
	if endMarker.Len() == 0 && (err != nil || !header.onePass || endsInZeros(src)) {
		return nil, upright, io.ErrUnexpectedEOF
	}
	return img, header.turn, err
}

func endsInZeros(src *io.SectionReader) bool {
	const run = 32
	return bytes.Equal(readAt(src, max(0, src.Size()-run), run), make([]byte, run))
}

type jpegHeader struct {
	turn    orientation
	onePass bool   // neither progressive nor stored a channel at a time
	refusal string // the name of a coding that the decoder would only call unknown
}

// readJPEGHeader reads the segments before the first scan, and leaves their faults to the decoder.
func readJPEGHeader(src *io.SectionReader) jpegHeader {
	const baseline, extended, startOfScan, app1, padding = 0xc0, 0xc1, 0xda, 0xe1, 0xff
	const lossless, arithmetic, progressiveArithmetic = 0xc3, 0xc9, 0xca
	header := jpegHeader{turn: upright}
	var channels []byte
	for offset := int64(2); ; {
		head := readAt(src, offset, 4)
		if len(head) < 4 || head[0] != 0xff {
			return header
		}
		size := int64(binary.BigEndian.Uint16(head[2:]))
		switch head[1] {
		case padding:
			size = -1
		case baseline, extended:
			channels = readAt(src, offset+9, 1)
		case lossless:
			header.refusal = "lossless JPEG"
		case arithmetic, progressiveArithmetic:
			header.refusal = "JPEG with arithmetic coding"
		case app1:
			if segment := readAt(src, offset+4, size-2); header.turn == upright && bytes.HasPrefix(segment, []byte(exifPrefix)) {
				header.turn = exifOrientation(segment)
			}
		case startOfScan:
			header.onePass = bytes.Equal(channels, readAt(src, offset+4, 1))
			return header
		}
		offset += 2 + size
	}
}
