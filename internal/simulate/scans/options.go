package scans

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"puzzler/cut"
)

// A Face is the side of the pieces that is pictured.
type Face string

// The same seed gives the same puzzle for both faces, one the mirror image of the other.
const (
	Backs  Face = "back"
	Fronts Face = "front"
)

// A Background is what the pieces lie on.
type Background string

// Shadows show on all of them, and most on White.
const (
	Black Background = "black"
	Grey  Background = "grey"
	White Background = "white"
	Paper Background = "paper" // rose, a colour that the picture lacks
)

// Options describe a puzzle and how it is pictured. The zero value is 48
// backs, nearly upright, scanned on black at 300 dpi.
type Options struct {
	Pieces     int // roughly; used unless Rows and Cols are set
	Rows, Cols int
	PieceSize  float64 // pixels to the square root of a piece's mean area
	Seed       uint64

	Style     cut.Style // of the cut; cut.Grid if unset
	Subdivide int       // rounds that make its lines wander
	Figures   int       // how many of the pieces are the generator's built-in figures

	Face       Face
	Background Background // the default for a Photo is Paper
	AnyAngle   bool       // pieces lie at any angle, not within a few degrees of a quarter turn
	Photo      bool       // phone photos of a sheet on a table, each from its own viewpoint

	Twins    bool    // one die cuts both the left and the right half
	Missing  float64 // share of the pieces that are lost
	Touching float64 // share of the pieces pushed against their neighbour on the page
	Clumps   float64 // share of the pieces that are joined in small clumps
	Finished float64 // share that are joined in one part, border first; all then lie on one page

	Noise *Noise // nil means DefaultNoise
}

// Noise is how far pieces and pictures are from perfect. Lengths are fractions of a piece's size.
type Noise struct {
	Gap    float64 // width of the cut: how far mating outlines stand apart
	Fuzz   float64 // standard deviation of an outline along its normal
	Flex   float64 // standard deviation of each piece's own stretch and shear
	Bruise float64 // mean length of each arm that a worn corner loses

	Dust  float64 // specks to a piece's area
	Hairs float64 // hairs to a piece's area
	Grain float64 // standard deviation of sensor noise, in levels

	Shadow      float64 // how far shadows reach, all to one side
	UnevenLight float64 // share of the light lost at the dimmest corner of a page
	Stretch     float64 // how much longer a scan is down the page than across, as a share
}

// DefaultNoise returns the flaws of die-cut card on an ordinary flatbed scanner.
func DefaultNoise() Noise {
	return Noise{
		Gap: 0.010, Fuzz: 0.0012, Flex: 0.001, Bruise: 0.025,
		Dust: 8, Hairs: 0.03, Grain: 2,
		Shadow: 0.035, UnevenLight: 0.08, Stretch: 0.004,
	}
}

const (
	defaultPieces    = 48
	defaultPieceSize = 264 // pixels: a 22 mm piece at 300 dpi
	boxAspect        = 4.0 / 3

	onePhoto, largestPage = 12e6, 100e6 // pixels

	maxPieces                  = 20_000
	minPieceSize, maxPieceSize = 20, 1000
)

