package art

import (
	"math"

	"puzzler/internal/stats"
)

// A tone is how the colours of one photo's pieces come out on the box picture: the light, the camera and the ink differ.
// Each channel's change is linear in the print's colour, and in where it lies, since light falls unevenly.
type tone struct {
	change [3]belief
	sigma  [3]float64 // levels by which they then differ
}

// A swatch is a print's colour, with that of the picture where it surely goes.
type swatch struct {
	print *piecePrint
	there pixel
}

func (p pixel) channels() [3]float64 { return [3]float64{float64(p.y), float64(p.cb), float64(p.cr)} }

func (pr *piecePrint) toneTerms() []float64 {
	const grey = 110 // levels
	c := pr.colour.channels()
	return []float64{1, c[0] - grey, c[1], c[2], c[0] * pr.inFrame.X, c[0] * pr.inFrame.Y}
}

func (s swatch) change(channel int) float64 { return s.there.minus(s.print.colour).channels()[channel] }

// fitTone learns from swatches. It needs none.
func fitTone(swatches []swatch) tone {
	t := tone{
		change: [3]belief{ // how much each of toneTerms changes each channel from one photo to another
			newBelief(40, 0.3, 0.2, 0.2, 0.2, 0.2),
			newBelief(11, 0.08, 0.25, 0.12, 0.02, 0.02),
			newBelief(11, 0.08, 0.12, 0.25, 0.02, 0.02),
		},
		sigma: [3]float64{12, 3, 3},
	}
	for k := range t.change {
		t.change[k], t.sigma[k] = fitChannel(swatches, k, t.change[k], t.sigma[k])
	}
	return t
}

// fitChannel fits twice: the second time with the sigma that the first shows, and with less heed of outliers.
func fitChannel(swatches []swatch, channel int, prior belief, usualSigma float64) (change belief, sigma float64) {
	const (
		usualWorth   = 3   // swatches that the usual sigma is worth
		mostLeverage = 0.9 // share, short of the 1 at which a misfit would be divided by zero
		toSigma      = 1.5 // times the median misfit, for a normal distribution
	)
	change, sigma = prior, usualSigma
	for range 2 {
		last, misfits := change, make([]float64, len(swatches))
		change = prior
		for _, s := range swatches {
			expected, variance := last.predict(s.print.toneTerms())
			outlying := math.Abs(s.change(channel)-expected) / (2 * math.Sqrt(variance+sigma*sigma))
			change = change.given(s.print.toneTerms(), s.change(channel), sigma*max(outlying, 1))
		}
		for i, s := range swatches {
			expected, variance := change.predict(s.print.toneTerms())
			leverage := min(variance/(sigma*sigma), mostLeverage) // how far the swatch drew the fit to itself
			misfits[i] = math.Abs(s.change(channel)-expected) / math.Sqrt(1-leverage)
		}
		n, spread := float64(len(swatches)), toSigma*stats.Median(misfits)
		sigma = math.Sqrt((usualWorth*usualSigma*usualSigma + n*spread*spread) / (usualWorth + n))
	}
	return change, sigma
}

// misfit returns a measure of how far a colour of the picture is from a print's, in squared sigmas.
func (t tone) misfit(pr *piecePrint) func(there pixel) float32 {
	const vividness = 0.03 // share of a chroma by which it may be off as well
	c := pr.colour.channels()
	var expected, weight [3]float32
	for k := range c {
		change, variance := t.change[k].predict(pr.toneTerms())
		variance += t.sigma[k] * t.sigma[k]
		if k > 0 {
			variance += vividness * vividness * (c[1]*c[1] + c[2]*c[2])
		}
		expected[k], weight[k] = float32(c[k]+change), float32(1/math.Sqrt(variance))
	}
	return func(there pixel) float32 {
		d := pixel{y: (there.y - expected[0]) * weight[0], cb: (there.cb - expected[1]) * weight[1], cr: (there.cr - expected[2]) * weight[2]}
		return d.dot(d)
	}
}
