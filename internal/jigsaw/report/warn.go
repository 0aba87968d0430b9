package report

import (
	"fmt"

	"puzzler/internal/geom"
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

// NoPieces says what to try with a picture in which none was found.
const NoPieces = "no pieces found; if there are some, move closer, and lay them on a plain surface of another colour"

// MayBeTheBox follows NoPieces on the command line, if other pictures have some.
const MayBeTheBox = ". A picture of the box goes after --picture"

// Warning puts one warning in words.
func Warning(z *puzzle.Puzzle, w puzzle.Warning) string {
	switch w.Kind {
	case puzzle.RepeatedScan:
		if w.Scan < 0 {
			return scanNames(z, w) + " show the same pieces as others; each is counted once"
		}
		return fmt.Sprintf("%s shows the same pieces as %s; each is counted once", scanNames(z, w), z.Scans[w.Origin].Source)
	case puzzle.RepeatedPieces:
		if w.Scan < 0 {
			return fmt.Sprintf("%s show %s again; the better outline is used", scanNames(z, w), Name(z, w.Pieces...))
		}
		return fmt.Sprintf("%s shows %s again; the better outline is used", scanNames(z, w), Name(z, w.Pieces...))
	case puzzle.OtherFace:
		return fmt.Sprintf("the wrong way up: %s; each is placed as if turned over from left to right", Name(z, w.Pieces...))
	case puzzle.NotFourSided:
		return "not four-sided, unlike the rest: " + Name(z, w.Pieces...)
	case puzzle.PoorCorners:
		return fmt.Sprintf("corners far from a rectangle: %s; if one stays unplaced, check it with --adjust-corners", Name(z, w.Pieces...))
	case puzzle.LowResolution:
		size, needed := z.Resolution()
		return fmt.Sprintf("pieces are only %.0f px across, which is little for %d of them; for sure answers, move closer or scan finer, for %.0f px or more", size, len(z.Pieces), needed)
	default:
		return scanNames(z, w) + ": " + advice(z, w)
	}
}

// advice says what is wrong with the pictures that a warning is about, and what to try.
func advice(z *puzzle.Puzzle, w puzzle.Warning) string {
	const again = "add a new picture of them"
	switch w.Kind {
	case puzzle.NoPieces:
		if len(z.Pieces) > 0 {
			return NoPieces + MayBeTheBox
		}
		return NoPieces
	case puzzle.NotParted:
		return fmt.Sprintf("pieces lie on one another%s, and cannot be told apart; spread them out and %s", places(w.At), again)
	case puzzle.Clipped:
		return fmt.Sprintf("the edge of the scan cuts %s; scan again further in, and add the new scan", Name(z, w.Pieces...))
	case puzzle.Overlapping:
		return fmt.Sprintf("other pieces touch or overlap %s; move them apart and %s", Name(z, w.Pieces...), again)
	case puzzle.Glare:
		return fmt.Sprintf("glare hides part of the outline of %s; shade the lamp or stand elsewhere, and %s", Name(z, w.Pieces...), again)
	case puzzle.RoughGround:
		return fmt.Sprintf("the surface's pattern hides part of the outline of %s; lay them on a plain one and %s", Name(z, w.Pieces...), again)
	case puzzle.Faint:
		const midGrey = 128 // levels
		backdrop := "black cloth or paper"
		if z.Scans[z.Pieces[w.Pieces[0]].Scan].Ground() < midGrey {
			backdrop = "bright coloured paper"
		}
		return fmt.Sprintf("the background hides part of the outline of %s; lay them on %s and %s", Name(z, w.Pieces...), backdrop, again)
	case puzzle.OtherScale:
		return "the pieces are of quite another size than in the other scans; unless the picture was taken from nearer or further away, check their outlines"
	default:
		return string(w.Kind)
	}
}

// scanNames names the scans that a warning is about. A long list is cut short.
func scanNames(z *puzzle.Puzzle, w puzzle.Warning) string {
	if w.Scan >= 0 {
		return z.Scans[w.Scan].Source.String()
	}
	return fmt.Sprintf("%s, %s and %d more scans", z.Scans[w.Scans[0]].Source, z.Scans[w.Scans[1]].Source, len(w.Scans)-2)
}

func places(points []geom.Point) string {
	switch len(points) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf(" at %.0f, %.0f", points[0].X, points[0].Y)
	default:
		return fmt.Sprintf(" at %.0f, %.0f and in %s", points[0].X, points[0].Y, Count(len(points)-1, "more place"))
	}
}
