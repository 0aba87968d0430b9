package locate

import (
	"math"
	"slices"

	"puzzler/internal/geom"
)

const (
	edgePixels = 25 // the fewest across a frame's size, in the level that is read
	edgeProbes = 11 // places along a side at which it is sought
	edgeSteps  = 32 // distances from the centre tried at each
	// The nearest and farthest a side may be, as fractions of its usual distance.
	edgeNear, edgeFar = 0.74, 1.42
	edgePastThree     = 0.86 // the nearest an end may be beyond a third symbol
	// clearStep is the fall in brightness that counts as half an edge. The shadow of a card on white gives as much.
	clearStep = 0.04
)

// findEdges returns a card's corners, clockwise, and how many of its edges could be seen.
// An unseen edge mirrors the opposite one, or failing that lies where the symbols suggest.
func findEdges(photo *Photo, card Card) (corners geom.Polygon, seen int) {
	f := card.Frame
	view := photo.View(f.size() / edgePixels)
	side, end := f.Along.Mul(cardAlong), f.Across.Mul(cardAcross)
	outward := [4]geom.Point{end.Mul(-1), side, end, side.Mul(-1)}
	var lines [4]geom.Line
	var found [4]bool
	for i := range lines {
		nearest := edgeNear
		if card.Symbols == 3 && i%2 == 0 {
			nearest = edgePastThree
		}
		lines[i], found[i] = findEdge(photo, view, Frame{f.Centre, outward[(i+1)%4], outward[i]}, nearest)
	}
	for i := range lines {
		opposite := (i + 2) % 4
		if found[i] {
			seen++
		} else if found[opposite] {
			lines[i] = geom.Line{Origin: f.Centre.Mul(2).Sub(lines[opposite].Origin), Dir: lines[opposite].Dir}
		}
	}
	for i := range lines {
		corner, ok := lines[(i+3)%4].Meet(lines[i])
		if !ok || corner.Dist(f.Centre) > 2*(side.Len()+end.Len()) {
			return f.Box(cardAlong, cardAcross), 0
		}
		corners = append(corners, corner)
	}
	return corners, seen
}

// findEdge seeks the straight fall in brightness near the line from f.At(-1, 1) to f.At(1, 1), which it returns if there is none.
func findEdge(photo *Photo, view *View, f Frame, nearest float64) (geom.Line, bool) {
	const span = 0.65 // of the side, clear of its round corners
	distance := func(step float64) float64 { return nearest + (edgeFar-nearest)*step/(edgeSteps-1) }
	var falls [edgeProbes][edgeSteps]float64
	for i := range falls {
		var profile [edgeSteps + 2]float64
		u := span * (2*float64(i)/(edgeProbes-1) - 1)
		for k := range profile {
			profile[k] = float64(view.Luma(f.At(u, distance(float64(k-1))))) + noiseFloor
		}
		dimmest := profile[0]
		for k := range falls[i] {
			fall := 1 - profile[k+2]/profile[k]
			if photo.Shows(f.At(u, distance(float64(k)))) {
				fall = max(fall, -fall/3) // a table may be brighter than the card, but seldom is
				// Beyond a dark gap, the edge is another card's.
				dimmest = min(dimmest, profile[max(k-1, 0)])
				falls[i][k] = (fall/(fall+clearStep) + 0.2*fall) * min(1, 1.25*dimmest/profile[0])
			}
		}
	}
	const (
		mostLean, leastScore   = 12, 0.42 // steps from one end to the other; a mean fall
		offPlaceCost, leanCost = 0.7, 0.2 // score lost for each usual distance that a line is out, or leans
	)
	best, line := leastScore, geom.Line{Origin: f.At(0, 1), Dir: f.Along.Unit()}
	for lean := -mostLean; lean <= mostLean; lean++ {
		// A Hough transform: each sum is of the falls along one line.
		var sums [edgeSteps]float64
		lowest, end := max(-lean, 0), edgeSteps-max(lean, 0)
		for i := range falls {
			rise := int(math.Floor(float64(lean*i)/(edgeProbes-1) + 0.5))
			for k, fall := range falls[i][lowest+rise : end+rise] {
				sums[lowest+k] += fall
			}
		}
		for first := lowest; first < end; first++ {
			if sums[first] < best*edgeProbes {
				continue
			}
			from, to := distance(float64(first)), distance(float64(first+lean))
			if score := sums[first]/edgeProbes - offPlaceCost*math.Abs((from+to)/2-1) - leanCost*math.Abs(from-to); score > best {
				best, line = score, geom.Line{Origin: f.At(0, (from+to)/2), Dir: f.At(span, to).Sub(f.At(-span, from)).Unit()}
			}
		}
	}
	return line, best > leastScore
}

// allowForSmallSymbols seeks the edges further out, where online games put them, if that finds more of them on most cards.
func (s *search) allowForSmallSymbols() {
	const further = 1.6
	if 2*s.cards.withEdges(2) > len(s.cards) {
		return
	}
	wider := slices.Clone(s.cards)
	for i, card := range wider {
		wider[i].Corners, wider[i].Edges = findEdges(s.photo, Card{Frame: card.Frame.scaled(further)})
		if slices.ContainsFunc(s.cards, func(c Card) bool { return c.Frame != card.Frame && wider[i].Corners.Contains(c.Frame.Centre) }) {
			return
		}
	}
	if 2*wider.withEdges(4) > len(wider) {
		s.cards = wider
	}
}
