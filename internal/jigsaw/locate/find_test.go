package locate

import (
	"context"
	"image"

	"puzzler/internal/jigsaw/puzzle"
)

// Find returns the pieces of a photo.
func Find(ctx context.Context, photo image.Image) (*puzzle.Scan, error) {
	scan, _, err := puzzle.Extract(ctx, photo, puzzle.ScanOptions{})
	return scan, err
}
