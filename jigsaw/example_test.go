package jigsaw_test

import (
	"context"
	"fmt"
	"image"
	"log"

	"puzzler/internal/simulate/scans"
	"puzzler/jigsaw"
)

// loosePieces stands for any image.Image of loose pieces, such as one from image.Decode.
func loosePieces() image.Image {
	simulated, err := scans.New(context.Background(), scans.Options{Rows: 3, Cols: 4, PieceSize: 80})
	if err != nil {
		log.Fatal(err)
	}
	return simulated.Page(0)
}

func Example() {
	ctx := context.Background()
	page, err := jigsaw.Scan(ctx, loosePieces())
	if err != nil {
		log.Fatal(err)
	}
	solution, err := jigsaw.Solve(ctx, []*jigsaw.Page{page}, jigsaw.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(page.Len(), "pieces, solved:", solution.Solved())
	fmt.Println("groups:", len(solution.Grids()))
	// Output:
	// 12 pieces, solved: true
	// groups: 1
}

func ExampleGuide() {
	ctx := context.Background()
	page, err := jigsaw.Scan(ctx, loosePieces())
	if err != nil {
		log.Fatal(err)
	}
	solution, err := jigsaw.Solve(ctx, []*jigsaw.Page{page}, jigsaw.Options{})
	if err != nil {
		log.Fatal(err)
	}

	guide := solution.Guide()
	for joins := 0; ; joins++ {
		question, err := guide.Next(ctx)
		if err != nil {
			log.Fatal(err)
		}
		if question == nil {
			fmt.Println("done after", joins, "joins")
			break
		}
		// Here a person would try question.Right on the right of question.Left.
		if err := guide.Answer(*question, jigsaw.Yes); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// done after 11 joins
}

func ExampleCollect() {
	ctx := context.Background()
	page, err := jigsaw.ScanWith(ctx, loosePieces(), jigsaw.ScanOptions{MinSize: 40})
	if err != nil {
		log.Fatal(err)
	}
	puzzle, err := jigsaw.Collect(ctx, []*jigsaw.Page{page}, jigsaw.CollectOptions{Order: "tblr", Skip: 100})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(puzzle.Summary())
	fmt.Println("the first is", puzzle.Pieces[0].Number)

	solution, err := puzzle.Solve(ctx, jigsaw.Options{Cut: jigsaw.GridCut})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("solved:", solution.Solved())
	// Output:
	// Found 12 pieces in 1 scan: 4 corner, 6 border, 2 inner.
	// the first is 101
	// solved: true
}
