package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
)

// TIFF files and EXIF blocks share one structure: a chain of image file
// directories, each a table of tagged values.

const exifPrefix = "Exif\x00\x00"

const (
	tagSubfileType = 254
	tagCompression = 259
	tagOrientation = 274
	tagChannels    = 277
	tagPlanes      = 284
	tagDNGVersion  = 50706
)

// A directory holds the first number under each tag of one IFD.
type directory struct {
	values map[uint16]uint32
	next   int64 // offset of the next directory, or 0
}

type directoryReader struct {
	src   *io.SectionReader
	order binary.ByteOrder
	first int64
}

func newDirectoryReader(src *io.SectionReader) (directoryReader, error) {
	head := readAt(src, 0, 8)
	if len(head) < 8 {
		return directoryReader{}, io.ErrUnexpectedEOF
	}
	r := directoryReader{src: src}
	switch string(head[:2]) {
	case "II":
		r.order = binary.LittleEndian
	case "MM":
		r.order = binary.BigEndian
	default:
		return r, errors.New("unknown byte order")
	}
	r.first = int64(r.order.Uint32(head[4:]))
	return r, nil
}

func (r directoryReader) read(offset int64) (directory, error) {
	const entrySize, typeShort = 12, 3
	head := readAt(r.src, offset, 2)
	if len(head) < 2 {
		return directory{}, io.ErrUnexpectedEOF
	}
	size := entrySize * int64(r.order.Uint16(head))
	table := readAt(r.src, offset+2, size+4)
	if int64(len(table)) < size+4 {
		return directory{}, io.ErrUnexpectedEOF
	}
	d := directory{values: map[uint16]uint32{}, next: int64(r.order.Uint32(table[size:]))}
	for entry := table[:size]; len(entry) > 0; entry = entry[entrySize:] {
		value := r.order.Uint32(entry[8:])
		if r.order.Uint16(entry[2:]) == typeShort {
			value = uint32(r.order.Uint16(entry[8:]))
		}
		d.values[r.order.Uint16(entry)] = value
	}
	return d, nil
}

func (d directory) orientation() orientation {
	if v := d.values[tagOrientation]; v >= 1 && v <= 8 {
		return orientation(v)
	}
	return upright
}

// exifOrientation reads an EXIF block. As in viewers, a damaged one means upright.
func exifOrientation(block []byte) orientation {
	r, err := newDirectoryReader(inMemory(bytes.TrimPrefix(block, []byte(exifPrefix))))
	if err != nil {
		return upright
	}
	d, _ := r.read(r.first)
	return d.orientation()
}
