package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"puzzler/internal/picture"
	"puzzler/internal/render"
	"puzzler/internal/safefile"
	"puzzler/sudoku"
)

const (
	sudokuNotFound = "no sudoku found; show the whole grid, in focus and not too small"
	// sudokuChunk is the most text puzzles in one task: enough that handing it over costs nothing.
	sudokuChunk = 256
	// sudokuPathChunk is the same when each is to be explained, which takes far longer.
	sudokuPathChunk = 4
	// sudokuReadAhead is in bytes. Each read ends a task, so it should hold several.
	sudokuReadAhead = 1 << 17
)

// sudokuInputs expands folders. One with pictures or videos stands for those
// alone, since its text files are then more likely notes than puzzles.
func sudokuInputs(c *console, args []string) (inputs []string) {
	for _, arg := range args {
		keep := func(path string) bool { return picture.IsPicture(path) || picture.IsVideo(path) }
		if texts, _ := picture.ListFunc(arg, sudokuIsText); len(texts) > 0 {
			if seen, _ := picture.ListFunc(arg, keep); len(seen) == 0 {
				keep = sudokuIsText
			}
		}
		inputs = append(inputs, c.expand([]string{arg}, keep)...)
	}
	return inputs
}

func sudokuIsText(path string) bool {
	return slices.Contains([]string{".txt", ".sdk", ".ss", ".sdm", ".sdx", ".opensudoku", ".csv", ".tsv"}, strings.ToLower(filepath.Ext(path)))
}

// sudokuIsLiteral reports whether an argument is a grid, or a try at one, and not a file.
func sudokuIsLiteral(arg string) bool {
	const shortest = 16 // the cells of the smallest grid
	if _, err := os.Stat(arg); err == nil || len(arg) < shortest {
		return false
	}
	if strings.HasPrefix(arg, "http://") || strings.HasPrefix(arg, "https://") {
		return true
	}
	for _, err := range sudoku.ParsePuzzles(strings.NewReader(arg)) {
		if err == nil {
			return true
		}
	}
	cells := 0
	for _, r := range arg {
		if strings.ContainsRune("0123456789._-*x,|+ \r\n", r) {
			cells++
		}
	}
	return cells >= len(arg)*19/20
}

// A sudokuTask does the slow part of some work, on any thread. It returns the
// part that reports it, which is run in order and on one thread.
type sudokuTask func() (report func())

// all works through the inputs on several threads, and reports in order.
func (r *sudokuRun) all(ctx context.Context, inputs []string) error {
	pending, threads := make(chan chan func(), 2*r.jobs), make(chan struct{}, r.jobs)
	submit := func(task sudokuTask) bool {
		done := make(chan func(), 1)
		select {
		case pending <- done:
		case <-ctx.Done():
			return false
		}
		threads <- struct{}{}
		go func() {
			done <- task()
			<-threads
		}()
		return true
	}
	go func() {
		defer close(pending)
		for i, input := range inputs {
			r.plan(ctx, input, submit)
			if len(inputs) > 1 && !submit(func() func() { return func() { r.progress("Solving", i+1, len(inputs)) } }) {
				return
			}
		}
	}()
	for {
		select {
		case <-ctx.Done(): // the planner may be waiting on standard input
			return ctx.Err()
		case done, more := <-pending:
			if !more {
				r.finish(len(inputs))
				return ctx.Err()
			}
			report := <-done
			if ctx.Err() == nil {
				report()
			}
		}
	}
}

// plan submits the tasks for one input.
func (r *sudokuRun) plan(ctx context.Context, input string, submit func(sudokuTask) bool) {
	var reader io.Reader
	switch info, err := os.Stat(input); {
	case input == "-":
		reader = r.stdin
	case sudokuIsLiteral(input):
		r.planText(input, strings.NewReader(input), submit)
		return
	case err == nil && info.Mode().IsRegular() && picture.IsPicture(input):
		r.planPicture(ctx, input, func() (*picture.File, error) { return picture.Open(input) }, submit)
		return
	case err == nil && info.Mode().IsRegular() && picture.IsVideo(input):
		steps := r.report.Section(input)
		submit(func() func() { return r.solveVideo(ctx, input, steps) })
		return
	default:
		file, err := os.Open(input)
		if err != nil {
			submit(r.failure(input, safefile.Unreadable(input, err)))
			return
		}
		defer file.Close()
		reader = file
	}
	stream := bufio.NewReader(reader)
	_, _ = stream.Peek(1) // waits for input; an error comes again with the next read
	if start, _ := stream.Peek(stream.Buffered()); !picture.Recognize(start) {
		r.planText(input, stream, submit)
		return
	}
	r.planPicture(ctx, input, func() (*picture.File, error) { return picture.OpenStream(input, stream) }, submit)
}

