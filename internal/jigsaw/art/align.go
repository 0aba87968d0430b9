package art

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// A fit is a print laid on the box picture.
type fit struct {
	spot
	toBox    geom.Homography // from the print
	freely   geom.Homography // the same once aligned by its likeness alone, which owes nothing to the grid
	likeness float64         // the correlation of their detail
	shading  float64         // and of their colours
	colour   pixel           // the picture's mean there
	plain    bool            // the part of the print that was read has too little detail to be sure by
	worth    float64         // log odds from its likeness alone, against the print being nowhere on the picture
	odds     float64         // and from all that is known
	byGrid   float64         // the part of those that the grid gives
}

// A spot is where a piece lies on the box picture, and a typical piece's size there, in px.
type spot struct {
	at   geom.Point
	size float64
}

func spotOf(toBox geom.Homography) spot {
	return spot{toBox.Apply(geom.Point{}), toBox.ScaleAt(geom.Point{})}
}

// near reports that two spots lie closer than two pieces can.
func (s spot) near(other spot) bool {
	const apart = 0.45 // units
	limit := apart * max(s.size, other.size)
	return s.at.Dist2(other.at) < limit*limit
}

// An aligner moves a print to where it best agrees with the picture, by an affine map. It is the inverse
// compositional method of Baker and Matthews. It is not safe for concurrent use.
type aligner struct {
	filter
	picture   pyramid
	colours   []pixel // the print's
	detail    *patch  // likewise
	beneath   *patch  // the picture's
	fromPatch geom.Homography
	slopes    []slope
	squares   float64 // sum of the print's detail squared
	area      float64 // and of its weights
	solver    mat.Cholesky
	solvable  bool
	loosest   geom.Point // the way that the print can slide with least change
}

// A slope is how the print's detail changes at one pixel, for a move of one unit.
type slope struct {
	index        int
	across, down pixel
	x, y         float32 // units
}

func newAligner(picture pyramid, pr *piecePrint, perUnit int) *aligner {
	const (
		blur      = 0.15 // units: finer than a sweep can afford
		stiffness = 2    // resistance to a change of shape, beside the print's own detail
		play      = 0.05 // and to a shift, for a print that could slide along a line
	)
	detail, toPatch := pr.draw(perUnit, unmoved)
	a := &aligner{filter: filter{band: band{perUnit, blur, evenBand.contrast}}, picture: picture, detail: detail, beneath: raster.New[pixel](detail.W, detail.H), fromPatch: toPatch.Inverse()}
	a.colours = slices.Clone(detail.Pix)
	a.area = float64(sum(detail.Pix).shown)
	a.apply(detail)
	curvature := mat.NewSymDense(6, nil)
	var terms [6][6]float32
	for i, d := range detail.Pix {
		x, y := i%detail.W, i/detail.W
		if d.shown == 0 {
			continue
		}
		change := func(before, after pixel) pixel {
			return after.minus(before).times(min(4*before.shown, 4*after.shown, 1) * float32(perUnit) / 2)
		}
		at := a.fromPatch.Apply(geom.Pt(float64(x), float64(y)))
		s := slope{i, change(detail.At(x-1, y), detail.At(x+1, y)), change(detail.At(x, y-1), detail.At(x, y+1)), float32(at.X), float32(at.Y)}
		a.slopes, a.squares = append(a.slopes, s), a.squares+float64(d.dot(d))
		moves := [6]pixel{s.across.times(s.x), s.across.times(s.y), s.across, s.down.times(s.x), s.down.times(s.y), s.down}
		for j := range moves {
			for k := j; k < len(moves); k++ {
				terms[j][k] += moves[j].dot(moves[k])
			}
		}
	}
	for j, damping := range [6]float64{stiffness, stiffness, play, stiffness, stiffness, play} {
		for k := j; k < len(terms); k++ {
			curvature.SetSym(j, k, float64(terms[j][k]))
		}
		curvature.SetSym(j, j, curvature.At(j, j)+damping*a.squares)
	}
	a.loosest = geom.Polar(math.Atan2(float64(2*terms[2][5]), float64(terms[2][2]-terms[5][5])) / 2).Perp()
	a.solvable = a.solver.Factorize(curvature)
	return a
}

