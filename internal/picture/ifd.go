package picture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"maps"
	"math"
	"slices"
)

// TIFF files and EXIF blocks share one structure: a chain of image file
// directories, each a table of tagged values.

const exifPrefix = "Exif\x00\x00"

const (
	tagSubfileType   = 254
	tagWidth         = 256
	tagHeight        = 257
	tagBits          = 258
	tagCompression   = 259
	tagPhotometric   = 262
	tagFillOrder     = 266
	tagStripOffsets  = 273
	tagOrientation   = 274
	tagChannels      = 277
	tagRowsPerStrip  = 278
	tagStripLengths  = 279
	tagXResolution   = 282
	tagYResolution   = 283
	tagPlanes        = 284
	tagGroup3Options = 292
	tagTileWidth     = 322
	tagTileHeight    = 323
	tagTileOffsets   = 324
	tagTileLengths   = 325
	tagDNGVersion    = 50706
)

// An entry is a tag, a type, a count, and the values or their offset.
const entrySize = 12

// A directory is one IFD.
type directory struct {
	directoryReader
	offset  int64
	entries map[uint16][]byte
	next    int64 // offset of the next directory, or 0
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
	head := readAt(r.src, offset, 2)
	if len(head) < 2 {
		return directory{}, io.ErrUnexpectedEOF
	}
	size := entrySize * int64(r.order.Uint16(head))
	table := readAt(r.src, offset+2, size+4)
	if int64(len(table)) < size+4 {
		return directory{}, io.ErrUnexpectedEOF
	}
	d := directory{r, offset, map[uint16][]byte{}, int64(r.order.Uint32(table[size:]))}
	for entry := range slices.Chunk(table[:size], entrySize) {
		d.entries[r.order.Uint16(entry)] = entry
	}
	return d, nil
}

func (d directory) has(tag uint16) bool { return d.entries[tag] != nil }

// sortedTable returns the entries in the order of their tags, which the format asks for and some writers ignore.
func (d directory) sortedTable() (table []byte) {
	for _, tag := range slices.Sorted(maps.Keys(d.entries)) {
		table = append(table, d.entries[tag]...)
	}
	return table
}

// number returns the first whole number under a tag, or 0.
func (d directory) number(tag uint16) int { return append(d.firstNumbers(tag, 1), 0)[0] }

func (d directory) numbers(tag uint16) []int {
	const most = 1 << 22 // more than the largest picture has tiles
	return d.firstNumbers(tag, most)
}

// ratio returns the fraction under a tag, or NaN.
func (d directory) ratio(tag uint16) float64 {
	if terms := d.firstNumbers(tag, 2); len(terms) == 2 {
		return float64(terms[0]) / float64(terms[1])
	}
	return math.NaN()
}

func (d directory) firstNumbers(tag uint16, most int64) (numbers []int) {
	const typeByte, typeShort, typeFraction = 1, 3, 5
	entry := d.entries[tag]
	if entry == nil {
		return nil
	}
	count, width, data := int64(d.order.Uint32(entry[4:])), int64(4), entry[8:]
	switch d.order.Uint16(entry[2:]) {
	case typeByte:
		width = 1
	case typeShort:
		width = 2
	case typeFraction:
		count *= 2
	}
	if count*width > int64(len(data)) {
		data = readAt(d.src, int64(d.order.Uint32(data)), min(count, most)*width)
	}
	for i := range min(count, most, int64(len(data))/width) {
		switch value := data[i*width:]; width {
		case 1:
			numbers = append(numbers, int(value[0]))
		case 2:
			numbers = append(numbers, int(d.order.Uint16(value)))
		default:
			numbers = append(numbers, int(d.order.Uint32(value)))
		}
	}
	return numbers
}

func (d directory) orientation() orientation {
	if v := d.number(tagOrientation); v >= 1 && v <= 8 {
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
