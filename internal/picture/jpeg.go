package picture

import (
	"bytes"
	"errors"
	"image"
	"io"

	"github.com/kovidgoyal/imaging/jpeg"
)

const (
	adviceJPEG = "save it as an ordinary JPEG or as PNG"
	// maxJPEGBytes is above the size of the largest picture at the highest quality. A phone may append a video.
	maxJPEGBytes = 1 << 30
)

func decodeJPEG(src *io.SectionReader) (image.Image, orientation, error) {
	file := parseJPEG(readAt(src, 0, maxJPEGBytes))
	switch {
	case file.refusal != "":
		return nil, upright, unsupported(file.refusal, adviceJPEG)
	// Some scanners leave out the end marker. That is safe only if one pass holds
	// every pixel, and no failed copy has padded it with zeros.
	case !file.ended && (file.inPasses || file.oddlySampled() || file.size.Y == 0 || endsInZeros(file.data)):
		return nil, upright, io.ErrUnexpectedEOF
	}
	if err := checkSize(file.size.X, file.size.Y); err != nil {
		return nil, upright, err
	}
	img, err := file.decode()
	if kind, ok := errors.AsType[jpeg.UnsupportedError](err); ok {
		err = unsupported("this kind of JPEG ("+string(kind)+")", adviceJPEG)
	} else if err != nil && !file.ended {
		err = io.ErrUnexpectedEOF
	}
	return img, file.turn, err
}

func endsInZeros(data []byte) bool {
	const run = 32
	return bytes.HasSuffix(data, make([]byte, run))
}

func (f *jpegFile) decode() (image.Image, error) {
	// In a pass over one channel, Go's decoder counts restart intervals in the blocks of all channels.
	if f.inPasses && f.restarts && f.subsampled() || f.oddlySampled() {
		return f.decodeWrapped()
	}
	defer reserve(f.memory())()
	return jpeg.Decode(io.MultiReader(bytes.NewReader(f.data), bytes.NewReader([]byte{0xff, markerEnd})))
}

// memory returns the bytes that decoding needs. A progressive file's coefficients are all kept until its last pass.
func (f *jpegFile) memory() int64 {
	const coefficientBytes = 4
	blocks, most := 0, 1
	for _, s := range f.sampling {
		blocks, most = blocks+s.X*s.Y, max(most, s.X*s.Y)
	}
	samples := pixels(f.size.X, f.size.Y) * int64(blocks) / int64(most)
	if f.progressive {
		return samples * (1 + coefficientBytes)
	}
	return samples
}
