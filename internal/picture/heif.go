package picture

import (
	"encoding/binary"
	"io"
	"iter"
	"slices"
)

// HEIC and AVIF share one container, HEIF: nested boxes, in which each picture lists its properties.

const (
	// maxHEIFMetadata is far above the few kilobytes that a phone writes.
	maxHEIFMetadata = 16 << 20
	// heifBytesPerPixel covers a decoder's planes, its result, and a copy while its memory grows.
	heifBytesPerPixel = 12
)

type box struct {
	kind string
	body []byte
}

// boxes yields the whole boxes that data starts with.
func boxes(data []byte) iter.Seq[box] {
	return func(yield func(box) bool) {
		for len(data) >= 8 {
			size := int64(binary.BigEndian.Uint32(data))
			if size < 8 || size > int64(len(data)) || !yield(box{string(data[4:8]), data[8:size]}) {
				return
			}
			data = data[size:]
		}
	}
}

// bodyOf returns the body of the first box of a kind, or nil.
func bodyOf(all iter.Seq[box], kind string) []byte {
	for b := range all {
		if b.kind == kind {
			return b.body
		}
	}
	return nil
}

// A heifFile is what a file says of its pictures.
type heifFile struct {
	main   []box // the main picture's properties, in the order in which they apply
	all    []box // those of its tiles and thumbnails too
	pixels int64 // in the largest picture
}

// parseHEIF checks that a file is whole and within the limits. Asking a decoder would first compile it, which takes a second.
func parseHEIF(src *io.SectionReader) (heifFile, error) {
	meta, err := heifMetadata(src)
	if err != nil {
		return heifFile{}, err
	}
	properties := boxes(bodyOf(boxes(meta), "iprp"))
	f := heifFile{all: slices.Collect(boxes(bodyOf(properties, "ipco")))}
	for _, number := range propertyNumbers(bodyOf(properties, "ipma"), bodyOf(boxes(meta), "pitm")) {
		if number >= 1 && number <= len(f.all) {
			f.main = append(f.main, f.all[number-1])
		}
	}
	for _, property := range f.all {
		if property.kind == "ispe" && len(property.body) >= 12 {
			width, height := int(binary.BigEndian.Uint32(property.body[4:])), int(binary.BigEndian.Uint32(property.body[8:]))
			if err := checkSize(width, height); err != nil {
				return heifFile{}, err
			}
			f.pixels = max(f.pixels, pixels(width, height))
		}
	}
	return f, nil
}

// heifMetadata returns the boxes inside "meta", having checked that it and the pixels are whole.
func heifMetadata(src *io.SectionReader) (meta []byte, err error) {
	const headerAndVersion = 12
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
			meta = readAt(src, offset+headerAndVersion, min(size-headerAndVersion, maxHEIFMetadata))
			hasPixels = hasPixels || offset+size == src.Size() && bodyOf(boxes(meta), "idat") != nil
		case "mdat":
			hasPixels = true
		}
		offset += size
	}
	if !hasPixels {
		return nil, io.ErrUnexpectedEOF
	}
	return meta, nil
}

// propertyNumbers looks up the main picture, which "pitm" names, in the "ipma" table.
func propertyNumbers(ipma, pitm []byte) (numbers []int) {
	// Each box starts with a version, which sets the width of a picture's id, and three bytes of flags.
	idBits := func(r *bitReader) int { return 16 << min(r.bits(8), 1) }
	primary, table := &bitReader{data: pitm}, &bitReader{data: ipma}
	primaryBits, tableBits := idBits(primary), idBits(table)
	primary.skip(24)
	main, numberBits := primary.bits(primaryBits), 7+8*(table.bits(24)&1)
	for entries := table.bits(32); entries > 0 && !table.overrun(); entries-- {
		id := table.bits(tableBits)
		for range table.bits(8) {
			table.skip(1) // whether it is essential
			number := table.bits(numberBits)
			if id == main {
				numbers = append(numbers, number)
			}
		}
	}
	return numbers
}

// orientation returns the main picture's turns and mirrorings as one.
func (f heifFile) orientation() orientation {
	turn := upright
	for _, property := range f.main {
		switch {
		case len(property.body) == 0:
		case property.kind == "irot":
			turn = turn.then([]orientation{upright, turnLeft, turn180, turnRight}[property.body[0]&3])
		case property.kind == "imir":
			turn = turn.then([]orientation{flip, mirror}[property.body[0]&1])
		}
	}
	return turn
}
