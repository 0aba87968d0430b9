package cut_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log"
	"strings"

	"puzzler/cut"
)

func Example() {
	puzzle, err := cut.Generate(context.Background(), cut.Options{
		Pieces: 50, Size: cut.Size{Width: 200, Height: 150}, Irregularity: 0.5, Seed: 7,
	})
	if err != nil {
		log.Fatal(err)
	}
	files, err := puzzle.Files("puzzle.svg", cut.FileOptions{})
	if err != nil {
		log.Fatal(err)
	}
	var svg bytes.Buffer
	if err := files[0].Write(&svg); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(puzzle.Pieces), "pieces")
	fmt.Println(strings.Split(svg.String(), "\n")[1])
	// Output:
	// 50 pieces
	// <svg xmlns="http://www.w3.org/2000/svg" width="200mm" height="150mm" viewBox="0 0 200 150">
}

func ExampleGenerate_grid() {
	puzzle, err := cut.Generate(context.Background(), cut.Options{Style: cut.Grid, Columns: 4, Rows: 3})
	if err != nil {
		log.Fatal(err)
	}
	piece := puzzle.Pieces[5]
	fmt.Println("piece", piece.Number, "is in row", piece.Row, "and touches", piece.Neighbours)
	// Output: piece 6 is in row 1 and touches [2 5 7 10]
}

func ExampleLimitError() {
	_, err := cut.Generate(context.Background(), cut.Options{Pieces: 5000, Size: cut.Size{Width: 148, Height: 105}})
	if limit, ok := errors.AsType[*cut.LimitError](err); ok {
		fmt.Println("set", limit.Setting, "to", limit.Try)
	}
	// Output: set pieces to 80
}

func ExamplePuzzle_Files() {
	puzzle, err := cut.Generate(context.Background(), cut.Options{Style: cut.Grid, Columns: 12, Rows: 4})
	if err != nil {
		log.Fatal(err)
	}
	files, err := puzzle.Files("long.dxf", cut.FileOptions{Bed: cut.Size{Width: 170, Height: 120}, Numbers: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range files {
		fmt.Println(file.Name, "holds", file.Pieces)
	}
	// Output:
	// long-1.dxf holds 24
	// long-2.dxf holds 24
}

func ExampleReadOutline() {
	outline, err := cut.ReadOutline(strings.NewReader(`<svg><path d="M0 4L4 0L8 4V10H0Z"/></svg>`))
	if err != nil {
		log.Fatal(err)
	}
	house, err := cut.Generate(context.Background(), cut.Options{Pieces: 20, Size: cut.Size{Width: 150}, Outline: outline})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(house.Summary.Size)
	// Output: 120x150
}

func ExampleParseSize() {
	fmt.Println(cut.ParseSize("12,5 × 10 in"))
	// Output: 317.5x254 <nil>
}
