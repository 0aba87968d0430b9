// Package locate says where photographed pieces go: on the box picture, by their print, or in a solved puzzle,
// by recognising them. Either way the answer is a place on one picture, for the front ends to show.
package locate

import (
	"context"
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
)

const (
	mostPlaces  = 3
	leastChance = 0.002 // of a runner-up that is worth naming
)

// A Map is what pieces are located in. It is safe for concurrent use.
type Map interface {
	// Locate finds the places of the pieces of one photo.
	Locate(ctx context.Context, photo *puzzle.Scan) (*Result, error)
	// Picture returns what the places are points of.
	Picture(ctx context.Context) (image.Image, error)

	describe(Place) string
	part(at geom.Point) string
	missing() (piece, advice string) // what to say of a piece that is not found, and of a photo with no other
}

// A Verdict says how well a piece's place is known.
type Verdict string

// The verdicts, from best to worst.
const (
	Sure     Verdict = "sure"
	Likely   Verdict = "likely"    // its first place is more likely right than not
	Unsure   Verdict = "unsure"    // it is like several places
	Plain    Verdict = "plain"     // its print has too little detail, so only its region is known
	NotFound Verdict = "not-found" // it is like no place
)

// A Place is where a piece may go, in the pixels of its map's picture.
type Place struct {
	At      geom.Point
	Outline geom.Polygon
	Angle   float64 // degrees clockwise that turn the piece as photographed into it
	Chance  float64

	// In a solution only.
	Piece   int  // the index of the piece that it is
	Flipped bool // it was scanned from its other face, so the angle is for the solution mirrored left to right
}

// An Answer is where one piece goes.
type Answer struct {
	*piece.Piece
	Verdict Verdict
	Places  []Place      // best first; a plain piece and one that is not found may have none
	Region  geom.Polygon // a part of the picture that holds its place and does not give it away; nil if none is known
}

// A Result is the answers for one photo, in reading order.
type Result struct {
	Answers []Answer
	in      Map
}

// Found reports whether any piece has a place or a region.
func (r *Result) Found() bool {
	return slices.ContainsFunc(r.Answers, func(a Answer) bool { return a.Verdict != NotFound })
}

func inReadingOrder(photo *puzzle.Scan) []*piece.Piece {
	return geom.ReadingOrder(photo.Pieces, func(p *piece.Piece) geom.Point { return p.Centre }, func(p *piece.Piece) float64 { return p.Size / 2 })
}

// newAnswer keeps the places worth naming. The picture's size is in px.
func newAnswer(p *piece.Piece, places []Place, sure bool, picture geom.Point) Answer {
	const (
		likely   = 0.5  // chance of the first place: more often right than not
		possible = 0.25 // chance of all places together, below which naming one would mislead
	)
	a, somewhere := Answer{Piece: p, Verdict: NotFound}, 0.0
	for n, place := range places {
		somewhere += place.Chance
		if n == 0 || n < mostPlaces && place.Chance >= leastChance {
			a.Places = append(a.Places, place)
		}
	}
	switch {
	case sure:
		a.Verdict = Sure
	case len(places) > 0 && places[0].Chance > likely:
		a.Verdict = Likely
	case somewhere > possible:
		a.Verdict = Unsure
	default:
		return a
	}
	a.Region = districtOf(places[0], picture)
	return a
}

// districtOf returns the square round a place on a fixed lattice, so that its middle is no clue.
func districtOf(place Place, picture geom.Point) geom.Polygon {
	const across, leastPieces = 5, 2.5
	size := math.Sqrt(math.Abs(place.Outline.Area()))
	side := max(math.Sqrt(picture.X*picture.Y)/across, leastPieces*size)
	span := func(at, length float64) (from, to float64) {
		step := length / max(math.Round(length/side), 2)
		from = math.Floor(at/step) * step
		return max(from-size/2, 0), min(from+step+size/2, length)
	}
	left, right := span(place.At.X, picture.X)
	top, bottom := span(place.At.Y, picture.Y)
	return geom.Polygon{{X: left, Y: top}, {X: right, Y: top}, {X: right, Y: bottom}, {X: left, Y: bottom}}
}

func pointOf(size image.Point) geom.Point { return geom.Pt(float64(size.X), float64(size.Y)) }
