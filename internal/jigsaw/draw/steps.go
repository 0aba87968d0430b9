package draw

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
	"puzzler/internal/render"
)

const (
	mostTiles = 48 // in one step's sheet
	tileSide  = 200
)

// ScanSteps shows how a scan's pieces were told from all else.
func ScanSteps(step render.StepFunc, stages puzzle.Stages) {
	if stages.Mask == nil {
		return
	}
	step("Scan", "Shrunk until a piece is about 35 px across.", stages.View.Image())
	seen := image.NewRGBA(stages.Mask.Bounds())
	for i, card := range stages.Maps[spot.Card].Pix {
		share := func(v uint8) uint8 { return uint8(int(v) * int(card) / raster.On) }
		joined, contact := stages.Maps[spot.Joined].Pix[i], stages.Maps[spot.Contact].Pix[i]
		copy(seen.Pix[4*i:], []uint8{max(stages.Maps[spot.Core].Pix[i], share(contact)), share(raster.On - max(joined, contact)), share(joined), raster.On})
	}
	step("What the net sees", "Loose pieces are green and joined ones blue. Each piece's core is lighter, and where two touch is red.", seen)
	step("Mask", "Where the odds of a piece are better than even. It only says what is one piece.", raster.Image(stages.Mask))
}

// PieceSteps shows the outlines, corners and sides of a scan's pieces.
func PieceSteps(step render.StepFunc, z *puzzle.Puzzle, scan int, skewLimit float64) {
	step("Outlines", "Each outline moved onto the sub-pixel edge, and numbered.", Numbered(z, scan, skewLimit))
	var tiles []render.Tile
	for _, seen := range z.Sightings[scan][:min(len(z.Sightings[scan]), mostTiles)] {
		tiles = append(tiles, render.Tile{Image: Sides(seen.Seen, tileSide, true), Caption: fmt.Sprintf("%d: skew %.0f", z.Number(seen.Piece), seen.Seen.Corners.Skew())})
	}
	if len(tiles) > 0 {
		step("Corners and sides", "Flat sides are yellow, tabs blue and holes pink.", render.Sheet(tiles, 0, image.Pt(tileSide, tileSide)))
	}
}

// SolveSteps shows the matches and the assembly.
func SolveSteps(ctx context.Context, step render.StepFunc, s *solve.Solution) error {
	const sidesShown, ranks = 6, 3
	learned := s.Matches.Calibration()
	var tiles []render.Tile
	shown := min(sidesShown, len(s.Pieces))
	for n := range shown {
		sides := s.Matches.Sides(n*len(s.Pieces)/shown, s.Layout, s.Facts)
		if k := slices.IndexFunc(sides, func(side assemble.Side) bool { return len(side.Candidates) >= ranks }); k >= 0 {
			fits := sides[k].Candidates
			slices.SortStableFunc(fits, func(a, b assemble.Fit) int { return cmp.Compare(b.Odds, a.Odds) })
			for _, fit := range fits[:ranks] {
				tiles = append(tiles, render.Tile{Image: Pair(s, fit.Join, tileSide), Caption: fmt.Sprintf("log odds %+.1f", fit.Odds-learned.Chance)})
			}
		}
	}
	if len(tiles) > 0 {
		pixels := s.Placements[0].Unit
		caption := fmt.Sprintf("The three best candidates for some sides, one side to a row. Mating outlines stand %.1f px apart, and then agree to %.2f px.",
			learned.Gap*pixels, learned.Noise*pixels)
		step("Matches", caption, render.Sheet(tiles, ranks, image.Pt(tileSide*8/5, tileSide)))
	}
	img, err := Assembly(ctx, s, View{})
	if err == nil {
		step("Assembly", "Groups grown surest first, with all poses fitted together. Orange pieces are not sure.", img)
	}
	return err
}
