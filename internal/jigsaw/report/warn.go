package report

import (
	"fmt"

	"puzzler/internal/jigsaw/puzzle"
)

// Warnings says what is wrong with the scans, and what to try.
func Warnings(z *puzzle.Puzzle, skewLimit float64) []string {
	texts := []string{}
	for _, w := range z.Warnings(skewLimit) {
		texts = append(texts, Warning(z, w))
	}
	return texts
}

// Warning puts one warning in words.
func Warning(z *puzzle.Puzzle, w puzzle.Warning) string {
	scan := &puzzle.Scan{}
	if w.Scan >= 0 {
		scan = z.Scans[w.Scan]
	}
	switch w.Kind {
	case puzzle.RepeatedScan:
		return fmt.Sprintf("%s shows the same pieces as %s; each is counted once", scan.Source, z.Scans[w.Origin].Source)
	case puzzle.RepeatedPieces:
		return fmt.Sprintf("%s shows %s again; the better outline is used", scan.Source, Name(z, w.Pieces...))
	case puzzle.NoPieces:
		return fmt.Sprintf("%s: no pieces found; it may be blank, or its pieces too small or too like the background", scan.Source)
	case puzzle.NotParted:
		return fmt.Sprintf("%s: what lies at %.0f, %.0f is too large for one piece; if pieces touch there, move them apart and scan again", scan.Source, w.At.X, w.At.Y)
	case puzzle.Clipped:
		return fmt.Sprintf("%s: the edge of the scan cuts %s; scan again further in, and add the new scan", scan.Source, Name(z, w.Pieces...))
	case puzzle.Faint:
		backdrop := "black cloth or paper"
		if scan.Dark {
			backdrop = "bright coloured paper"
		}
		return fmt.Sprintf("%s: the background hides part of the outline of %s; scan again on %s, and add the new scan", scan.Source, Name(z, w.Pieces...), backdrop)
	case puzzle.NotFourSided:
		return "not four-sided, unlike the rest: " + Name(z, w.Pieces...)
	case puzzle.PoorCorners:
		return fmt.Sprintf("corners far from a rectangle: %s; if one stays unplaced, check it with --adjust-corners", Name(z, w.Pieces...))
	case puzzle.LowResolution:
		size, needed := z.Resolution()
		return fmt.Sprintf("pieces are only %.0f px across, which is little for %d of them; for sure answers, scan at %.0f px or more", size, len(z.Pieces), needed)
	}
	return string(w.Kind)
}
