// Package text reads sudoku from text in the forms that people keep them.
//
// Each line is one of: a whole puzzle, a row, or something to pass over (a
// comment, title or rule). Rows gather in a table until it holds a grid.
// A grid of several lines may be followed by a map of its regions, or by moves.
package text

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"puzzler/internal/sudoku/rules"
	"puzzler/internal/sudoku/solver"
)

// MaxLine is the longest line, in bytes. A puzzle with its solution and notes takes a few hundred.
const MaxLine = 1 << 16

type grid = rules.Grid

// Puzzle is a grid, and what its text says beside the digits.
type Puzzle struct {
	Size       int
	Grid       grid
	Candidates rules.Candidates
	Entered    rules.Cells // by the player
	Regions    string      // if a map of them comes with it
	Kind       string      // if it is named, or too large to solve
}

func classic(g grid) Puzzle { return Puzzle{Size: rules.Largest, Grid: g} }

type scanner struct {
	yield   func(Puzzle, error) bool
	line    int
	rows    []row
	square  [][]string // lines that may be a grid of another size, or a map of regions
	held    *Puzzle    // a grid that the next lines may add to
	named   string     // the kind that the last title gave
	framed  bool       // as Simple Sudoku saves a grid, with the player's moves below
	dashes  int        // lines of nine dashes before a grid's first row
	yielded bool
	stopped bool
	// skipping is set in the part of an .sdk file that holds the player's progress.
	skipping bool
}

// Scan hands each puzzle or error to yield until it returns false. It yields at least once.
func Scan(r io.Reader, yield func(Puzzle, error) bool) {
	s := scanner{yield: yield}
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, MaxLine)
	lines.Split(splitLines())
	for !s.stopped && lines.Scan() {
		s.line++
		s.take(lines.Bytes())
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		s.fail(fmt.Errorf("line %d is longer than %d bytes; put each puzzle on its own line", s.line+1, MaxLine))
	case err != nil:
		s.fail(err)
	}
	s.flush()
	s.release()
	if !s.yielded {
		s.fail(errors.New("no sudoku in the text; write 81 cells on a line or nine rows of nine, with . for an empty cell"))
	}
}

func (s *scanner) send(p Puzzle, err error) {
	s.yielded = true
	s.stopped = s.stopped || !s.yield(p, err)
}

func (s *scanner) fail(err error) {
	s.release()
	s.send(Puzzle{}, err)
}

// emit yields a puzzle. Its boxes are tall, and a title names its kind, only if
// the usual rules leave it without one solution: "killer" may also be a level.
func (s *scanner) emit(p Puzzle) {
	s.release()
	if p.Size < rules.Largest && p.Regions == "" && !p.standsAlone() {
		tall := p
		tall.Regions = rules.Boxes(p.Size, true)
		if tall.standsAlone() {
			p = tall
		}
	}
	if s.named != "" && p.Kind == "" && !p.standsAlone() {
		p.Kind = s.named
	}
	if p.Regions == "" && (p.Kind == rules.KindRegions || p.Kind != rules.KindLarge && p.Size < rules.Largest && rules.Boxes(p.Size, false) == "") {
		s.fail(fmt.Errorf("line %d: the puzzle's regions are missing; after its digits, give a character a cell that names its region", s.line))
		return
	}
	s.send(p, nil)
}

// offer emits a puzzle of several lines, or holds it if more may follow.
func (s *scanner) offer(p Puzzle) {
	s.release()
	if s.framed || !p.standsAlone() {
		s.held = &p
	} else {
		s.emit(p)
	}
	s.framed, s.square = false, nil
}

func (s *scanner) release() {
	if p := s.held; p != nil {
		s.held = nil
		s.emit(*p)
	}
}

// standsAlone reports whether the digits have one solution with no more rules than are known.
func (p *Puzzle) standsAlone() bool {
	r, err := rules.New(p.Size, p.Regions, false)
	if err != nil {
		return false
	}
	_, count := solver.SolveUnder(r, &p.Grid)
	return count == 1
}

