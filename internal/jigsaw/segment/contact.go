package segment

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// notch is a sharp inward turn of an outline. A die cuts none, so it is where two pieces meet.
type notch struct {
	index int
	turn  float64    // radians
	into  geom.Point // the direction in which it points
	swept float64    // signed area from the outline's start to here
}

func notches(outline geom.Polygon, size float64) []notch {
	const (
		reach     = 0.05 // sizes along the outline
		leastTurn = 1.1  // radians: more than the bend at the foot of a tab
	)
	span := max(int(reach*size/outline.Perimeter()*float64(len(outline))+0.5), 3)
	arms := func(i int) (in, out geom.Point) {
		return outline.At(i).Sub(outline.At(i - span)), outline.At(i + span).Sub(outline.At(i))
	}
	turns := make([]float64, len(outline))
	for i := range turns {
		in, out := arms(i)
		turns[i] = -in.AngleTo(out)
	}
	var found []notch
	swept := 0.0
	for i, turn := range turns {
		sharpest := turn > leastTurn
		for k := 1; k <= span && sharpest; k++ {
			sharpest = turn > turns[(i+k)%len(turns)] && turn >= turns[(i+len(turns)-k)%len(turns)]
		}
		if in, out := arms(i); sharpest {
			found = append(found, notch{i, turn, in.Unit().Sub(out.Unit()).Unit(), swept})
		}
		swept += outline[i].Cross(outline.At(i+1)) / 2
	}
	return found
}

// cutAtContact parts a blob between two notches that face each other, or returns nil.
// Unlike the narrowest neck, that leaves a tab with its own piece when the contact is the wider.
func cutAtContact(blob raster.Blob, size, longest float64) []raster.Blob {
	const (
		lengthCost  = 1.2 // radians of sharpness for each size of the cut
		leastFacing = 0.5 // cosine between a notch and the cut
		leastMerit  = 2   // radians
	)
	area := float64(blob.Area) / (size * size)
	outline := blob.Outline().Smooth(0.8)
	found := notches(outline, size)
	from, to, best := -1, -1, float64(leastMerit)
	for i, a := range found {
		for _, b := range found[i+1:] {
			cut := outline[b.index].Sub(outline[a.index])
			share := (b.swept - a.swept + outline[b.index].Cross(outline[a.index])/2) / (size * size)
			facing := min(a.into.Dot(cut.Unit()), -b.into.Dot(cut.Unit()))
			if cut.Len() > longest*size || math.Min(share, area-share) < leastPart || facing < leastFacing {
				continue
			}
			if merit := a.turn + b.turn - lengthCost*cut.Len()/size; merit > best {
				from, to, best = a.index, b.index, merit
			}
		}
	}
	if from < 0 {
		return nil
	}
	rest := append(append(geom.Polygon(nil), outline[to:]...), outline[:from+1]...)
	return []raster.Blob{raster.Fill(outline[from:to+1], blob.Box), raster.Fill(rest, blob.Box)}
}