// slides returns the places beside a fit where a print with one long edge would look just as good.
func (a *aligner) slides(f fit) (places []geom.Homography) {
	for _, units := range []float64{-1.4, -0.7, 0.7, 1.4} {
		places = append(places, geom.Scaling(1, a.loosest.Mul(units)).Then(f.toBox))
	}
	return places
}

func (a *aligner) alignAll(places []geom.Homography, steps int) []fit {
	fits := make([]fit, len(places))
	for i, toBox := range places {
		_, fits[i] = a.align(toBox, steps)
	}
	return fits
}

// align takes at most so many steps from a first guess, while they improve on it. It returns the guess and the best.
func (a *aligner) align(toBox geom.Homography, steps int) (guess, best fit) {
	const (
		leastGain = 0.002 // in likeness, that is worth another step
		hopeless  = 0.25  // likeness below which steps grow no longer
	)
	best = fit{spot: spotOf(toBox), toBox: toBox, likeness: -1}
	for step := 0; ; step++ {
		next, gain := a.lay(toBox)
		if step == 0 {
			guess = next
		}
		improved := next.likeness - best.likeness
		if improved > 0 {
			best = next
		}
		if improved < leastGain || step == steps || !a.solvable {
			return guess, best
		}
		toBox = a.step(gain / max(next.likeness, hopeless)).Then(toBox)
	}
}

// lay reads the picture beneath the print. It also returns the gain that makes its detail as strong as the print's.
func (a *aligner) lay(toBox geom.Homography) (fit, float64) {
	copy(a.beneath.Pix, a.detail.Pix)
	a.picture.read(a.beneath, a.fromPatch.Then(toBox))
	colour, shading := sum(a.beneath.Pix).mean(), compareColours(a.colours, a.beneath.Pix)
	a.apply(a.beneath)
	var products, squares float32
	for _, s := range a.slopes {
		d := a.beneath.Pix[s.index]
		products, squares = products+d.dot(a.detail.Pix[s.index]), squares+d.dot(d)
	}
	const grain = 0.02              // mean square of detail that is surely noise
	floor := grain * max(a.area, 1) // a print may be empty
	gain := math.Sqrt((a.squares + floor) / (float64(squares) + floor))
	return fit{spot: spotOf(toBox), toBox: toBox, likeness: gain * float64(products) / (a.squares + floor), colour: colour, shading: shading}, gain
}

// colourGrain is the variance that noise gives any pixel, in squared levels.
const colourGrain = 2

// concordance is the correlation of two sets of colours, lowered if one has much more contrast than the other.
// It takes the sums of their squares, each with its grain, and of their products.
func concordance(aa, bb, ab float32) float64 {
	even := math.Sqrt(float64(aa)*float64(bb)) + 1
	return float64(ab) / math.Sqrt(even*float64(aa+bb)/2+1)
}

// compareColours returns the concordance of two patches.
func compareColours(a, b []pixel) float64 {
	meanA, meanB := sum(a).mean(), sum(b).mean()
	var aa, bb, ab float32
	for i, p := range a {
		if p.shown != 0 {
			own, there := p.mean().minus(meanA).vivid(), b[i].minus(meanB.times(b[i].shown)).times(1/p.shown).vivid()
			aa, bb, ab = aa+p.shown*(own.dot(own)+colourGrain), bb+p.shown*(there.dot(there)+colourGrain), ab+p.shown*own.dot(there)
		}
	}
	return concordance(aa, bb, ab)
}

// step returns the change of the print's frame that should bring it nearer to what was last read.
func (a *aligner) step(gain float64) geom.Homography {
	const stride = 0.9 // of the full step: differences understate the slopes of fine detail
	var pull [6]float32
	for _, s := range a.slopes {
		misfit := a.beneath.Pix[s.index].times(float32(gain)).minus(a.detail.Pix[s.index])
		across, down := s.across.dot(misfit), s.down.dot(misfit)
		pull = [6]float32{pull[0] + across*s.x, pull[1] + across*s.y, pull[2] + across, pull[3] + down*s.x, pull[4] + down*s.y, pull[5] + down}
	}
	move := mat.NewVecDense(len(pull), nil)
	for k, p := range pull {
		move.SetVec(k, stride*float64(p))
	}
	_ = a.solver.SolveVecTo(move, move) // it only warns of a poor condition, and a bad step is not kept
	m := move.RawVector().Data
	return geom.Homography{1 + m[0], m[1], m[2], m[3], 1 + m[4], m[5], 0, 0, 1}.Inverse()
}