// complete fills in the defaults and checks the result.
func (o Options) complete() (Options, error) {
	if o.Rows == 0 && o.Cols == 0 {
		if o.Pieces < 0 || o.Pieces > maxPieces {
			return o, fmt.Errorf("cannot simulate %d pieces; ask for 4 to %d", o.Pieces, maxPieces)
		}
		o.Rows, o.Cols = gridFor(cmp.Or(o.Pieces, defaultPieces), o.Twins)
	}
	if o.Finished > 0 {
		o.PieceSize = cmp.Or(o.PieceSize, min(defaultPieceSize, math.Sqrt(onePhoto/o.tableArea())))
	}
	o.PieceSize = cmp.Or(o.PieceSize, defaultPieceSize)
	o.Style = cmp.Or(o.Style, cut.Grid)
	o.Face = cmp.Or(o.Face, Backs)
	if o.Photo {
		o.Background = cmp.Or(o.Background, Paper)
	}
	o.Background = cmp.Or(o.Background, Black)
	o.Noise = new(*cmp.Or(o.Noise, new(DefaultNoise())))

	_, knownBackground := grounds[o.Background]
	switch {
	case o.Rows < 2 || o.Cols < 2 || o.Rows > maxPieces/o.Cols:
		return o, fmt.Errorf("cannot simulate %d columns by %d rows; ask for at least 2 of each and at most %d pieces", o.Cols, o.Rows, maxPieces)
	case o.Finished > 0 && o.tableArea()*o.PieceSize*o.PieceSize > largestPage:
		return o, fmt.Errorf("so many pieces of %.0f px do not fit in one picture; ask for fewer, or smaller ones", o.PieceSize)
	case o.Figures < 0 || o.Figures > len(cut.FigureNames()) || o.Figures > 0 && o.gridded():
		return o, fmt.Errorf("there can be up to %d figures, in any style but grid", len(cut.FigureNames()))
	case o.Twins && !o.gridded():
		return o, errors.New("only a grid's die can be used twice; leave out the style or the twins")
	case o.Twins && (o.Cols%2 != 0 || o.Cols < 6):
		return o, errors.New("a die used twice needs an even number of columns, 6 or more")
	case o.Face != Backs && o.Face != Fronts:
		return o, fmt.Errorf("unknown face %q; use back or front", o.Face)
	case !knownBackground:
		return o, fmt.Errorf("unknown background %q; use black, grey, white or paper", o.Background)
	}
	return o, o.checkRanges()
}

// tableArea is about the room, in pieces, that a finished part and the rest beside it take.
func (o Options) tableArea() float64 {
	const perLoosePiece = 3
	return float64(o.Rows*o.Cols) * (1 + perLoosePiece*(1-o.Finished))
}

func (o Options) checkRanges() error {
	n := o.Noise
	for _, r := range []struct {
		name             string
		value, low, high float64
	}{
		{"piece size", o.PieceSize, minPieceSize, maxPieceSize},
		{"missing share", o.Missing, 0, 0.99}, {"touching share", o.Touching, 0, 1},
		{"share in clumps", o.Clumps, 0, 1}, {"finished share", o.Finished, 0, 1},
		{"gap", n.Gap, -0.05, 0.05}, {"fuzz", n.Fuzz, 0, 0.02}, {"flex", n.Flex, 0, 0.05}, {"bruise", n.Bruise, 0, 0.15},
		{"dust", n.Dust, 0, 1000}, {"hairs", n.Hairs, 0, 10}, {"grain", n.Grain, 0, 50},
		{"shadow", n.Shadow, 0, 0.2}, {"uneven light", n.UnevenLight, 0, 0.9}, {"stretch", n.Stretch, -0.1, 0.1},
	} {
		if !(r.value >= r.low && r.value <= r.high) {
			return fmt.Errorf("the %s is %g; it must be from %g to %g", r.name, r.value, r.low, r.high)
		}
	}
	return nil
}

// gridFor returns a landscape grid of just so many pieces if there is one shaped like a box, or else of nearly so many.
func gridFor(pieces int, evenCols bool) (rows, cols int) {
	const boxlike = 0.45 // how far the aspect may stray from a box's, as a logarithm
	best := math.Inf(1)
	for c := 2; c <= max(pieces, 6); c++ {
		if evenCols && (c%2 != 0 || c < 6) {
			continue
		}
		r := max(2, (pieces+c/2)/c)
		cost := math.Abs(math.Log(float64(c) / float64(r) / boxAspect))
		if r*c != pieces {
			cost += boxlike + 10*math.Abs(float64(r*c)/float64(pieces)-1)
		}
		if cost < best {
			best, rows, cols = cost, r, c
		}
	}
	return rows, cols
}

// gridded reports a cut whose pieces have four corners, in rows and columns. Subdividing adds more.
func (o Options) gridded() bool { return o.Style == cut.Grid && o.Subdivide == 0 }
