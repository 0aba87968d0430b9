package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"
)

// The markers of ITU-T T.81, table B.1.
const (
	markerBaseline              = 0xc0
	markerExtended              = 0xc1
	markerProgressive           = 0xc2
	markerLossless              = 0xc3
	markerArithmetic            = 0xc9
	markerProgressiveArithmetic = 0xca
	markerFirstRestart          = 0xd0
	markerEnd                   = 0xd9
	markerScan                  = 0xda
	markerLines                 = 0xdc // DNL
	markerRestartInterval       = 0xdd
	markerEXIF                  = 0xe1
	markerJPEGLS                = 0xf7
)

// A jpegFile is what a JPEG's markers say.
type jpegFile struct {
	data     []byte // with the height in the frame header, and no DNL segment
	frame    []byte // that header, within data
	size     image.Point
	sampling []image.Point // each channel's blocks in a coded unit
	turn     orientation
	refusal  string // the name of a coding that no decoder here reads

	progressive bool
	inPasses    bool // progressive, or stored a channel at a time
	restarts    bool
	heightAtEnd bool // there was a DNL segment
	ended       bool // the end marker is there
}

// parseJPEG walks a file's segments, and leaves their faults to the decoder.
// Like libjpeg it passes over anything between them. It may change data.
func parseJPEG(data []byte) *jpegFile {
	f := &jpegFile{data: data, turn: upright}
	for at := 0; !f.ended; {
		skipped := bytes.IndexByte(f.data[at:], 0xff)
		at += skipped
		if skipped < 0 || at+2 > len(f.data) {
			break
		}
		marker := f.data[at+1]
		f.ended = marker == markerEnd
		if hasSegment := marker >= markerBaseline && marker != 0xff && (marker < markerFirstRestart || marker > markerEnd); !hasSegment || at+4 > len(f.data) {
			at++
			continue
		}
		end := min(len(f.data), at+2+max(2, int(binary.BigEndian.Uint16(f.data[at+2:]))))
		segment := f.data[at+4 : end]
		switch {
		case marker <= markerProgressive && len(segment) >= 6 && f.frame == nil:
			f.readFrame(segment, marker == markerProgressive)
		case marker == markerLines && len(segment) == 2 && f.frame != nil && !f.heightAtEnd:
			f.setSize(image.Pt(f.size.X, int(binary.BigEndian.Uint16(segment))))
			f.heightAtEnd = true
			f.data, end = slices.Delete(f.data, at, end), at
		default:
			f.readSegment(marker, segment)
		}
		at = end
	}
	return f
}

func (f *jpegFile) readFrame(frame []byte, progressive bool) {
	if frame[0] == 12 {
		f.refusal = "12-bit JPEG"
	}
	f.size = image.Pt(int(binary.BigEndian.Uint16(frame[3:])), int(binary.BigEndian.Uint16(frame[1:])))
	for channel := frame[6:]; len(channel) >= 3; channel = channel[3:] {
		f.sampling = append(f.sampling, image.Pt(int(channel[1]>>4), int(channel[1]&0xf)))
	}
	f.frame, f.progressive, f.inPasses = frame, progressive, progressive
}

func (f *jpegFile) setSize(size image.Point) {
	f.size = size
	binary.BigEndian.PutUint16(f.frame[1:], uint16(size.Y))
	binary.BigEndian.PutUint16(f.frame[3:], uint16(size.X))
}

// isPaddedFrom reports whether the picture is larger than size only by what fills its last coded units.
func (f *jpegFile) isPaddedFrom(size image.Point) bool {
	const block = 8
	unit := image.Pt(block, block)
	for _, s := range f.sampling {
		unit = image.Pt(max(unit.X, block*s.X), max(unit.Y, block*s.Y))
	}
	units := func(p image.Point) image.Point { return image.Pt((p.X-1)/unit.X, (p.Y-1)/unit.Y) }
	return f.frame != nil && size != f.size && size.X <= f.size.X && size.Y <= f.size.Y && units(size) == units(f.size)
}

func (f *jpegFile) readSegment(marker byte, segment []byte) {
	switch marker {
	case markerLossless, markerJPEGLS:
		f.refusal = "lossless JPEG"
	case markerArithmetic, markerProgressiveArithmetic:
		f.refusal = "JPEG with arithmetic coding"
	case markerEXIF:
		if f.turn == upright && bytes.HasPrefix(segment, []byte(exifPrefix)) {
			f.turn = exifOrientation(segment)
		}
	case markerRestartInterval:
		f.restarts = f.restarts || !bytes.Equal(segment, []byte{0, 0})
	case markerScan:
		f.inPasses = f.inPasses || len(segment) > 0 && int(segment[0]) < len(f.sampling)
	}
}

func (f *jpegFile) subsampled() bool {
	return len(f.sampling) > 1 && slices.ContainsFunc(f.sampling, func(s image.Point) bool { return s.X*s.Y > 1 })
}

// oddlySampled reports a subsampling that Go's decoder refuses or misreads: 3 to 1, four rows to one, or chroma finer than luma.
func (f *jpegFile) oddlySampled() bool {
	return slices.ContainsFunc(f.sampling, func(s image.Point) bool {
		return s.X == 3 || s.Y >= 3 || s.X > f.sampling[0].X || s.Y > f.sampling[0].Y
	})
}
