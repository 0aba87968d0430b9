package tabletop

import (
	"context"
	"math"

	"puzzler/cut"
	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
	"puzzler/internal/simulate/scans"
)

// HalfDone returns options for a phone photo of a wooden table with a picture puzzle on it, of which a share is joined.
func HalfDone(ctx context.Context, seed uint64, rows, cols int, joined float64) (Options, error) {
	const (
		pieceSize = 120 // px
		room      = 5.5 // of the photo for each piece, in pieces' areas
	)
	die, err := GeneratedDie(ctx, cut.Options{Style: cut.Grid, Columns: cols, Rows: rows, Irregularity: 0.5, Seed: seed})
	if err != nil {
		return Options{}, err
	}
	printed, err := scans.New(ctx, scans.Options{Rows: rows, Cols: cols, PieceSize: pieceSize, Seed: seed, Face: scans.Fronts})
	if err != nil {
		return Options{}, err
	}
	d, quarter := paint.NewDice(seed, streamOptions), int(pieceSize*math.Sqrt(room*float64(rows*cols)/12))
	return Options{
		Seed: seed, Width: 4 * quarter, Height: 3 * quarter, PieceSize: pieceSize,
		Die: die, Print: []paint.Paint{paint.Picture(printed.Artwork(), die.Size)}, Surface: d.Wood(paint.RGB{R: 0.3, G: 0.18, B: 0.1}),
		Joined: []int{int(joined * float64(rows*cols))}, Loose: rows * cols, Touching: 0.15,
		Edge: true, Clutter: 5, Dirt: 40, Tilt: 0.25, Glare: 0.25,
		Camera: paint.Camera{Blur: geom.Pt(0.6, 0.6), ColourBlur: 1, Sharpen: 0.4, Grain: 0.006},
	}, nil
}

// Truth returns where the loose pieces lie and belong, for a photo that has these options and is saved under a name.
func (p Photo) Truth(o Options, name string) scans.Truth {
	last := o.Die.Pieces[len(o.Die.Pieces)-1]
	truth := scans.Truth{Simulated: true, Rows: last.Row + 1, Cols: last.Col + 1, Face: scans.Fronts, PieceSize: o.PieceSize}
	for _, loose := range p.Loose {
		at, home := loose.Outline.Centroid(), o.Die.Pieces[loose.Index]
		truth.Pieces = append(truth.Pieces, scans.Piece{
			File: name, X: math.Round(at.X), Y: math.Round(at.Y), Row: home.Row, Col: home.Col, Angle: math.Round(180 - geom.Degrees(geom.WrapAngle(loose.Angle+math.Pi))),
		})
	}
	return truth
}
