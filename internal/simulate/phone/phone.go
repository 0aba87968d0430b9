// Package phone simulates what someone who wants a hint photographs: the lid of the box, and a few loose pieces.
package phone

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/paint"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/tabletop"
)

const (
	streamLid = iota + 100 // clear of the table's own
	streamPieces
)

func sizeOf(puzzle *scans.Puzzle) geom.Point {
	return geom.Pt(float64(puzzle.Truth().Cols), float64(puzzle.Truth().Rows))
}

// Lid returns a slanted photo, so many pixels wide, of a lid on a table. The lid crops the puzzle's picture a little,
// and has a logo on it and some glare. The map takes a point of the puzzle, one unit to a cell, to the photo.
func Lid(puzzle *scans.Puzzle, seed uint64, width int) (image.Image, geom.Homography) {
	const crop, border, fills = 0.01, 0.05, 0.74 // shares of the picture's width, and of the photo's
	d, size := paint.NewDice(seed, streamLid), sizeOf(puzzle)
	inset := func(share float64) paint.Field {
		return func(at geom.Point, pixel float64) float64 {
			return paint.Covered(share*size.X-min(at.X, at.Y, size.X-at.X, size.Y-at.Y), pixel)
		}
	}
	disc := func(centre geom.Point, radius, soft float64) paint.Field {
		return func(at geom.Point, pixel float64) float64 {
			return paint.Covered(at.Dist(centre)-radius*size.X, pixel+soft*size.X)
		}
	}
	logo := disc(geom.Pt(0.04*size.X, 0.04*size.X), 0.06, 0)
	scene := d.Wood(paint.RGB{R: 0.55, G: 0.4, B: 0.27}).
		Under(paint.Flat(d.Colour()), inset(-border)).
		Under(paint.Picture(puzzle.Artwork(), size), inset(crop)).
		Under(paint.Flat(paint.RGB{R: 0.1, G: 0.2, B: 0.55}).Under(paint.Flat(paint.Grey(1)), d.Text(0.03*size.X)), logo).
		Under(paint.Flat(paint.Grey(1)), disc(geom.Pt(d.Float64()*size.X, d.Float64()*size.Y), 0.1, 0.2).Faded(0.35))

	frame, scale := geom.Pt(float64(width), math.Round(float64(width)*(size.Y/size.X+0.08))), fills*float64(width)/size.X
	lean := d.Direction().Mul(d.Between(0.1, 0.25) / size.X)
	toPhoto := geom.Scaling(1, size.Mul(-0.5)).Then(geom.Homography{1, 0, 0, 0, d.Between(0.88, 1), 0, lean.X, lean.Y, 1}).
		Then(geom.NewRigid(d.Within(0.12), geom.Point{}).Homography()).Then(geom.Scaling(scale, frame.Mul(0.5)))
	light := paint.RGB{R: 1, G: d.Between(0.9, 1), B: d.Between(0.78, 1)}.Scale(d.Between(0.8, 1))
	colours, toLid := raster.New[paint.RGB](int(frame.X), int(frame.Y)), toPhoto.Inverse()
	for i := range colours.Pix {
		colours.Pix[i] = scene(toLid.Apply(geom.Pt(float64(i%colours.W), float64(i/colours.W))), 1/scale).Times(light)
	}
	return paint.Camera{Blur: geom.Pt(0.5, 0.5), ColourBlur: 1, Sharpen: 0.3, Grain: 0.008}.Shoot(d, colours), toPhoto
}

// A Piece is one that a photo shows.
type Piece struct {
	Centre   geom.Point // px
	Row, Col int
	Goes     geom.Point // its centre in the puzzle, one unit to a cell
	Angle    float64    // radians that turn it as pictured into its place
}

// Pieces returns a slightly slanted photo of so many of a puzzle's pieces, picked at random, each about size px across.
// They lie face up, so the puzzle must be one of fronts.
func Pieces(puzzle *scans.Puzzle, seed uint64, count int, size float64) (image.Image, []Piece) {
	d, all := paint.NewDice(seed, streamPieces), puzzle.Truth().Pieces
	var picked []scans.Piece
	for _, i := range d.Perm(len(all))[:min(count, len(all))] {
		picked = append(picked, all[i])
	}
	return photograph(puzzle, d, seed, picked, size)
}

// One is Pieces for the piece of a row and column alone.
func One(puzzle *scans.Puzzle, row, col int, size float64) (image.Image, Piece) {
	seed := uint64(row*puzzle.Truth().Cols + col)
	photo, pieces := photograph(puzzle, paint.NewDice(seed, streamPieces), seed, []scans.Piece{{Row: row, Col: col}}, size)
	return photo, pieces[0]
}

func photograph(puzzle *scans.Puzzle, d paint.Dice, seed uint64, picked []scans.Piece, size float64) (image.Image, []Piece) {
	const room = 6.5 // pieces' areas of table to each
	die, count := &tabletop.Die{Size: sizeOf(puzzle)}, len(picked)
	for _, p := range picked {
		die.Pieces = append(die.Pieces, tabletop.DiePiece{Outline: puzzle.Outline(p.Row, p.Col), Row: p.Row, Col: p.Col})
	}
	side := size * math.Sqrt(room*float64(count+1))
	photo := tabletop.Render(tabletop.Options{
		Seed: seed, Width: int(side * 1.15), Height: int(side / 1.15), PieceSize: size, Loose: count, Die: die,
		Print: []paint.Paint{paint.Picture(puzzle.Artwork(), die.Size)}, Surface: d.Sheet(paint.RGB{R: 0.45, G: 0.1, B: 0.16}),
		Tilt: d.Between(0.05, 0.35), Camera: paint.Camera{Blur: geom.Pt(0.6, 0.6), ColourBlur: 1, Sharpen: 0.4, Grain: 0.008},
	})
	var pieces []Piece
	for _, p := range photo.Loose {
		cut := die.Pieces[p.Index]
		pieces = append(pieces, Piece{p.Outline.Centroid(), cut.Row, cut.Col, cut.Outline.Centroid(), geom.FitRigid(p.Outline, cut.Outline).Angle()})
	}
	return photo.Image, pieces
}
