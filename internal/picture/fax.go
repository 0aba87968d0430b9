package picture

import (
	"errors"
	"image"
)

// Go's fax decoder and PDFium's look for changes of colour in the pixels of the row above, and so lose the runs of no
// length that some scanners write. Go's also lacks most of Group 3. This one keeps the changes as they were coded.

var errFaxCode = errors.New("its fax codes make no sense")

type faxCoding int

const (
	faxRuns       faxCoding = iota // runs, each row starting on a byte
	faxGroup3                      // runs, each row after an end-of-line code
	faxGroup3In2D                  // likewise, with a bit that says whether the row is runs or differences
	faxGroup4                      // differences
)

type faxReader struct {
	bitReader
	width      int
	above, row []int // where the colour changes, first to black
}

// decodeFax paints the black runs of a block, and may leave the part of it that is outside dst unread.
func decodeFax(dst *image.Gray, block image.Rectangle, data []byte, coding faxCoding, black uint8) error {
	r := faxReader{bitReader: bitReader{data: data}, width: block.Dx()}
	shown := block.Intersect(dst.Rect)
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		if !r.readRow(coding) || r.overrun() {
			return errFaxCode
		}
		pixels := dst.Pix[dst.PixOffset(shown.Min.X, y):][:shown.Dx()]
		for i := 0; i+1 < len(r.row); i += 2 {
			for x := r.row[i]; x < min(r.row[i+1], len(pixels)); x++ {
				pixels[x] = black
			}
		}
	}
	return nil
}

func (r *faxReader) readRow(coding faxCoding) bool {
	r.above, r.row = r.row, r.above[:0]
	asRuns := coding != faxGroup4
	switch coding {
	case faxRuns:
		r.skip(-r.at & 7)
	case faxGroup3:
		r.skipEndOfLine()
	case faxGroup3In2D:
		r.skipEndOfLine()
		asRuns = r.flag()
	case faxGroup4:
	}
	if !asRuns {
		return r.readDifferences()
	}
	for r.last() < r.width {
		if !r.readRun(r.last()) {
			return false
		}
	}
	return true
}

// skipEndOfLine skips eleven or more zeros and a one, if they come next.
func (r *faxReader) skipEndOfLine() {
	const zeros = 11
	if ahead := r.bitReader; ahead.bits(zeros) != 0 {
		return
	}
	for !r.flag() && !r.overrun() {
		continue
	}
}

func (r *faxReader) code(table *codeTable) (index int, ok bool) {
	ahead := r.bitReader
	entry := table[ahead.bits(longestFaxCode)]
	r.skip(int(entry.length))
	return int(entry.index), entry.length > 0
}

func (r *faxReader) last() int {
	if len(r.row) == 0 {
		return 0
	}
	return r.row[len(r.row)-1]
}

func (r *faxReader) readRun(from int) bool {
	const step = 64
	for {
		index, ok := r.code(runTables()[len(r.row)%2])
		if !ok || from > r.width {
			return false
		}
		if index < step {
			r.row = append(r.row, min(from+index, r.width))
			return true
		}
		from += step * (index - step + 1)
	}
}

// readDifferences reads a row that is coded against the one above (T.4, 4.2).
func (r *faxReader) readDifferences() bool {
	above := func(i int) int {
		if i >= len(r.above) {
			return r.width
		}
		return r.above[i]
	}
	x, next := 0, 0 // how far the row has got, and the next change above that is to the other colour
	for x < r.width {
		for len(r.row) > 0 && above(next) <= x {
			next += 2
		}
		switch mode, ok := r.code(modeTable()); {
		case !ok:
			return false
		case mode == modePass:
			x, next = above(next+1), next+2
		case mode == modeHorizontal:
			if !r.readRun(x) || !r.readRun(r.last()) {
				return false
			}
			x = r.last()
		case above(next)+mode-modeBelow < x:
			return false
		default:
			x = min(above(next)+mode-modeBelow, r.width)
			r.row = append(r.row, x)
			if mode < modeBelow && next > 0 {
				next--
			} else {
				next++
			}
		}
	}
	if r.last() < r.width {
		r.row = append(r.row, r.width)
	}
	return true
}
