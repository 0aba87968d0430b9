// Package text reads sudoku from text in the forms that people keep them.
//
// Each line is one of: a whole puzzle, a row, or something to pass over (a
// comment, title or rule). Rows gather in a table until it holds a grid.
package text

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine is the longest line, in bytes. A puzzle with its solution and notes takes a few hundred.
const MaxLine = 1 << 16

type grid = [81]uint8

type scanner struct {
	yield   func(grid, error) bool
	line    int
	rows    []row
	yielded bool
	stopped bool
	// skipping is set in the part of an .sdk file that holds the player's progress.
	skipping bool
}

// Scan hands each puzzle or error to yield until it returns false. It yields at least once.
func Scan(r io.Reader, yield func([81]uint8, error) bool) {
	s := scanner{yield: yield}
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	lines.Buffer(nil, MaxLine)
	lines.Split(splitLines())
	for !s.stopped && lines.Scan() {
		s.line++
		s.take(lines.Bytes())
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		s.emit(grid{}, fmt.Errorf("line %d is longer than %d bytes; put each puzzle on its own line", s.line+1, MaxLine))
	case err != nil:
		s.emit(grid{}, err)
	}
	s.flush()
	if !s.yielded {
		s.emit(grid{}, errors.New("no sudoku in the text; write 81 cells on a line or nine rows of nine, with . for an empty cell"))
	}
}

func (s *scanner) emit(g grid, err error) {
	s.yielded = true
	s.stopped = s.stopped || !s.yield(g, err)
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
	if g, ok := compact(raw); ok && !s.skipping {
		s.flush()
		s.emit(g, nil)
		return
	}
	if bytes.IndexByte(raw, 0) >= 0 {
		s.emit(grid{}, errors.New("not text or a picture; save a spreadsheet as CSV, and a document as plain text in UTF-8"))
		s.stopped = true
		return
	}
	line := tidy(string(raw))
	if section := strings.ToLower(strings.TrimSpace(line)); sectionPattern.MatchString(section) {
		s.skipping = section == "[state]" || section == "[pencilmarks]" || section == "[colours]" || section == "[solution]"
	}
	if s.skipping {
		return
	}
	switch kind, cells, err := classify(line); kind {
	case wholeLine:
		s.flush()
		s.emit(grid(cells), nil)
	case rowLine:
		s.addRow(row{s.line, cells, err})
	case titleLine:
		s.flush()
	case badLine:
		s.flush()
		s.emit(grid{}, fmt.Errorf("line %d: %w", s.line, err))
	case idleLine:
		// Blank lines and rules part both bands and puzzles.
		if len(s.rows) >= 9 && strings.TrimSpace(line) == "" {
			if _, err := s.table(); err == nil {
				s.flush()
			}
		}
	}
}
