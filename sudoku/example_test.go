package sudoku_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"puzzler/internal/simulate/pages"
	"puzzler/sudoku"
)

const puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"

func ExampleSolve() {
	grid, err := sudoku.Parse(puzzle)
	if err != nil {
		log.Fatal(err)
	}
	result := sudoku.Solve(grid)
	fmt.Println(result.Status)
	fmt.Println(result.Solution)
	// Output:
	// solved
	// 534678912672195348198342567859761423426853791713924856961537284287419635345286179
}

func ExampleSolve_conflict() {
	result := sudoku.Solve(sudoku.Grid{0: 5, 8: 5})
	fmt.Println(result.Status)
	for _, cell := range result.Conflicts {
		fmt.Println(sudoku.CellName(cell))
	}
	// Output:
	// unsolvable
	// r1c1
	// r1c9
}

func ExampleParseAll() {
	list := "# Two puzzles, the second cut short\n" + puzzle + "\n" + puzzle[:80]
	for grid, err := range sudoku.ParseAll(strings.NewReader(list)) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(sudoku.Solve(grid).Status)
	}
	// Output:
	// solved
	// line 3: 80 cells, where a puzzle has 81 and a row has 9
}

func ExampleResult_Hint() {
	grid, _ := sudoku.Parse(puzzle)
	if hint, ok := sudoku.Solve(grid).Hint(); ok {
		fmt.Printf("%s is %d: %s\n", sudoku.CellName(hint.Cell), hint.Digit, hint.Reason)
	}
	// Output: r1c6 is 8: it is the only place for 8 in its box
}

func ExampleRead() {
	photo := pages.Example() // any image.Image
	readings, err := sudoku.Read(context.Background(), photo, sudoku.Options{})
	if err != nil {
		log.Fatal(err)
	}
	solved := sudoku.Draw(photo, readings, sudoku.DrawOptions{MaxSide: 550})
	fmt.Println(readings[0].Status, readings[0].Doubtful, solved.Bounds().Size())
	// Output: solved [] (550,450)
}

func ExampleReading_Correct() {
	readings, err := sudoku.Read(context.Background(), pages.Example(), sudoku.Options{})
	if err != nil {
		log.Fatal(err)
	}
	reading := readings[0].Correct(0, 9) // the player wrote 4, and rightly
	fmt.Println(reading.Status, reading.Mistakes, reading.Solution[0])
	// Output: unsolvable [0] 4
}

func ExampleTracker() {
	var tracker sudoku.Tracker
	frame := pages.Example() // each would come from a camera
	for count := 1; ; count++ {
		sighting, err := tracker.Add(context.Background(), frame)
		if err != nil {
			log.Fatal(err)
		}
		if sighting.Steady {
			fmt.Println(sighting.Reading.Status, "after", count, "frames")
			return
		}
	}
	// Output: solved after 3 frames
}

func ExampleResult_NextSteps() {
	grid, err := sudoku.Parse("2.8.7....14...92.....12......18469729827.16..7649.2...8..3...25.1329.8...2......9")
	if err != nil {
		log.Fatal(err)
	}
	steps := sudoku.Solve(grid).NextSteps()
	fmt.Println(len(steps), steps[0].Technique, steps[0].Remove)
	// Output: 2 x-chain [{59 7}]
}

func ExamplePuzzle_Solve() {
	small := sudoku.Puzzle{Rules: sudoku.Rules{Size: 4, Diagonals: true}, Grid: sudoku.Grid{1, 2, 3, 0, 0, 4}}
	result := small.Solve()
	fmt.Println(result.Status, result.Rules.Format(result.Solution))
	// Output: solved 1234341243212143
}
