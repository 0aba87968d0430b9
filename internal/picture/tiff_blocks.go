package picture

import (
	"bytes"
	"cmp"
	"image"
	"io"
	"math/bits"
	"slices"
	"sort"
)

// A tiffBlock is a strip or a tile.
type tiffBlock struct {
	place      image.Rectangle
	start, end int64 // in the file
}

// blocks returns a page's strips or tiles in the file's order, having checked that all are there.
func (p tiffPage) blocks() ([]tiffBlock, error) {
	page := image.Rectangle{Max: p.size()}
	size := image.Pt(page.Dx(), min(cmp.Or(p.number(tagRowsPerStrip), page.Dy()), page.Dy()))
	starts, lengths := p.numbers(tagStripOffsets), p.numbers(tagStripLengths)
	if p.has(tagTileWidth) {
		size = image.Pt(max(1, p.number(tagTileWidth)), max(1, p.number(tagTileHeight)))
		starts, lengths = p.numbers(tagTileOffsets), p.numbers(tagTileLengths)
	}
	across, down := (page.Dx()+size.X-1)/size.X, (page.Dy()+size.Y-1)/size.Y
	if !p.has(tagStripLengths) && !p.has(tagTileLengths) {
		return nil, unsupported("TIFF that leaves out the lengths of its strips", adviceTIFF)
	} else if min(len(starts), len(lengths)) < across*down {
		return nil, io.ErrUnexpectedEOF
	}
	blocks := make([]tiffBlock, across*down)
	for i := range blocks {
		corner := image.Pt(i%across*size.X, i/across*size.Y)
		blocks[i] = tiffBlock{image.Rectangle{corner, corner.Add(size)}, int64(starts[i]), int64(starts[i]) + int64(lengths[i])}
		if blocks[i].end > p.src.Size() {
			return nil, io.ErrUnexpectedEOF
		}
	}
	slices.SortFunc(blocks, func(a, b tiffBlock) int { return cmp.Compare(a.start, b.start) })
	return blocks, nil
}

func (p tiffPage) lowBitFirst() bool { return p.number(tagFillOrder) == 2 }

func reverseBits(data []byte) {
	for i, b := range data {
		data[i] = bits.Reverse8(b)
	}
}

func (p tiffPage) decodeFax(blocks []tiffBlock) (image.Image, error) {
	const twoDimensional, blackIsZero = 1, 1 // a bit of tagGroup3Options, and a value of tagPhotometric
	coding := map[int]faxCoding{compressionHuffman: faxRuns, compressionGroup3: faxGroup3, compressionGroup4: faxGroup4}[p.number(tagCompression)]
	if coding == faxGroup3 && p.number(tagGroup3Options)&twoDimensional != 0 {
		coding = faxGroup3In2D
	}
	// The runs are called black and white, but the photometric tag decides which is which.
	black := uint8(0)
	if p.number(tagPhotometric) == blackIsZero {
		black = 0xff
	}
	size := p.size()
	img := &image.Gray{Pix: bytes.Repeat([]byte{^black}, size.X*size.Y), Stride: size.X, Rect: image.Rectangle{Max: size}}
	for _, block := range blocks {
		data := readAt(p.src, block.start, block.end-block.start)
		if p.lowBitFirst() {
			reverseBits(data)
		}
		if err := decodeFax(img, block.place, data, coding, black); err != nil {
			return nil, err
		}
	}
	return img, nil
}

// A tiffView shows a file as the decoder needs it: with a directory's tags in order, and the high bit of each byte first.
type tiffView struct {
	src      io.ReaderAt
	tableAt  int64
	table    []byte
	reversed []tiffBlock
}

func (v *tiffView) ReadAt(buf []byte, offset int64) (int, error) {
	n, err := v.src.ReadAt(buf, offset)
	end := offset + int64(n)
	if from, to := max(offset, v.tableAt), min(end, v.tableAt+int64(len(v.table))); from < to {
		copy(buf[from-offset:to-offset], v.table[from-v.tableAt:])
	}
	first := sort.Search(len(v.reversed), func(i int) bool { return v.reversed[i].end > offset })
	for _, block := range v.reversed[first:] {
		from, to := max(offset, block.start), min(end, block.end)
		if from >= to {
			break
		}
		reverseBits(buf[from-offset : to-offset])
	}
	return n, err
}
