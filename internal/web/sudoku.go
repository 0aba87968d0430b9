package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"puzzler/internal/picture"
	"puzzler/sudoku"
)

// board is a reading with what a page needs to know of it.
type board struct {
	sudoku.Reading
	Hint *sudoku.Hint `json:"hint,omitempty"`
}

func boardOf(reading sudoku.Reading) board {
	if hint, ok := reading.Hint(); ok {
		return board{reading, &hint}
	}
	return board{Reading: reading}
}

type sudokuReply struct {
	Photo  *photo  `json:"photo,omitempty"`
	Boards []board `json:"boards"`
}

func (s *Server) sudokuOptions() sudoku.Options {
	if s.opts.Session == nil {
		return sudoku.Options{}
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
			return s.readSudokuPicture(r.Context(), name, data)
		}
		return readSudokuText(name, data)
	})
}

// readSudokuPicture reads the first page that shows a sudoku.
func (s *Server) readSudokuPicture(ctx context.Context, name string, data []byte) (reply sudokuReply, err error) {
	for page, err := range picture.DecodePages(name, data) {
		if err != nil {
			return reply, err
		}
		readings, err := sudoku.Read(ctx, page.Image, s.sudokuOptions())
		if errors.Is(err, sudoku.ErrNotFound) {
			continue
		} else if err != nil {
			return reply, err
		}
		for _, reading := range readings {
			s.announce(reading)
			reply.Boards = append(reply.Boards, boardOf(reading))
		}
		reply.Photo, err = photoOf(page.Image)
		return reply, err
	}
	return reply, fmt.Errorf("%s: %w; show the whole grid, in focus and not too small", name, sudoku.ErrNotFound)
}

func readSudokuText(name string, data []byte) (reply sudokuReply, err error) {
	const mostBoards = 100
	for grid, err := range sudoku.ParseAll(bytes.NewReader(data)) {
		if err != nil {
			return reply, fmt.Errorf("%s: %w", name, err)
		}
		if len(reply.Boards) == mostBoards {
			return reply, fmt.Errorf(`%s: there are over %d puzzles; solve them with "puzzler sudoku solve"`, name, mostBoards)
		}
		reading := sudoku.Reading{Result: sudoku.Solve(grid), Doubtful: []int{}}
		for cell := range reading.Confidence {
			reading.Confidence[cell] = 1
		}
		reply.Boards = append(reply.Boards, boardOf(reading))
	}
	return reply, nil
}

func (s *Server) correctSudoku(r *http.Request) (any, error) {
	var request struct {
		Board sudoku.Reading `json:"board"`
		Cell  uint           `json:"cell"`
		Digit uint8          `json:"digit"`
	}
	if err := readJSON(r, &request); err != nil {
		return nil, err
	}
	if request.Cell >= uint(len(sudoku.Grid{})) || request.Digit > 9 {
		return nil, refuse(http.StatusBadRequest, "cells run from 0 to 80, and digits from 0 to 9")
	}
	return s.work(r.Context(), func() (any, error) {
		reading := request.Board.Correct(int(request.Cell), request.Digit)
		s.announce(reading)
		return boardOf(reading), nil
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
			reply["board"] = boardOf(*seen.Reading)
		}
		if seen.Steady {
			s.announce(*seen.Reading)
		}
		return reply, err
	})
}