// splitLines ends a line at LF, CR or both.
func splitLines() bufio.SplitFunc {
	afterCR := false
	return func(data []byte, atEOF bool) (int, []byte, error) {
		skip := 0
		if afterCR && len(data) > 0 && data[0] == '\n' {
			skip = 1
		}
		line, _, ended := bytes.Cut(data[skip:], []byte{'\n'})
		if line, _, cr := bytes.Cut(line, []byte{'\r'}); cr || ended {
			afterCR = cr
			return skip + len(line) + 1, line, nil
		}
		if atEOF && len(line) > 0 {
			return len(data), line, nil
		}
		return 0, nil, nil
	}
}

func (s *scanner) take(raw []byte) {
	if g, ok := compact(raw); ok && !s.skipping && s.held == nil {
		s.takeWhole([]Puzzle{classic(g)})
		return
	}
	if bytes.IndexByte(raw, 0) >= 0 {
		s.fail(errors.New("not text or a picture; save a spreadsheet as CSV, and a document as plain text in UTF-8"))
		s.stopped = true
		return
	}
	line := tidy(string(raw))
	if section := strings.ToLower(strings.TrimSpace(line)); sectionPattern.MatchString(section) {
		s.skipping = section == "[state]" || section == "[pencilmarks]" || section == "[colours]" || section == "[solution]"
	}
	if s.skipping || s.held != nil && s.held.amend(line) {
		s.releaseIfMapped()
		return
	}
	named := kindNamed(string(raw))
	if puzzles := puzzlesIn(line); puzzles != nil {
		s.flush()
		s.release()
		title := s.named
		s.named = cmp.Or(named, title)
		s.takeWhole(puzzles)
		s.named = title
		return
	}
	if named != "" && s.held == nil && len(s.rows) == 0 {
		s.named = named
	}
	if !s.takeSquare(line) {
		s.takePart(line, named)
	}
}

func (s *scanner) takeWhole(puzzles []Puzzle) {
	s.flush()
	s.square = nil
	for _, p := range puzzles {
		switch {
		case p.isMap():
			s.fail(fmt.Errorf("line %d: this is a map of regions; put it on its puzzle's line, after the digits", s.line))
		case s.named == rules.KindRegions && p.Regions == "":
			s.offer(p)
		default:
			s.emit(p)
		}
	}
}

// takePart takes a line that is a row of nine, or goes with some.
func (s *scanner) takePart(line, named string) {
	if marked, ok := pencilMarks(line, rules.Largest); ok {
		s.addRow(row{line: s.line, cells: marked.Grid[:rules.Largest], marks: &marked})
		return
	}
	switch kind, cells, err := classify(line); kind {
	case wholeLine:
		s.takeWhole([]Puzzle{classic(grid(cells))})
	case rowLine:
		dashed := strings.Contains(line, "-")
		for ; s.dashes > 0; s.dashes-- {
			if dashed {
				s.addRow(row{line: s.line - s.dashes, cells: make([]uint8, 9)})
			}
		}
		s.addRow(row{line: s.line, cells: cells, err: err, dashed: dashed})
	case titleLine:
		s.flush()
		if !mapTitlePattern.MatchString(line) || s.held == nil {
			s.release()
			s.named = named
		}
	case badLine:
		s.flush()
		s.fail(fmt.Errorf("line %d: %w", s.line, err))
	case idleLine:
		s.takeIdle(strings.TrimSpace(line))
	}
}

func (s *scanner) takeIdle(line string) {
	switch {
	case line == "---------" && len(s.rows) == 0: // a rule, or an empty row: the other rows tell
		s.dashes = min(s.dashes+1, 8)
	case line == "---------" && slices.ContainsFunc(s.rows, func(r row) bool { return r.dashed }):
		s.addRow(row{line: s.line, cells: make([]uint8, 9)})
	case strings.HasPrefix(line, "*--") && len(s.rows) == 0:
		s.framed = true
	case line == "" && len(s.rows) > 0:
		// Blank lines part both bands and puzzles. A band has three rows.
		if _, err := s.table(); err == nil && len(s.rows) >= 9 || s.isShortGrid() {
			s.flush()
		}
	}
}

// isShortGrid reports whether the rows so far lack only one or two, with no blank line among them.
func (s *scanner) isShortGrid() bool {
	n := len(s.rows)
	return (n == 7 || n == 8) && s.rows[1].line == s.rows[0].line+1 && s.rows[4].line == s.rows[3].line+1 && s.rows[3].line == s.rows[2].line+1 && !s.rows[0].isHeading()
}
