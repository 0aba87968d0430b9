package web

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"puzzler/internal/picture"
	"puzzler/internal/sudoku/rules"
	"puzzler/sudoku"
)

// board is a reading with what a page needs to know of it.
type board struct {
	sudoku.Reading
	Kind      sudoku.Kind       `json:"kind"`
	Size      int               `json:"size"`
	Regions   string            `json:"regions"` // boxes too
	Remaining sudoku.Candidates `json:"remaining"`
	Error     string            `json:"error,omitempty"`
	Hint      *sudoku.Hint      `json:"hint,omitempty"`
}

func boardOf(r *http.Request, reading sudoku.Reading) board {
	size := reading.Rules.Side()
	b := board{Reading: reading, Kind: reading.Rules.Kind(), Size: size, Remaining: reading.Remaining()}
	b.Regions = cmp.Or(reading.Rules.Regions, rules.Boxes(size, false))
	if err := reading.Rules.Validate(); err != nil {
		b.Error = err.Error()
	}
	if r.URL.Query().Get("hint") == "no" {
		return b
	}
	if hint, ok := reading.Hint(); ok {
		b.Hint = &hint
	}
	return b
}

type sudokuReply struct {
	Photo    *photo   `json:"photo,omitempty"`
	Boards   []board  `json:"boards"`
	Problems []string `json:"problems,omitempty"` // with the parts of a list that were not read
}

func (s *Server) sudokuOptions() sudoku.Options {
	if s.opts.Session == nil {
		return sudoku.Options{AllKinds: true}
	}
	return s.opts.Session.Sudoku
}

func (s *Server) announce(reading sudoku.Reading) {
	if session := s.opts.Session; session != nil && session.Solved != nil && reading.HasSolution() {
		session.Solved(reading)
	}
}

func (s *Server) readSudoku(r *http.Request) (any, error) {
	return s.withUpload(r, func(name string, data []byte) (any, error) {
		if strings.HasPrefix(r.Header.Get("Content-Type"), "image/") || picture.Recognize(data) {
			return s.readSudokuPicture(r, name, data)
		}
		return readSudokuText(r, name, data)
	})
}

// readSudokuPicture reads the first page that shows a sudoku.
func (s *Server) readSudokuPicture(r *http.Request, name string, data []byte) (reply sudokuReply, err error) {
	for page, err := range picture.DecodePages(name, data) {
		if err != nil {
			return reply, err
		}
		readings, err := sudoku.Read(r.Context(), page.Image, s.sudokuOptions())
		if errors.Is(err, sudoku.ErrNotFound) {
			continue
		} else if err != nil {
			return reply, err
		}
		for _, reading := range readings {
			s.announce(reading)
			reply.Boards = append(reply.Boards, boardOf(r, reading))
		}
		reply.Photo, err = photoOf(page.Image)
		return reply, err
	}
	return reply, fmt.Errorf("%s: %w; show the whole grid, in focus and not too small", name, sudoku.ErrNotFound)
}

func readSudokuText(r *http.Request, name string, data []byte) (reply sudokuReply, err error) {
	const most = 100 // boards, and problems
	for puzzle, err := range sudoku.ParsePuzzles(bytes.NewReader(data)) {
		switch {
		case err != nil && len(reply.Problems) < most:
			reply.Problems = append(reply.Problems, fmt.Sprintf("%s: %v", name, err))
		case err != nil:
			return reply, errors.New(reply.Problems[0])
		case len(reply.Boards) == most:
			return reply, fmt.Errorf(`%s: there are over %d puzzles; solve them with "puzzler sudoku solve"`, name, most)
		default:
			reply.Boards = append(reply.Boards, boardOf(r, puzzle.Check()))
		}
	}
	if len(reply.Boards) == 0 {
		return reply, errors.New(reply.Problems[0])
	}
	return reply, nil
}

func (s *Server) hintSudoku(r *http.Request) (any, error) {
	var result sudoku.Result
	if err := readJSON(r, &result); err != nil {
		return nil, err
	}
	return s.work(r.Context(), func() (any, error) {
		return map[string]any{"steps": append([]sudoku.Step{}, result.NextSteps()...)}, nil
	})
}

func (s *Server) changeSudokuRules(r *http.Request) (any, error) {
	var request struct {
		Board     sudoku.Reading `json:"board"`
		Diagonals bool           `json:"diagonals"`
	}
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	return s.work(r.Context(), func() (any, error) {
		changed := request.Board.Rules
		changed.Diagonals = request.Diagonals
		return boardOf(r, request.Board.Under(changed)), nil
	})
}

func (s *Server) correctSudoku(r *http.Request) (any, error) {
	var request struct {
		Board sudoku.Reading `json:"board"`
		Cell  uint           `json:"cell"`
		Digit uint8          `json:"digit"`
		Given bool           `json:"given"` // the digit is part of the puzzle, and no player's entry
	}
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	if request.Cell >= uint(len(sudoku.Grid{})) || request.Digit > 9 {
		return nil, refuse(http.StatusBadRequest, "cells run from 0 to 80, and digits from 0 to 9")
	}
	return s.work(r.Context(), func() (any, error) {
		reading := request.Board.Correct(int(request.Cell), request.Digit)
		if request.Given {
			reading.Entered[request.Cell] = 0
			reading = reading.Under(reading.Rules)
		}
		s.announce(reading)
		return boardOf(r, reading), nil
	})
}

// camera is one page's stream of frames.
type camera struct {
	id      string
	mu      sync.Mutex
	tracker sudoku.Tracker
}

// cameras remembers the streams that were last heard from.
type cameras struct {
	mu     sync.Mutex
	recent []*camera
}

func (c *cameras) find(id string, options sudoku.Options) *camera {
	const most = 8
	c.mu.Lock()
	defer c.mu.Unlock()
	found := &camera{id: id, tracker: sudoku.Tracker{Options: options}}
	if i := slices.IndexFunc(c.recent, func(known *camera) bool { return known.id == id }); i >= 0 {
		found = c.recent[i]
		c.recent = slices.Delete(c.recent, i, i+1)
	}
	c.recent = append(c.recent[max(0, len(c.recent)+1-most):], found)
	return found
}

func (s *Server) watchSudoku(r *http.Request) (any, error) {
	return s.withUpload(r, func(name string, data []byte) (any, error) {
		frame, err := picture.Decode(name, data)
		if err != nil {
			return nil, err
		}
		c := s.cameras.find(r.PathValue("id"), s.sudokuOptions())
		c.mu.Lock()
		defer c.mu.Unlock()
		seen, err := c.tracker.Add(r.Context(), frame)
		reply := map[string]any{"board": nil, "agreement": seen.Agreement, "steady": seen.Steady}
		if seen.Reading != nil {
			reply["board"] = boardOf(r, *seen.Reading)
		}
		if seen.Steady {
			s.announce(*seen.Reading)
		}
		return reply, err
	})
}
