package workspace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"sync"

	"puzzler/internal/jigsaw/draw"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/parallel"
	"puzzler/internal/picture"
	"puzzler/internal/render"
	"puzzler/jigsaw"
)

// ErrNoPieces reports scans that were read and hold no piece.
var ErrNoPieces = errors.New(report.NoPieces)

const (
	mostScansAtOnce = 4  // each holds its pixels, and reading is the same on more
	scansInSteps    = 12 // the report shows no more
)

// page is one picture to read.
type page struct {
	path   string
	source puzzle.Source
	open   func() (*picture.File, error)
	step   render.StepFunc
	scan   *puzzle.Scan
	err    error
}

func (w *Workspace) key(p *page) string {
	return cacheKey(p.source.Hash, max(p.source.Page, 1), w.scanOptions(p.source))
}

// Scan finds and numbers the pieces, reading only scans that it has not seen before, and writes what it found.
// It may be called again after scans are added.
func (w *Workspace) Scan(ctx context.Context) (*jigsaw.Puzzle, error) {
	if err := w.list(); err != nil {
		return nil, err
	}
	pages, err := w.readPages(ctx)
	if err != nil {
		return nil, err
	}
	if len(pages) == 1 && pages[0].err != nil {
		return nil, pages[0].err
	}
	var scans []*puzzle.Scan
	var steps []render.StepFunc
	keep := map[string]bool{}
	for _, p := range pages {
		if p.err != nil {
			w.opts.Fail(p.err)
			continue
		}
		scans, steps, keep[w.key(p)] = append(scans, p.scan), append(steps, p.step), true
	}
	if len(scans) == 0 {
		return nil, fmt.Errorf("%s: no scan could be read", w.In)
	}
	w.forgetAllBut(keep)
	if err := w.collect(ctx, scans); err != nil {
		return nil, fmt.Errorf("%s: %w", w.In, err)
	}
	err = cmp.Or(w.keepOutlines(w.journal.entries...), w.keepOrder())
	if err != nil {
		return nil, err
	}
	lone, blank := len(pages) == 1, len(w.puzzle.Pieces) == 0
	if !lone || !blank || len(scans[0].Heaps) > 0 { // or the error says it all
		w.warnOfScans()
	}
	w.warnOfStrandedAnswers()
	for i, step := range steps {
		if step != nil {
			draw.PieceSteps(step, w.seen(), i, w.opts.Collect.SkewLimit)
		}
	}
	if err := w.writeScanResults(ctx); err != nil {
		return nil, err
	}
	if blank && lone {
		return nil, fmt.Errorf("%s: %w", pages[0].path, ErrNoPieces)
	} else if blank {
		return nil, fmt.Errorf("%s: %w", w.In, ErrNoPieces)
	}
	return w.puzzle, nil
}

// collect makes the puzzle of some scans, under the corner edits.
func (w *Workspace) collect(ctx context.Context, scans []*puzzle.Scan) error {
	pages, opts := make([]*jigsaw.Page, len(scans)), w.opts.Collect
	for i, scan := range scans {
		pages[i] = &jigsaw.Page{}
		inner.Set(pages[i], *scan)
	}
	inner.Set(&opts, w.goneScans(scans))
	spareMemory(scans)
	found, err := jigsaw.Collect(ctx, pages, opts)
	if err != nil {
		return err
	}
	w.found = found
	w.applyCornerEdits()
	return nil
}

// readPages returns every page of every input, in order, each with its scan or its error.
func (w *Workspace) readPages(ctx context.Context) ([]*page, error) {
	byFile := make([][]*page, len(w.inputs))
	if err := parallel.For(ctx, len(byFile), func(i int) { byFile[i] = w.pagesOf(w.inputs[i]) }); err != nil {
		return nil, err
	}
	var pages []*page
	for _, own := range byFile {
		pages = append(pages, own...)
	}
	for _, p := range pages[:min(len(pages), scansInSteps)] {
		p.step = w.opts.Steps.Section(p.source.String())
	}
	var mu sync.Mutex
	done := 0
	err := parallel.Limited(ctx, len(pages), min(runtime.GOMAXPROCS(0), mostScansAtOnce), func(i int) {
		if p := pages[i]; p.err == nil {
			p.err = w.read(ctx, p)
		}
		mu.Lock()
		defer mu.Unlock()
		done++
		w.opts.Progress("reading scans", done, len(pages))
	})
	for _, own := range byFile {
		if len(own) > 1 {
			if file, err := own[0].open(); err == nil {
				_ = file.Close() // it was only read
			}
		}
	}
	return pages, err
}

// pagesOf lists the pages of a file, without opening it as a picture if the cache knows them.
func (w *Workspace) pagesOf(path string) []*page {
	first := &page{path: path, source: puzzle.Source{File: filepath.Base(path)}, open: func() (*picture.File, error) { return picture.Open(path) }}
	var err error
	first.source.Hash, err = hashFile(path)
	if err != nil {
		_, plain := picture.Load(path) // which says why in a person's words
		first.err = cmp.Or(plain, err)
		return []*page{first}
	}
	var cached cachedPage
	if !w.recall(w.key(first), &cached) {
		file, err := first.open()
		first.err = err
		if err != nil {
			return []*page{first}
		}
		cached.Pages, _ = file.Count(), file.Close()
	}
	first.scan = cached.Scan
	if cached.Pages == 1 {
		return []*page{first}
	}
	pages, shared := make([]*page, cached.Pages), sync.OnceValues(first.open)
	for i := range pages {
		pages[i] = &page{path: path, source: first.source, open: shared}
		pages[i].source.Page = i + 1
	}
	return pages
}

// read gives a page its scan, from the cache if no picture of its stages is wanted.
func (w *Workspace) read(ctx context.Context, p *page) error {
	cached := cachedPage{Scan: p.scan}
	if p.step == nil && !w.savesFromPixels() && (p.scan != nil || w.recall(w.key(p), &cached)) {
		p.scan = cached.Scan
		p.scan.Source = p.source
		return nil
	}
	file, err := p.open()
	if err != nil {
		return err
	}
	if p.source.Page == 0 {
		defer file.Close()
	}
	img, err := file.Scan(max(p.source.Page, 1))
	if err != nil {
		return err
	}
	var stages puzzle.Stages
	opts := w.scanOptions(p.source)
	inner.Set(&opts, &stages)
	scanned, err := jigsaw.ScanWith(ctx, img, opts)
	if err != nil {
		return fmt.Errorf("%s: %w", p.path, err)
	}
	p.scan = new(inner.Of(scanned))
	w.remember(w.key(p), cachedPage{p.scan, file.Count()})
	p.scan.Source = p.source
	if p.step != nil {
		draw.ScanSteps(p.step, stages)
	}
	return w.saveScanStages(p.source, img, stages)
}
