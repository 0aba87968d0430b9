package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/segment"
	"puzzler/internal/safefile"
)

// The journal names a piece by its place in a scan. So that an answer outlives that file, the scan's outlines are
// kept beside the journal, and recognised in whatever pictures there are later.

const (
	outlinesFolder = "answered"
	outlinesFormat = 1
)

// keptScan is the content of one file of that folder. docs/jigsaw.md describes the format.
type keptScan struct {
	Format int          `json:"format"`
	Width  float64      `json:"width"`
	Height float64      `json:"height"`
	Sheet  [][2]float64 `json:"sheet,omitempty"`
	Pieces []keptPiece  `json:"pieces"`
}

type keptPiece struct {
	Outline [][2]float64 `json:"outline"`
	Trust   []byte       `json:"trust"` // for each point, from 0 to 255
	Clipped bool         `json:"clipped,omitempty"`
	Clump   bool         `json:"clump,omitempty"`
	Picture []byte       `json:"picture"` // a JPEG
	ToScan  [9]float64   `json:"to_scan"`
}

func (w *Workspace) outlinesPath(source puzzle.Source) string {
	return w.path(outlinesFolder, filepath.Base(fmt.Sprintf("%s-%d.json", source.Hash, max(source.Page, 1))))
}

// record adds an entry about some pieces to the journal, and returns its ID.
func (w *Workspace) record(e entry) (int, error) {
	if err := w.keepOutlines(e); err != nil {
		return 0, fmt.Errorf("this answer was not saved: %w", err)
	}
	return w.journal.add(e)
}

// sourcesOf returns the scans whose pieces some entries speak of.
func sourcesOf(entries []entry) (sources []puzzle.Source) {
	for _, e := range entries {
		for _, m := range e.Sides {
			if !isCorrection(e) && !slices.Contains(sources, m.source()) {
				sources = append(sources, m.source())
			}
		}
	}
	return sources
}

// keepOutlines writes the outlines of the scans that some entries speak of, unless they are kept already.
func (w *Workspace) keepOutlines(entries ...entry) error {
	sources := sourcesOf(entries)
	lost := sync.OnceValue(func() []mark { return slices.Concat(w.stranded()...) })
	for _, scan := range inner.Of(w.found).Scans {
		if w.opts.ReadOnly || !slices.Contains(sources, contentOf(scan.Source)) {
			continue
		}
		path := w.outlinesPath(scan.Source)
		// A run whose flags find fewer pieces must not spoil what is kept.
		here := func(m mark) bool { return m.source() == contentOf(scan.Source) }
		if w.kept[path] == scan || safefile.Exists(path) && slices.ContainsFunc(lost(), here) {
			continue
		}
		if err := w.writeOutlines(path, scan); err != nil {
			return err
		}
		w.kept[path] = scan
	}
	return nil
}

// writeOutlines brings one file up to date. Encoding its pictures is slow, so the cache notes what the file was made from.
func (w *Workspace) writeOutlines(path string, scan *puzzle.Scan) error {
	const entry = "outlines"
	stamps := map[string]string{}
	w.recall(entry, &stamps)
	stamp := func() string {
		hash, _ := hashFile(path) // a file that cannot be read has no stamp in the cache
		return cacheKey(hash, w.scanOptions(scan.Source))
	}
	if stamps[filepath.Base(path)] == stamp() {
		return nil
	}
	data, err := json.Marshal(keep(scan))
	old, _ := os.ReadFile(path)
	if err == nil && !slices.Equal(old, data) {
		err = safefile.WriteBytes(path, data)
	}
	if err == nil {
		stamps[filepath.Base(path)] = stamp()
		w.remember(entry, stamps)
	}
	return err
}

// goneScans returns what is kept of the scans that the journal speaks of, and that are not among those present.
func (w *Workspace) goneScans(present []*puzzle.Scan) (gone []*puzzle.Scan) {
	for _, source := range sourcesOf(w.journal.entries) {
		if slices.ContainsFunc(present, func(s *puzzle.Scan) bool { return contentOf(s.Source) == source }) {
			continue
		}
		scan, err := readKept(w.outlinesPath(source))
		if err == nil {
			scan.Source, gone = source, append(gone, scan)
		} else if !errors.Is(err, fs.ErrNotExist) {
			w.opts.Warn(fmt.Sprintf("%s: %v", w.outlinesPath(source), err))
		}
	}
	return gone
}

func keep(scan *puzzle.Scan) keptScan {
	kept := keptScan{Format: outlinesFormat, Width: scan.Frame.Size.X, Height: scan.Frame.Size.Y, Sheet: fromPolygon(scan.Frame.Paper)}
	for _, p := range scan.Pieces {
		trust := make([]byte, len(p.Trust))
		for i, share := range p.Trust {
			trust[i] = byte(math.Round(255 * float64(share)))
		}
		kept.Pieces = append(kept.Pieces, keptPiece{fromPolygon(p.Outline), trust, p.Clipped, p.Clump, p.Sprite.JPEG(), p.Sprite.ToScan})
	}
	return kept
}

func readKept(path string) (*puzzle.Scan, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return parseKept(data)
}

func parseKept(data []byte) (*puzzle.Scan, error) {
	const leastPoints, leastArea = 32, 100 // of an outline; px
	damaged := errors.New("the file is damaged, so answers about its scan need that scan's own file")
	var kept keptScan
	err := json.Unmarshal(data, &kept)
	if kept.Format > outlinesFormat {
		return nil, fmt.Errorf("format %d is from a newer puzzler; update puzzler to use the answers about its scan", kept.Format)
	}
	if err != nil || kept.Width < 1 || kept.Height < 1 || len(kept.Sheet) != 0 && len(kept.Sheet) != 4 {
		return nil, damaged
	}
	scan := &puzzle.Scan{Frame: lens.Frame{Size: geom.Pt(kept.Width, kept.Height), Paper: toPolygon(kept.Sheet)}}
	for _, k := range kept.Pieces {
		cutout := segment.Cutout{Outline: toPolygon(k.Outline), Clipped: k.Clipped}
		if len(k.Outline) < leastPoints || len(k.Trust) != len(k.Outline) || cutout.Outline.Area() < leastArea {
			return nil, damaged
		}
		for _, level := range k.Trust {
			cutout.Trust = append(cutout.Trust, float32(level)/255)
		}
		p := piece.FromSprite(piece.SpriteFromJPEG(k.Picture, k.ToScan), cutout)
		p.Clump, scan.Pieces = k.Clump, append(scan.Pieces, p)
	}
	return scan, nil
}

func toPolygon(points [][2]float64) (polygon geom.Polygon) {
	for _, p := range points {
		polygon = append(polygon, toPoint(p))
	}
	return polygon
}

func fromPolygon(polygon geom.Polygon) [][2]float64 {
	points := make([][2]float64, len(polygon))
	for i, p := range polygon {
		points[i] = fromPoint(p)
	}
	return points
}
