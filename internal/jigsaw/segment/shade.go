package segment

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

const (
	darkBackground = 70 // levels, below which shadows do not show
	shadeLightStep = 8  // levels to a bin
	shadeTintStep  = 5
	shadeLights    = 32 // bins, from the background's brightness down
	shadeTints     = 48 // bins, either side of its hue
)

// shades says for each colour darker than the background how surely it is a shadow or a side wall,
// from 0 to 1. Those are the colours that occur round the pieces but not deep inside any.
type shades [shadeLights * shadeTints * shadeTints]float32

// shadeBin returns the bin of a difference from the background, or -1 if it is no darker.
func shadeBin(change tone) int {
	if change[0] >= 0 {
		return -1
	}
	tint := func(v float32) int { return stats.Clamp(int(v/shadeTintStep+shadeTints/2), 1, shadeTints-2) }
	return (min(int(-change[0]/shadeLightStep), shadeLights-1)*shadeTints+tint(change[1]))*shadeTints + tint(change[2])
}

// dimmed reports a change from the background that less light would explain.
func dimmed(change, axis tone) bool {
	const grain = 1.5 // levels of tint that noise gives
	light := change.dot(axis)
	most := grain - shadowTint*light
	return light < 0 && change.dot(change)-light*light < most*most
}

func (s *shades) of(change, axis tone) float32 {
	const wall = 20 // levels: a side wall has any hue, but differs by more than pale print does
	if s == nil || change[0] >= 0 || change.dot(change) <= wall*wall && !dimmed(change, axis) {
		return 0
	}
	return s[shadeBin(change)]
}

// learnShades returns nil for a background too dark to show shadows.
func (v *view) learnShades(pieces []raster.Blob) *shades {
	const (
		deep       = 0.11 // sizes: past any shadow
		printShare = 0.25 // of a colour's pixels lie that deep, at least, if it is print
		fewPixels  = 6    // that prove nothing
	)
	if v.seed[0] < darkBackground {
		return nil
	}
	inside, all := new(shades), new(shades)
	for _, blob := range pieces {
		p, behind := patchOf(blob, 1), v.background.at(blob.Centroid())
		depth := raster.Distance(p.mask)
		for _, run := range blob.Runs {
			for x, y := int(run.X0), int(run.Y); x < int(run.X1); x++ {
				if bin := shadeBin(toneAt(v.color, y*v.color.Y.W+x).minus(behind)); bin >= 0 {
					all[bin]++
					if float64(depth.At(x-p.origin.X, y-p.origin.Y)) > deep*v.size {
						inside[bin]++
					}
				}
			}
		}
	}
	inside.blur()
	all.blur()
	for i, n := range all {
		all[i] = max(1-inside[i]/(printShare*n+1e-6), 0) * n / (n + fewPixels)
	}
	return all
}

// blur shares each bin's count with its neighbours, since a scan is noisier than its shrunken view.
func (s *shades) blur() {
	const share = 0.15
	for _, step := range []int{1, shadeTints, shadeTints * shadeTints} {
		old := *s
		for i := range s {
			s[i] += share * (old[max(i-step, 0)] + old[min(i+step, len(s)-1)])
		}
	}
}

// shading says, for each of eight directions that an edge may face, how much shade lies along such edges, from 0 to 1.
type shading [8]float32

func octant(normal geom.Point) int { return int(math.Round(normal.Angle()/(math.Pi/4))) & 7 }

// shadingOf finds the edges of a piece that face the light and show no wall. A dull rim there is the piece, whatever its colour.
func (v *view) shadingOf(outline geom.Polygon) (s shading) {
	const depth, plenty = 0.02, 0.3 // sizes inside the mask; share of the points there
	if v.shades == nil {
		return s
	}
	var count shading
	behind := v.background.at(outline.Centroid())
	for i, p := range outline {
		normal := outline.Outward(i, 4)
		change := toneOf(v.color.Sample(p.Sub(normal.Mul(depth * v.size)))).minus(behind)
		s[octant(normal)] += v.shades.of(change, lightAxis(behind))
		count[octant(normal)]++
	}
	for k := range s {
		s[k] = min(s[k]/(plenty*count[k]+1), 1)
	}
	return s
}
