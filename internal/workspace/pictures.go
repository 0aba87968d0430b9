package workspace

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"puzzler/internal/jigsaw/draw"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/parallel"
	"puzzler/internal/picture"
	"puzzler/internal/raster"
)

// Stage is a kind of picture that can be saved, and the folder of OUT that it goes to.
type Stage string

// The stages that are saved on request.
const (
	Originals Stage = "originals" // each scan, upright
	Contours  Stage = "contours"  // each scan's mask
	BW        Stage = "bw"        // each piece's silhouette
	Color     Stage = "color"     // each piece
	Corners   Stage = "corners"   // each piece with its corners
	Edges     Stage = "edges"     // each piece with its sides classed
	Matches   Stage = "matches"   // each seam of the solution
)

// Stages lists them all.
var Stages = []Stage{Originals, Contours, BW, Color, Corners, Edges, Matches}

const (
	numbered    Stage = "numbered"
	guideFolder Stage = "guide"
	savedSide         = 360 // px of a saved piece
)

func (w *Workspace) saves(stage Stage) bool { return slices.Contains(w.opts.Save, stage) }

func (w *Workspace) savesFromPixels() bool { return w.saves(Originals) || w.saves(Contours) }

// scanPicture returns the path for a picture of a scan. The whole name is kept, since a.png and a.tif may both be scans.
func (w *Workspace) scanPicture(stage Stage, source puzzle.Source, ext string) string {
	if source.Page > 0 {
		ext = fmt.Sprintf("-page-%d%s", source.Page, ext)
	}
	return w.path(string(stage), source.File+ext)
}

// NumberedPath returns where the picture of a scan with its numbered outlines is.
func (w *Workspace) NumberedPath(scan int) string {
	return w.scanPicture(numbered, w.seen().Scans[scan].Source, ".jpg")
}

func (w *Workspace) saveScanStages(source puzzle.Source, img image.Image, stages puzzle.Stages) error {
	if w.saves(Originals) {
		if err := picture.Save(w.scanPicture(Originals, source, ".png"), img); err != nil {
			return err
		}
	}
	if w.saves(Contours) && stages.Mask != nil {
		return picture.Save(w.scanPicture(Contours, source, ".png"), raster.Image(stages.Mask))
	}
	return nil
}

// writeNumbered draws each scan's numbered outlines, unless the picture there already shows just that.
func (w *Workspace) writeNumbered(ctx context.Context) error {
	const entry = "numbered"
	z, drawn := w.seen(), map[string]string{}
	w.recall(entry, &drawn)
	stamps := make([]string, len(z.Scans))
	err := parallel.Try(ctx, len(z.Scans), func(scan int) error {
		shown := []any{z.Scans[scan].Source, w.scanOptions(z.Scans[scan].Source)}
		for _, s := range z.Sightings[scan] {
			shown = append(shown, z.Number(s.Piece), s.Seen.Corners, s.OtherFace, s.Doubtful, z.Faults(s.Piece, w.opts.Collect.SkewLimit))
		}
		stamps[scan] = cacheKey(shown...)
		if _, err := os.Stat(w.NumberedPath(scan)); err == nil && drawn[filepath.Base(w.NumberedPath(scan))] == stamps[scan] {
			return nil
		}
		return picture.Save(w.NumberedPath(scan), draw.Numbered(z, scan, w.opts.Collect.SkewLimit))
	})
	current := map[string]string{}
	for scan, stamp := range stamps {
		if err != nil {
			stamp = ""
		}
		current[filepath.Base(w.NumberedPath(scan))] = stamp
	}
	for name := range drawn {
		if _, kept := current[name]; !kept {
			_ = os.Remove(w.path(string(numbered), filepath.Base(name))) // of a scan that is gone, with numbers that would mislead
		}
	}
	w.remember(entry, current)
	return err
}

func (w *Workspace) savePieceStages(ctx context.Context) error {
	drawers := map[Stage]func(*piece.Piece) image.Image{
		BW:      func(p *piece.Piece) image.Image { return draw.Silhouette(p, savedSide) },
		Color:   func(p *piece.Piece) image.Image { return draw.Piece(p, 0, savedSide) },
		Corners: func(p *piece.Piece) image.Image { return draw.Sides(p, savedSide, false) },
		Edges:   func(p *piece.Piece) image.Image { return draw.Sides(p, savedSide, true) },
	}
	return parallel.Try(ctx, len(w.seen().Pieces), func(i int) error {
		for _, stage := range w.opts.Save {
			if drawer := drawers[stage]; drawer != nil {
				if err := picture.Save(w.path(string(stage), strconv.Itoa(w.seen().Number(i))+".png"), drawer(w.seen().Pieces[i])); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (w *Workspace) saveMatches(ctx context.Context, s *solve.Solution) error {
	if !w.saves(Matches) {
		return nil
	}
	for _, seam := range s.Seams {
		name := fmt.Sprintf("%d-%d.png", s.Number(seam.A.Piece), s.Number(seam.B.Piece))
		if err := cmp.Or(ctx.Err(), picture.Save(w.path(string(Matches), name), draw.Pair(s, seam.Join, savedSide))); err != nil {
			return err
		}
	}
	return nil
}

// SaveGuidePicture writes a picture for a guided session, such as "pair", and returns its path.
func (w *Workspace) SaveGuidePicture(name string, img image.Image) (string, error) {
	path := w.path(string(guideFolder), name+".jpg")
	return path, picture.Save(path, img)
}
