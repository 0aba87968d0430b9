package jigsaw_test

import (
	"context"
	"fmt"
	"image"
	"log"

	"puzzler/internal/simulate/phone"
	"puzzler/internal/simulate/scans"
	"puzzler/jigsaw"
)

// boxAndPiece stands for a picture of the box, 480 by 360 pixels, and a photo of the piece in row 4, column 6.
func boxAndPiece() (box, photo image.Image) {
	simulated, err := scans.New(context.Background(), scans.Options{Rows: 6, Cols: 8, PieceSize: 60, Face: scans.Fronts})
	if err != nil {
		log.Fatal(err)
	}
	photo, _ = phone.One(simulated, 3, 5, 100)
	return simulated.Artwork(), photo
}

func ExampleLocator() {
	ctx := context.Background()
	picture, photo := boxAndPiece()
	box, err := jigsaw.NewBox(picture, jigsaw.BoxOptions{})
	if err != nil {
		log.Fatal(err)
	}
	located, err := box.Locate(ctx, photo)
	if err != nil {
		log.Fatal(err)
	}
	for _, piece := range located.Pieces {
		if piece.Sure {
			at := piece.Places[0].Center
			fmt.Printf("row %d, column %d\n", int(at.Y/60)+1, int(at.X/60)+1)
		}
	}
	// Output:
	// row 4, column 6
}
