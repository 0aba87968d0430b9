package design

import (
	"fmt"
	"math"

	"puzzler/cut"
)

// Totals returns how many mm the files cut, and on how many sheets of material.
func Totals(files []cut.File) (cutLength float64, sheets int) {
	for _, file := range files {
		if file.CutLength > 0 {
			cutLength, sheets = cutLength+file.CutLength, sheets+1
		}
	}
	return math.Round(100*cutLength) / 100, sheets
}

// Holds says in a few words what is in a file.
func Holds(file cut.File) string {
	switch {
	case file.Pieces == 1:
		return "1 piece"
	case file.Pieces > 1:
		return fmt.Sprintf("%d pieces", file.Pieces)
	case file.Pages > 1:
		return fmt.Sprintf("the print, on %d pages", file.Pages)
	}
	return "the " + string(file.Kind)
}
