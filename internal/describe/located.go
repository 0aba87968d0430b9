package describe

import (
	"math"

	"puzzler/jigsaw"
)

// Location says where one photographed piece goes.
type Location struct {
	X       float64      `json:"x"`
	Y       float64      `json:"y"`
	Sure    bool         `json:"sure"`
	Verdict string       `json:"verdict"`
	Text    string       `json:"text"`
	Hint    string       `json:"hint"`
	Places  []Proposal   `json:"places"`
	Region  [][2]float64 `json:"region,omitempty"`
	Outline [][2]float64 `json:"outline,omitempty"`
}

// Proposal is a place where it may go. In a solution, X and Y are those of the known piece in its scan.
type Proposal struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Angle  float64 `json:"angle"`
	Chance float64 `json:"chance"`
	*Known
	Outline [][2]float64 `json:"outline,omitempty"`
}

// Known is a recognised piece, as solution.json lists it.
type Known struct {
	Number     int         `json:"number"`
	File       string      `json:"file"`
	Page       int         `json:"page,omitempty"`
	Group      *int        `json:"group"`
	Row        *int        `json:"row"`
	Col        *int        `json:"col"`
	At         *[2]float64 `json:"at"`
	Neighbours []int       `json:"neighbours"`
	Flipped    bool        `json:"flipped"`
}

// Locations describes where a photo's pieces go, with their outlines if asked. On a box, the solution is nil.
func Locations(located *jigsaw.Located, s *jigsaw.Solution, outlines bool) []Location {
	simple := func(outline []jigsaw.Point, wanted bool) [][2]float64 {
		const share = 0.005 // of its size, by which it may be off
		if !wanted || len(outline) == 0 {
			return nil
		}
		return simplified(outline, share*math.Sqrt(math.Abs(polygonOf(outline).Area())))
	}
	locations := []Location{}
	for _, p := range located.Pieces {
		places := []Proposal{}
		for _, place := range p.Places {
			out := Proposal{tenth(place.Center.X), tenth(place.Center.Y), place.Angle, thousandth(place.Chance), nil, simple(place.Outline, outlines)}
			if s != nil {
				seen, goes := PositionOf(s.Puzzle(), place.Piece), placeOf(s, place.Piece)
				out.X, out.Y = seen.X, seen.Y
				out.Known = &Known{seen.Number, seen.File, seen.Page, goes.Group, goes.Row, goes.Col, goes.At, goes.Neighbours, place.Flipped}
			}
			places = append(places, out)
		}
		locations = append(locations, Location{tenth(p.Center.X), tenth(p.Center.Y), p.Sure, p.Verdict, p.Text, p.Hint, places, simple(p.Region, true), simple(p.Outline, outlines)})
	}
	return locations
}
