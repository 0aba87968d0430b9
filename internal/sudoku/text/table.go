package text

import (
	"fmt"
	"slices"
)

// mostRows bounds a table that never comes to a whole number of grids.
const mostRows = 9000

type row struct {
	line   int
	cells  []uint8
	err    error   // about its last label, if it has one
	marks  *Puzzle // its candidates and entries, as the first row of a grid
	dashed bool    // it has dashes for empty cells
}

func (r row) at(column int) uint8 {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return void
}

func (r row) isVoid() bool { return count(r.cells, void) == len(r.cells) }

// isHeading reports whether the row could number the columns.
func (r row) isHeading() bool {
	return isSequence(slices.DeleteFunc(slices.Clone(r.cells), func(c uint8) bool { return c > 9 }))
}

// isTitle reports whether the row is padding and a word, not so far right as to be a remark.
func (r row) isTitle() bool {
	return r.err != nil && count(r.cells, void) == len(r.cells)-1 && slices.Index(r.cells, label) < 9
}

// isSequence reports whether the values count from 1 to 9, or from 0 to 8.
func isSequence(values []uint8) bool {
	for i, v := range values {
		if values[0] > 1 || v != values[0]+uint8(i) {
			return false
		}
	}
	return len(values) == 9
}

func (s *scanner) addRow(r row) {
	if r.isTitle() && !slices.ContainsFunc(s.rows, func(r row) bool { return !r.isVoid() }) {
		s.rows = nil
		return
	}
	s.rows = append(s.rows, r)
	// Nine rows that cannot be padding or a heading need not wait for what follows.
	if len(s.rows) == 9 && !s.rows[0].isHeading() && !slices.ContainsFunc(s.rows, row.isVoid) || len(s.rows) >= mostRows {
		s.flush()
	}
}

// flush yields the grids of the rows gathered so far.
func (s *scanner) flush() {
	if len(s.rows) == 0 {
		return
	}
	rows, err := s.table()
	s.rows = nil
	if err != nil {
		s.fail(err)
	}
	for nine := range slices.Chunk(rows, 9) {
		if g, err := gridOf(nine); err != nil {
			s.fail(err)
		} else {
			s.offer(withMarks(g, nine))
		}
	}
}

func withMarks(g grid, rows []row) Puzzle {
	p := classic(g)
	for i, r := range rows {
		if r.marks != nil {
			copy(p.Candidates[9*i:], r.marks.Candidates[:9])
			for column := range r.marks.Entered.All() {
				p.Entered = p.Entered.With(9*i + column)
			}
		}
	}
	return p
}

// table returns the rows that belong to grids.
func (s *scanner) table() ([]row, error) {
	used := slices.DeleteFunc(slices.Clone(s.rows), row.isVoid)
	if len(used) == 0 {
		return nil, nil
	}
	first, last := used[0], used[len(used)-1]
	rows := unpadded(s.rows, row.isVoid)
	if first.isHeading() {
		under := s.rows[slices.IndexFunc(s.rows, func(r row) bool { return !r.isVoid() })+1:]
		if len(s.rows)%9 != 0 && len(under)%9 == 0 && len(under) > 0 || rows == nil {
			rows = unpadded(under, row.isVoid)
		}
	}
	if rows != nil {
		return rows, nil
	}
	for _, r := range used {
		if r.err != nil && r.cells[0] != label {
			return nil, fmt.Errorf("line %d: %w", r.line, r.err)
		}
	}
	if len(s.rows) > 9 && len(used) < 9 {
		return nil, fmt.Errorf("line %d: cannot tell the grid's empty rows from those round it; write 0 in the empty cells", first.line)
	}
	if len(used) == 1 {
		return nil, fmt.Errorf("line %d: %d cells, where a puzzle has 81, or nine rows of 9", first.line, len(first.cells))
	}
	return nil, fmt.Errorf("line %d: the grid that starts here and ends on line %d has %d rows, not 9", first.line, last.line, len(used))
}

// unpadded drops the void rows or columns that a spreadsheet leaves round and
// between a grid's own, to leave a multiple of nine. A void one may also be part
// of the grid, so it returns nil unless there is just one way to do it.
func unpadded[T any](items []T, isVoid func(T) bool) []T {
	solid := slices.DeleteFunc(slices.Clone(items), isVoid)
	if len(solid) == 0 {
		return nil
	}
	if len(solid)%9 == 0 {
		return solid
	}
	if len(items)%9 == 0 && len(items)-len(solid) < 9 {
		return items
	}
	start, end := 0, len(items)
	for isVoid(items[start]) {
		start++
	}
	for isVoid(items[end-1]) {
		end--
	}
	switch want := (len(solid) + 8) / 9 * 9; {
	case end-start == want:
		return items[start:end]
	case end-start > want || len(items) < want:
		return nil
	case start == 0:
		return items[:want]
	case end == len(items):
		return items[end-want:]
	}
	return nil
}

// gridOf finds the nine columns of nine rows.
func gridOf(rows []row) (g grid, err error) {
	width := 0
	for _, r := range rows {
		width = max(width, len(r.cells))
	}
	var columns [][]uint8
	for c := range width {
		column := make([]uint8, len(rows))
		for i, r := range rows {
			column[i] = r.at(c)
		}
		columns = append(columns, column)
	}
	if width > 9 && (count(columns[0], label) == 9 || isSequence(columns[0])) {
		columns = columns[1:]
	}
	for len(columns) > 9 && isRemarks(columns[len(columns)-1]) {
		columns, width = columns[:len(columns)-1], width-1
	}
	for i, r := range rows {
		rows[i].cells = r.cells[:min(len(r.cells), width)]
		if slices.ContainsFunc(columns, func(column []uint8) bool { return column[i] == label }) {
			return g, fmt.Errorf("line %d: %w", r.line, r.err)
		}
	}
	if err := checkLengths(rows); err != nil {
		return g, err
	}
	columns = unpadded(columns, func(column []uint8) bool { return count(column, void) == 9 })
	if len(columns) != 9 {
		return g, fmt.Errorf("line %d: cannot find 9 columns among the %d here; write 0 in the empty cells, and remove other columns", rows[0].line, width)
	}
	for i := range g {
		g[i] = columns[i%9][i/9] % void
	}
	return g, nil
}

// isRemarks reports whether a column holds words and no cell.
func isRemarks(column []uint8) bool {
	return count(column, label) > 0 && count(column, label)+count(column, void) == len(column)
}

// checkLengths finds a row with a cell too many or too few. Only where empty
// fields stand for empty cells may rows stop short.
func checkLengths(rows []row) error {
	ragged := slices.ContainsFunc(rows, func(r row) bool { return slices.Contains(r.cells, void) }) &&
		!slices.ContainsFunc(rows, func(r row) bool { return slices.Contains(r.cells, 0) })
	lengths := make([]int, len(rows))
	for i, r := range rows {
		lengths[i] = len(r.cells)
		for !ragged && lengths[i] > 9 && r.cells[lengths[i]-1] == void {
			lengths[i]--
		}
	}
	usual := max(9, slices.Sorted(slices.Values(lengths))[len(rows)/2])
	for i, r := range rows {
		if lengths[i] < usual && !ragged || slices.ContainsFunc(r.cells[min(usual, len(r.cells)):], func(c uint8) bool { return c != void }) {
			return fmt.Errorf("line %d: the row has %d cells, not %d", r.line, lengths[i], usual)
		}
	}
	return nil
}
