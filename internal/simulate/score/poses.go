package score

import (
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/stats"
)

// WithPoses returns a grid's truth with the places and neighbours that its rows and columns imply, so that it is marked by poses.
func WithPoses(truth scans.Truth) scans.Truth {
	index := map[image.Point]int{}
	for i, p := range truth.Pieces {
		index[cell(p)] = i
	}
	truth.Pieces = slices.Clone(truth.Pieces)
	for i := range truth.Pieces {
		p := &truth.Pieces[i]
		p.At = &[2]float64{float64(p.Col), float64(p.Row)}
		for _, step := range steps {
			if other, ok := index[cell(*p).Add(step)]; ok {
				p.Neighbours = append(p.Neighbours, other)
			}
		}
	}
	return truth
}

func offset(from, to *[2]float64) geom.Point { return geom.Pt(to[0]-from[0], to[1]-from[1]) }

// turn returns the radians from the solution's frame to the truth's, judging by one piece.
func turn(p Piece, truth Known) float64 { return geom.Radians(truth.Angle - p.Angle) }

func turnedAlike(a, b Piece, trueA, trueB Known) bool {
	const tolerance = 20 // degrees
	return math.Abs(geom.WrapAngle(turn(a, trueA)-turn(b, trueB))) < geom.Radians(tolerance)
}

// stretch returns the solution's distance between two pieces over the true one, or 0 if their turns or direction are wrong.
func (k Key) stretch(a, b Piece) float64 {
	const tolerance = 35 // degrees
	trueA, knownA := k[a.Number]
	trueB, knownB := k[b.Number]
	if !knownA || !knownB || a.Group == nil || b.Group == nil || *a.Group != *b.Group {
		return 0
	}
	got, want := offset(a.At, b.At).Rotate(turn(a, trueA)), offset(trueA.At, trueB.At)
	if !turnedAlike(a, b, trueA, trueB) || math.Abs(got.AngleTo(want)) > geom.Radians(tolerance) {
		return 0
	}
	return got.Len() / want.Len()
}

// byPoses counts a true seam right when its pieces lie to each other as in the truth, and a claimed one wrong when they do not.
func (m Marks) byPoses(pieces []Piece, truth scans.Truth, key Key) Marks {
	byNumber, byIndex := map[int]Piece{}, map[int]Piece{}
	for _, p := range pieces {
		byNumber[p.Number] = p
		if known, ok := key[p.Number]; ok {
			byIndex[known.Index] = p
		}
	}
	var stretches []float64
	for i, p := range truth.Pieces {
		for _, other := range p.Neighbours {
			if other < i {
				continue
			}
			m.Seams++
			a, foundA := byIndex[i]
			if b, foundB := byIndex[other]; foundA && foundB && key.stretch(a, b) > 0 {
				stretches = append(stretches, key.stretch(a, b))
			}
		}
	}
	scale := stats.Median(stretches)
	near := func(stretch float64) bool { return stretch > 0.6*scale && stretch < 1.6*scale }
	m.Right = len(slices.DeleteFunc(stretches, func(s float64) bool { return !near(s) }))
	for _, a := range pieces {
		anyRight := false
		for _, number := range a.Neighbours {
			b := byNumber[number]
			good := near(key.stretch(a, b))
			anyRight = anyRight || good
			if !good && a.Number < b.Number {
				m.count(false, a.Sure && b.Sure)
			}
		}
		if a.Sure && !anyRight {
			m.WrongSure++
		}
	}
	return m
}
