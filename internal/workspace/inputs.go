package workspace

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"puzzler/internal/picture"
	"puzzler/internal/safefile"
)

// list finds the scans, and checks that no output would replace one.
func (w *Workspace) list() error {
	info, err := os.Stat(w.In)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: no such folder or file; give the folder that holds the scans", w.In)
	}
	w.inputs = []string{w.In}
	folder := filepath.Dir(w.In)
	if err == nil && info.IsDir() {
		folder = w.In
		w.inputs, err = picture.List(w.In)
		if err != nil {
			return err
		}
		w.inputs = slices.DeleteFunc(w.inputs, isEarlierSolution)
		w.inputs = slices.DeleteFunc(w.inputs, w.isPicture)
	}
	if len(w.inputs) == 0 {
		return fmt.Errorf("%s: no pictures in this folder; put the scans (JPEG, PNG, TIFF, PDF, HEIC, BMP or WebP) directly in it", w.In)
	}
	order, err := readOrder(w.Out)
	if err != nil {
		return err
	}
	w.inputs = inKeptOrder(w.inputs, order)
	if w.opts.ByteOrder && !slices.IsSorted(w.inputs) {
		slices.Sort(w.inputs)
		if w.journal != nil {
			w.opts.Warn(`files are taken in byte order ("10" before "2"), so the numbers differ from those of "jigsaw solve"`)
		}
	}
	for _, sub := range append([]Stage{numbered, guideFolder}, w.opts.Save...) {
		if safefile.CheckNotInput(w.path(string(sub)), folder) != nil {
			return fmt.Errorf("%s: puzzler writes its own pictures to this folder; choose another output folder", folder)
		}
	}
	kept := append(slices.Clone(w.inputs), w.opts.Picture)
	return errors.Join(safefile.CheckNotInput(w.SolutionPath(".png"), kept...), safefile.CheckNotInput(w.SolutionPath(".pdf"), kept...))
}

// isEarlierSolution reports a picture or build sheet that a solve left among the scans.
func isEarlierSolution(path string) bool {
	ext := filepath.Ext(path)
	if ext != ".png" && ext != ".pdf" {
		return false
	}
	f, err := os.Open(strings.TrimSuffix(path, ext) + ".json")
	if err != nil {
		return false
	}
	defer f.Close()
	head := make([]byte, 64)
	n, _ := io.ReadFull(f, head) // a short file is judged by what it has
	return solutionHead.Match(head[:n])
}

var solutionHead = regexp.MustCompile(`^\{"format":\d+,"status":"(solved|partial)","pieces":`)