func (r *sudokuRun) failure(input string, err error) sudokuTask {
	return func() func() { return func() { r.reportError(sudokuAnswer{source: source{File: input}}, err) } }
}

// pausingReader calls pause before each read, which might wait for a person or a slow program.
type pausingReader struct {
	io.Reader
	pause func()
}

func (p pausingReader) Read(data []byte) (int, error) {
	p.pause()
	return p.Reader.Read(data)
}

// sudokuChunks holds empty lists of puzzles. Without it, a long list would spend a tenth of its time on garbage.
var sudokuChunks = sync.Pool{New: func() any { return new([]sudoku.Puzzle) }}

func (r *sudokuRun) planText(input string, reader io.Reader, submit func(sudokuTask) bool) {
	chunk, going := sudokuChunks.Get().(*[]sudoku.Puzzle), true
	flush := func() {
		puzzles := chunk
		if len(*puzzles) == 0 {
			return
		}
		chunk = sudokuChunks.Get().(*[]sudoku.Puzzle)
		going = submit(func() func() {
			report := r.solveText(input, *puzzles)
			*puzzles = (*puzzles)[:0]
			sudokuChunks.Put(puzzles)
			return report
		})
	}
	for puzzle, err := range sudoku.ParsePuzzles(bufio.NewReaderSize(pausingReader{reader, flush}, sudokuReadAhead)) {
		if err == nil && r.cell != "" {
			_, err = r.askedCell(puzzle.Rules)
		}
		if err != nil {
			flush()
			going = submit(r.failure(input, fmt.Errorf("%s: %w", input, err)))
		} else {
			puzzle.Rules = puzzle.Rules.As(sudoku.Kind(r.kind))
			*chunk = append(*chunk, puzzle)
		}
		if len(*chunk) == sudokuChunk || len(*chunk) == sudokuPathChunk && r.path {
			flush()
		}
		if !going {
			return
		}
	}
	flush()
}

func (r *sudokuRun) planPicture(ctx context.Context, input string, open func() (*picture.File, error), submit func(sudokuTask) bool) {
	file, err := open()
	if err != nil {
		submit(r.failure(input, err))
		return
	}
	for number := 1; number <= file.Count(); number++ {
		where := sudokuAnswer{source: pageOf(input, number, file.Count())}
		steps := r.report.Section(where.String())
		if !submit(func() func() { return r.solvePage(ctx, where, file, steps) }) {
			break
		}
	}
	submit(func() func() { return func() { _ = file.Close() } })
}

func (r *sudokuRun) solvePage(ctx context.Context, where sudokuAnswer, file *picture.File, steps render.StepFunc) func() {
	img, err := file.Page(max(where.Page, 1))
	if err != nil {
		return func() { r.reportError(where, err) }
	}
	readings, err := sudoku.Read(ctx, img, r.options(steps))
	if err != nil {
		return func() { r.reportError(where, err) }
	}
	return r.present(where, img, readings)
}

func (r *sudokuRun) solveVideo(ctx context.Context, input string, steps render.StepFunc) func() {
	const framesPerSecond, longestSide = 10, 1920
	where := sudokuAnswer{source: source{File: input}}
	frame, sighting, err := sudokuWatch(ctx, picture.Frames(ctx, input, framesPerSecond, longestSide), r.options(nil))
	if err != nil {
		return func() { r.reportError(where, err) }
	}
	if steps != nil {
		_, _ = sudoku.Read(ctx, frame, r.options(steps)) // only for its pictures
	}
	report := r.present(where, frame, []sudoku.Reading{*sighting.Reading})
	return func() {
		if !sighting.Steady {
			r.warnf("%s: the frames never agreed on a valid board, so this is the best of them; hold the camera still for longer", input)
		}
		report()
	}
}

// sudokuWatch returns the first steady frame, or failing that the best one.
func sudokuWatch(ctx context.Context, frames iter.Seq2[image.Image, error], options sudoku.Options) (image.Image, sudoku.Sighting, error) {
	tracker := sudoku.Tracker{Options: options}
	for frame, err := range frames {
		if err != nil {
			return nil, sudoku.Sighting{}, err
		}
		now, err := tracker.Add(ctx, frame)
		if err != nil {
			return nil, now, err
		}
		if now.Steady {
			break
		}
	}
	frame, best := tracker.Best()
	if best.Reading == nil {
		return nil, best, errors.Join(ctx.Err(), sudoku.ErrNotFound)
	}
	return frame, best, nil
}
