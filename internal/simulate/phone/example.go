package phone

import (
	"context"
	"image"

	"puzzler/internal/simulate/scans"
)

// An Example is the puzzle of the demo and the app.
type Example struct{ puzzle *scans.Puzzle }

// NewExample cuts a puzzle of 96 pieces.
func NewExample(ctx context.Context) (Example, error) {
	puzzle, err := scans.New(ctx, scans.Options{Rows: 8, Cols: 12, PieceSize: 110, Seed: 4, Face: scans.Fronts})
	return Example{puzzle}, err
}

// Lid returns a photo of its lid.
func (e Example) Lid() image.Image {
	img, _ := Lid(e.puzzle, 2, 1000)
	return img
}

// Pieces returns a photo of six of its pieces.
func (e Example) Pieces() image.Image {
	img, _ := Pieces(e.puzzle, 3, 6, 130)
	return img
}
