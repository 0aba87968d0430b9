package segment

import (
	"math"
	"slices"
	"sync"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
)

// traced is a region with its outline in the picture itself, which shows what the view is too small for.
type traced struct {
	region
	Cutout
	marked bool // a person has said that it is a piece
}

// Solidities: tabs and holes bring an outline under the first, and a label or a card is over the second.
const tabbed, convex = 0.9, 0.975

// solidity returns the share of its hull that an outline fills.
func (c Cutout) solidity() float64 { return c.Outline.Area() / geom.Hull(c.Outline).Area() }

// wavering returns how much more an outline turns to and fro in small steps than in large ones, in whole turns.
func (c Cutout) wavering() float64 {
	const fine, broad = 2, 10 // points to a step
	smooth := c.Outline.Smooth(1)
	turning := func(step int) (sum float64) {
		var before geom.Point
		for i := 0; i <= len(smooth); i += step {
			heading := smooth.At(i + step).Sub(smooth.At(i))
			sum, before = sum+math.Abs(before.AngleTo(heading)), heading
		}
		return sum / (2 * math.Pi)
	}
	return turning(fine) - turning(broad)
}

// vetted drops what is convex, as labels and cards are, what is far less sure than the rest, and what is far more ragged.
// None of that tells against a piece of the usual size whose outline is lost in a plain ground.
func (v *view) vetted(pieces []traced) []traced {
	const (
		ragged           = 2.6        // times the usual wavering
		behind, lessSure = 0.47, 0.03 // short of the usual chance: for any piece, and for a ragged one
		leastChance      = 0.3
		seen             = 0.8 // mean trust
		usualSize        = 0.8 // of the typical size, at least
	)
	var waverings, chances []float64
	for _, p := range pieces {
		waverings, chances = append(waverings, p.wavering()), append(chances, p.chance)
	}
	mostWavering, usual := ragged*stats.Median(waverings), stats.Median(chances)
	plain := sync.OnceValue(v.explained)
	var kept []traced
	for i, p := range pieces {
		lost := p.Seen() < seen && !p.Clipped && p.size() > usualSize*v.size && plain()
		alike := p.solidity() < convex && v.credit(p.region) > max(usual-behind, leastChance) && (waverings[i] < mostWavering || p.chance > usual-lessSure)
		if p.marked || lost || alike {
			kept = append(kept, p)
		}
	}
	return kept
}

// showsJigsaw reports whether anything is a piece beyond doubt. Doubtful ones count only beside such a piece,
// or alone on a plain ground: any busy picture has a few things that look a little like one.
func (v *view) showsJigsaw(pieces []traced, opts Options) bool {
	const (
		knobby, seen          = 0.92, 0.8  // solidity, and mean trust
		portraitShare, likely = 0.08, 0.76 // of the picture; chance that will do for a piece so large
		large                 = 60         // px
		enough                = 7          // pieces beyond doubt
		joined                = 4          // cores beyond doubt
	)
	if v.onlyClumps && len(v.clumps) > 0 || len(pieces) == 1 && v.aloneOnPlainGround(pieces[0]) || len(pieces) == 0 && evidenceOf(v.joinedCores) > joined {
		return true
	}
	// A few small ones in a busy picture may be stars or bold letters.
	plain, telling := v.explained(), v.size*float64(v.factor) >= large || v.evidence() >= enough || opts.Area != nil
	return slices.ContainsFunc(pieces, func(p traced) bool {
		portrait := float64(p.Area) > portraitShare*float64(len(v.mask.Pix)) && p.chance > likely && (plain || p.solidity() < tabbed)
		return p.marked || (p.chance > sureChance || portrait) && p.solidity() < knobby && (plain || telling && !p.Clipped && p.Seen() > seen)
	})
}

func (v *view) aloneOnPlainGround(p traced) bool {
	const seen, leastShare = 0.9, 0.15 // mean trust; of the picture
	_, _, away := v.busyPixels(v.takenMask())
	return away == 0 && p.Seen() > seen && float64(p.Area) > leastShare*float64(len(v.mask.Pix))
}
