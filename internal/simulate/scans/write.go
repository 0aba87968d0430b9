package scans

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"puzzler/internal/parallel"
	"puzzler/internal/picture"
	"puzzler/internal/safefile"
)

// Write saves the pages in dir/scans and the answer in dir/truth.json. It
// replaces an earlier simulation there, and refuses to touch anything else.
// Progress, if not nil, is called after each page.
func (p *Puzzle) Write(ctx context.Context, dir string, progress func(done, total int)) error {
	scansDir, err := p.truth.write(dir)
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var mu sync.Mutex
	done := 0
	_ = parallel.Limited(ctx, p.Count(), min(runtime.GOMAXPROCS(0), pagesAtOnce), func(i int) {
		if err := picture.Save(filepath.Join(scansDir, p.Name(i)), p.Page(i)); err != nil {
			stop(err)
		}
		mu.Lock()
		defer mu.Unlock()
		done++
		if progress != nil {
			progress(done, p.Count())
		}
	})
	return context.Cause(ctx)
}

// pagesAtOnce bounds memory: a page at 300 dpi takes about 60 MB to draw.
const pagesAtOnce = 8

// WritePhoto saves a picture from another simulator as Write saves pages. The answer gives its name.
func WritePhoto(dir string, img image.Image, truth Truth) error {
	scansDir, err := truth.write(dir)
	if err != nil {
		return err
	}
	return picture.Save(filepath.Join(scansDir, truth.Pieces[0].File), img)
}

// write replaces an earlier simulation with the answer, and returns the folder for the pages.
// The answer goes first: it is what marks the pages of an interrupted run as ours.
func (t Truth) write(dir string) (string, error) {
	scansDir, truthPath := filepath.Join(dir, "scans"), filepath.Join(dir, "truth.json")
	if err := removeEarlier(scansDir, truthPath); err != nil {
		return "", err
	}
	encoded, err := json.Marshal(t)
	if err != nil {
		return "", err
	}
	encoded = bytes.ReplaceAll(encoded, []byte(`{"file"`), []byte("\n"+`{"file"`))
	return scansDir, safefile.WriteBytes(truthPath, append(encoded, '\n'))
}

func removeEarlier(scansDir, truthPath string) error {
	var earlier Truth
	if data, err := os.ReadFile(truthPath); err == nil && (json.Unmarshal(data, &earlier) != nil || !earlier.Simulated) {
		return fmt.Errorf("%s is not from a simulation; choose another folder", truthPath)
	}
	files, err := picture.List(scansDir)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	for _, file := range files {
		if !slices.ContainsFunc(earlier.Pieces, func(p Piece) bool { return p.File == filepath.Base(file) }) {
			return fmt.Errorf("%s is not from a simulation; choose another folder", file)
		}
	}
	for _, file := range files {
		if err := os.Remove(file); err != nil {
			return err
		}
	}
	return nil
}
