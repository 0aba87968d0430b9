package workspace

import (
	"cmp"
	"image"
	"os"

	"puzzler/internal/picture"
	"puzzler/jigsaw"
)

// checkPicture refuses a box picture that cannot be opened, before any scan is read.
func (w *Workspace) checkPicture() error {
	if w.opts.Picture == "" {
		return nil
	}
	file, err := picture.Open(w.opts.Picture)
	if err != nil {
		return err
	}
	w.boxHash, err = hashFile(w.opts.Picture)
	return cmp.Or(err, file.Close())
}

// isPicture reports the box picture, or a copy of it, among the scans.
func (w *Workspace) isPicture(path string) bool {
	box, errBox := os.Stat(w.opts.Picture)
	info, err := os.Stat(path)
	if errBox != nil || err != nil || box.Size() != info.Size() {
		return false
	}
	hash, _ := hashFile(path) // a scan that cannot be read is reported later
	return hash == w.boxHash
}

func (w *Workspace) loadPicture() (image.Image, error) {
	if w.opts.Picture == "" {
		return nil, nil
	}
	return picture.Load(w.opts.Picture)
}

// warnOfPicture says if a solution's box picture was of no use.
func (w *Workspace) warnOfPicture(s *jigsaw.Solution) {
	for _, problem := range s.Problems {
		if problem.Kind == "wrong-picture" {
			w.opts.Warn(w.opts.Picture + ": " + problem.Text)
		}
	}
}
