package puzzle

import (
	"context"
	"math"
	"slices"

	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/piece"
)

// cardColour returns the colour that one of each two faces has, as nearly as any does.
func cardColour(faces [][2]piece.Tone) (colour [3]float64) {
	const tried = 8 // pieces
	least := math.Inf(1)
	for n := 0; n < len(faces); n += len(faces)/tried + 1 {
		for _, candidate := range faces[n] {
			sum := 0.0
			for _, both := range faces {
				sum += min(both[0].From(candidate.Mean), both[1].From(candidate.Mean))
			}
			if sum < least {
				colour, least = candidate.Mean, sum
			}
		}
	}
	return colour
}

// plainKinds sorts some pieces' plain faces by colour. Any kind may be bare card, or sky.
func plainKinds(pieces []*piece.Piece, indices []int) (kinds [][]int) {
	const alike, dark = 25, 50 // levels; card is never as dark as that
	tones := make(map[int]piece.Tone, len(indices))
	for _, i := range indices {
		tones[i] = pieces[i].Tone()
	}
	for _, seed := range indices {
		if first, left := tones[seed]; left && first.Plain() && first.Mean[0] > dark {
			kind := slices.DeleteFunc(slices.Clone(indices), func(i int) bool {
				tone, left := tones[i]
				return !left || tone.From(first.Mean) > alike
			})
			for _, i := range kind {
				delete(tones, i)
			}
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// turnOverStrays turns over those pieces, of some that were seen from one face only, that show the other face than the rest.
func (z *Puzzle) turnOverStrays(ctx context.Context, oneFaced []int) error {
	kinds := plainKinds(z.Pieces, oneFaced)
	if len(kinds) == 0 || len(kinds[0]) == len(z.Pieces)-z.Clumps() || !piece.Rectangular(z.Pieces) {
		return nil
	}
	faces, err := match.NewFaces(ctx, z.Frames(), z.Pieces)
	if err != nil {
		return err
	}
	var strays []int
	for _, kind := range kinds {
		found, err := z.otherFaced(ctx, faces, kind)
		if err != nil {
			return err
		}
		strays = append(strays, found...)
	}
	slices.Sort(strays)
	z.turnOver(slices.Compact(strays), faces.Lens())
	return nil
}

// otherFaced returns the pieces to turn over, judging by whether those of one plain colour fit the rest as they lie.
// If they do, a few may still be backs that have the colour of the sky.
func (z *Puzzle) otherFaced(ctx context.Context, faces match.Faces, kind []int) ([]int, error) {
	const (
		sample   = 60   // pieces that judge for all
		fewPrint = 0.15 // share of the pieces: so few fronts are the ones to turn over
	)
	inKind := func(i int) bool { _, found := slices.BinarySearch(kind, i); return found }
	var rest []int
	for i, p := range z.Pieces {
		if !inKind(i) && !p.Clump {
			rest = append(rest, i)
		}
	}
	fewer, other := kind, func(i int) bool { return !inKind(i) }
	if len(rest) < len(kind) {
		fewer, other = rest, inKind
	}
	asked := make([]int, min(len(fewer), sample))
	for n := range asked {
		asked[n] = fewer[n*len(fewer)/len(asked)]
	}
	promises, err := faces.Promises(ctx, asked, other)
	if err != nil {
		return nil, err
	}
	mostlyBacks := float64(len(rest)) < fewPrint*float64(len(z.Pieces))
	if betterTurnedOver(promises...) && !mostlyBacks {
		return kind, nil
	}
	doubted := kind
	if mostlyBacks {
		doubted = slices.DeleteFunc(rest, func(i int) bool { return z.Pieces[i].Tone().Plain() })
	}
	promises, err = faces.Promises(ctx, doubted, func(int) bool { return true })
	var strays []int
	for n, promise := range promises {
		// Of many pieces, one will find a mate by chance.
		promise.TurnedOver -= math.Log(float64(len(promises)))
		if betterTurnedOver(promise) {
			strays = append(strays, doubted[n])
		}
	}
	return strays, err
}

// betterTurnedOver reports pieces that find far better mates once they are turned over.
func betterTurnedOver(promises ...match.Promise) bool {
	const times, clearly = 3, 2.0 // and log odds, for one piece
	lead := 0.0
	for _, p := range promises {
		lead += p.TurnedOver - times*p.AsItLies
	}
	return lead > clearly*math.Sqrt(float64(len(promises)))
}
