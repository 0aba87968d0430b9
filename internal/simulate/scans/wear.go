package scans

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
)

const (
	// tuftShare is the share of corners crushed into a tuft of fibres, not rounded off.
	tuftShare = 0.08
	// maxBruise keeps a bruise clear of the knob.
	maxBruise = 0.12
	// slowSpan and fineSpan are the lengths, in points, over which an outline wavers.
	slowSpan, fineSpan = 20, 2
)

// worn returns a piece's outline after cutting and handling, in the puzzle's coordinates.
func (p *Puzzle) worn(c cell) geom.Polygon {
	noise := p.options.Noise
	rng := random(p.options.Seed, streamWear, c.row*p.options.Cols+c.col)
	outline, corners := p.die.outline(c)
	for _, corner := range corners {
		bruise(outline, corner, min(maxBruise, noise.Bruise*(0.5+0.5*rng.ExpFloat64())), rng)
	}

	// Card tears at every scale: slow waves, and single fibres. The weights keep the variance at one.
	slow, fine := ripple(len(outline), slowSpan, rng), ripple(len(outline), fineSpan, rng)
	centre := outline.Centroid()
	stretch, shear := noise.Flex*rng.NormFloat64(), noise.Flex*rng.NormFloat64()
	worn := make(geom.Polygon, len(outline))
	for i, point := range outline {
		offset := noise.Fuzz*(0.92*slow[i]+0.39*fine[i]) - noise.Gap/2
		d := point.Sub(centre)
		worn[i] = point.Add(outline.Outward(i, 2).Mul(offset)).Add(geom.Pt(stretch*d.X+shear*d.Y, shear*d.X-stretch*d.Y))
	}
	return worn
}

// bruise replaces a corner, and a length of each arm, with a curve.
func bruise(outline geom.Polygon, corner int, length float64, rng paint.Dice) {
	arm := func() int { return int(length*rng.Between(0.6, 1.4)/pointSpacing + 0.5) }
	before, after := arm(), arm()
	from, tip, to := outline.At(corner-before), outline[corner], outline.At(corner+after)
	if rng.Chance(tuftShare) {
		tip = tip.Add(outline.Outward(corner, 2).Rotate(rng.Between(-1, 1)).Mul(1.2 * length))
	}
	for i := 1; i < before+after; i++ {
		t := float64(i) / float64(before+after)
		outline[(corner-before+i+len(outline))%len(outline)] = from.Lerp(tip, t).Lerp(tip.Lerp(to, t), t)
	}
}

// ripple returns n values round a loop, of unit variance, that change over about span of them.
func ripple(n, span int, rng paint.Dice) []float64 {
	knots := make([]float64, max(1, n/span))
	for i := range knots {
		knots[i] = rng.NormFloat64()
	}
	values := make([]float64, n)
	for i := range values {
		at := float64(i*len(knots)) / float64(n)
		k := int(at)
		t := smoothstep(0, 1, at-float64(k))
		values[i] = ((1-t)*knots[k] + t*knots[(k+1)%len(knots)]) / math.Sqrt(t*t+(1-t)*(1-t))
	}
	return values
}

// smoothstep rises smoothly from 0 at from to 1 at to.
func smoothstep(from, to, v float64) float64 {
	t := paint.Clamp((v - from) / (to - from))
	return t * t * (3 - 2*t)
}
