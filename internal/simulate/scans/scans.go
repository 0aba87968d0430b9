// Package scans simulates scans and photos of a jigsaw's loose pieces, with the true answer.
//
// A die cuts a picture into pieces, each piece is worn a little, the pieces are
// shuffled onto sheets, and each sheet is pictured on demand. Lengths are
// fractions of a piece's size until a page's view turns them into pixels.
package scans

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"sync"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
	"puzzler/internal/stats"
)

// A Puzzle is a simulated jigsaw laid out on pages. It is safe for concurrent use.
type Puzzle struct {
	options Options
	die     *die
	pages   []page
	truth   Truth
	artwork func() *image.RGBA
}

// Truth is the answer, in the form of a data set's truth.json.
type Truth struct {
	Simulated bool    `json:"simulated"`
	Rows      int     `json:"rows"`
	Cols      int     `json:"cols"`
	Face      Face    `json:"face"`
	PieceSize float64 `json:"piece_size"` // square root of the median area, in pixels
	Pieces    []Piece `json:"pieces"`
}

// A Piece says where a piece is pictured and where it belongs, seen from the pictured face.
type Piece struct {
	File  string  `json:"file"`
	X     float64 `json:"x"` // of the centroid
	Y     float64 `json:"y"`
	Row   int     `json:"row"`
	Col   int     `json:"col"`
	Angle float64 `json:"angle"` // degrees clockwise that turn the piece as pictured into its place
	Turns *int    `json:"turns"` // Angle in quarter turns; nil near a diagonal
	// Twin says that the piece half the puzzle's width away has just the same shape.
	Twin bool `json:"twin,omitempty"`

	// Where the cut is not a grid of loose pieces, these say where it belongs, in place of Row and Col.
	At         *[2]float64 `json:"at,omitempty"`        // its centroid in the assembly
	Neighbours []int       `json:"neighbours,omitzero"` // indices of the pieces that it touches
	Joined     int         `json:"joined,omitempty"`    // pieces in a clump, which counts as one
}

// Each use of chance has its own stream, so that one option does not reshuffle the rest.
const (
	streamWear = iota
	streamDeal
	streamView
	streamPage
	streamArtwork
	streamTexture
	streamJoin
)

func random(seed uint64, stream, index int) paint.Dice {
	const goldenRatio = 0x9e3779b97f4a7c15 // spreads neighbouring indices apart
	return paint.NewDice(seed, (uint64(stream)<<32|uint64(index))*goldenRatio)
}

// New cuts a puzzle and lays it out. No page is drawn until it is asked for.
func New(ctx context.Context, options Options) (*Puzzle, error) {
	options, err := options.complete()
	if err != nil {
		return nil, err
	}
	die, err := newDie(ctx, options)
	if err != nil {
		return nil, err
	}
	p := &Puzzle{options: options, die: die}
	p.artwork = sync.OnceValue(func() *image.RGBA { return paintArtwork(options) })
	p.pages = p.deal()
	p.truth = p.answer()
	return p, ctx.Err()
}

// Count returns the number of pages.
func (p *Puzzle) Count() int { return len(p.pages) }

// Name returns the file name of page i, counted from 0.
func (p *Puzzle) Name(i int) string {
	if p.options.Photo {
		return fmt.Sprintf("photo-%03d.jpg", i+1)
	}
	return fmt.Sprintf("scan-%03d.jpg", i+1)
}

// Truth returns the answer, with the pieces in the order they were laid on the pages.
func (p *Puzzle) Truth() Truth { return p.truth }

// Outlines returns the true outlines on page i, clockwise, in pixels, in the order of Truth.
func (p *Puzzle) Outlines(i int) []geom.Polygon {
	var outlines []geom.Polygon
	for _, loops := range p.Loops(i) {
		outlines = append(outlines, loops[0])
	}
	return outlines
}

// Loops is Outlines with, after the outline of each clump, those of its holes.
func (p *Puzzle) Loops(i int) (all [][]geom.Polygon) {
	for _, piece := range p.pages[i].pieces {
		loops := p.loops(piece.lot)
		for n, loop := range loops {
			loops[n] = loop.Map(p.pages[i].view.face(piece.pose).Apply)
		}
		all = append(all, loops)
	}
	return all
}

func (p *Puzzle) answer() Truth {
	o := p.options
	truth := Truth{Simulated: true, Rows: o.Rows, Cols: o.Cols, Face: o.Face}
	tenths := func(v float64) float64 { return math.Round(10*v) / 10 }
	var sizes []float64
	var lots []lot
	owner := map[cell]int{}
	for i, page := range p.pages {
		for _, piece := range page.pieces {
			var inPlace, pictured []geom.Polygon
			for _, c := range piece.lot {
				outline, _ := p.die.outline(c)
				seen := outline.Map(page.view.face(piece.pose).Apply)
				inPlace, pictured, sizes = append(inPlace, outline), append(pictured, seen), append(sizes, math.Sqrt(seen.Area()))
				owner[c] = len(lots)
			}
			at, home, first := geom.Centroid(pictured), geom.Centroid(inPlace), piece.lot[0]
			angle := math.Mod(tenths(geom.Degrees(geom.FitRigid(slices.Concat(pictured...), slices.Concat(inPlace...)).Angle())+360), 360)
			answer := Piece{
				File: p.Name(i), X: tenths(at.X), Y: tenths(at.Y), Row: first.row, Col: first.col,
				Angle: tenths(angle), Turns: quarterTurns(angle), Twin: p.die.hasTwin(first),
			}
			if !o.gridded() || o.Clumps+o.Finished > 0 {
				answer.At, answer.Neighbours = &[2]float64{tenths(home.X * o.PieceSize), tenths(home.Y * o.PieceSize)}, []int{}
			}
			if len(piece.lot) > 1 {
				answer.Joined = len(piece.lot)
			}
			truth.Pieces, lots = append(truth.Pieces, answer), append(lots, piece.lot)
		}
	}
	for i, l := range lots {
		answer := &truth.Pieces[i]
		for _, c := range l {
			for _, beside := range p.die.neighbours(c) {
				if other, there := owner[beside]; there && other != i && answer.At != nil && !slices.Contains(answer.Neighbours, other) {
					answer.Neighbours = append(answer.Neighbours, other)
				}
			}
		}
		slices.Sort(answer.Neighbours)
	}
	truth.PieceSize = math.Round(stats.Median(sizes))
	return truth
}

func quarterTurns(degrees float64) *int {
	const nearDiagonal = 10 // degrees
	if math.Abs(math.Mod(degrees, 90)-45) < nearDiagonal {
		return nil
	}
	return new(int(math.Round(degrees/90)) % 4)
}
