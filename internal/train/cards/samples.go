package cards

import (
	"context"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/nn"
	"puzzler/internal/parallel"
	"puzzler/internal/setgame/features"
	"puzzler/internal/setgame/locate"
	"puzzler/internal/simulate/tables"
)

type sample struct {
	card   *features.Flat
	labels []int
}

func cardSample(card *features.Flat, face tables.Face) sample {
	// Ink that keeps more of the paper's white cannot be seen, and must not teach that a blank is a card.
	const faintest = 0.93
	if ink := card.Measure(face[0] + 1).Ink; slices.Min(ink[:]) > faintest {
		return sample{card, append(face[:], nn.Unlabelled)}
	}
	return sample{card, append(face[:], 1)}
}

func otherSample(card *features.Flat) sample {
	return sample{card, []int{nn.Unlabelled, nn.Unlabelled, nn.Unlabelled, nn.Unlabelled, 0}}
}

func renderSamples(ctx context.Context, o Options) ([]sample, error) {
	groups := make([][]sample, o.Tables+o.Cards)
	err := parallel.For(ctx, len(groups), func(i int) {
		// The high bits keep these seeds apart from those of tests.
		seed := (o.Seed+1)<<32 + uint64(i)
		if i < o.Tables {
			groups[i] = guessesOnTable(ctx, seed)
		} else {
			groups[i] = []sample{closeUp(seed)}
		}
	})
	return slices.Concat(groups...), err
}

func closeUp(seed uint64) sample {
	shot := tables.RenderCloseUp(seed, features.Reach())
	card := features.Flatten(locate.NewPhoto(shot.Image, 1), locate.Frame(shot.Pose))
	if !shot.IsCard {
		return otherSample(card)
	}
	return cardSample(card, shot.Face)
}

// guessesOnTable runs the card finder with a judge that knows the truth, and keeps its guesses.
func guessesOnTable(ctx context.Context, seed uint64) []sample {
	options := tables.Options{Seed: seed, Cards: 1 + int(seed%11), Size: 450 + int(seed%5)*60}
	if seed%24 == 0 {
		options.Suits = tables.AllButDiamonds
	}
	table := tables.Render(options)
	photo := locate.NewPhoto(table.Image, 1)
	var samples []sample
	seen := map[locate.Frame]bool{}
	_, _ = locate.Find(ctx, photo, func(f locate.Frame) (float64, int) { // It fails only when ctx is done, which the caller sees.
		const right, wrong = 0.22, 0.42 // between the two, a guess teaches nothing
		face, miss := nearestCard(table.Cards, f)
		switch {
		case seen[f]:
		case miss < right:
			samples = append(samples, cardSample(features.Flatten(photo, f), face))
		case miss > wrong:
			samples = append(samples, otherSample(features.Flatten(photo, f)))
		}
		seen[f] = true
		if miss < right {
			return 1, face[0] + 1
		}
		return 0, 0
	})
	return samples
}

// nearestCard returns the card that a frame comes closest to, and by how much it misses, in symbols.
func nearestCard(cards []tables.Card, f locate.Frame) (face tables.Face, miss float64) {
	miss = math.Inf(1)
	for _, card := range cards {
		area := card.Along.Cross(card.Across)
		local := func(v geom.Point) geom.Point { return geom.Pt(v.Cross(card.Across)/area, card.Along.Cross(v)/area) }
		along, across := local(f.Along), local(f.Across)
		shape := max(math.Abs(math.Abs(along.X)-1), math.Abs(along.Y), math.Abs(math.Abs(across.Y)-1), math.Abs(across.X)/3)
		if m := max(local(f.Centre.Sub(card.Centre)).Len(), 0.7*shape); m < miss {
			face, miss = card.Face, m
		}
	}
	return face, miss
}
