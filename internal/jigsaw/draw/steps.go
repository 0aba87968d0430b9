package draw

import (
	"context"
	"fmt"
	"image"

	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/raster"
	"puzzler/internal/render"
)

const (
	mostTiles = 48 // in one step's sheet
	tileSide  = 200
)

// ScanSteps shows how a scan's pieces were parted from its background.
func ScanSteps(step render.StepFunc, scan *puzzle.Scan, stages puzzle.Stages) {
	if stages.Mask == nil {
		return
	}
	step("Scan", "Shrunk until a piece is about 80 px across.", scan.Overview.Decode(1).Image())
	step("Difference", "How unlike the local background each pixel is. Shadows count for less.", raster.Image(stages.Difference))
	step("Mask", "The difference above the background's noise. It only says what is one piece.", raster.Image(stages.Mask))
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
func SolveSteps(ctx context.Context, step render.StepFunc, s *puzzle.Solution) error {
	const sidesShown, ranks = 6, 3
	var tiles []render.Tile
	for n := range min(sidesShown, len(s.Pieces)) {
		for k := range 4 {
			side := match.SideOf(n*len(s.Pieces)/min(sidesShown, len(s.Pieces)), k)
			if candidates := s.Table.Candidates(side); len(candidates) >= ranks {
				for _, c := range candidates[:ranks] {
					tiles = append(tiles, render.Tile{Image: Pair(s, side, c.Side, tileSide), Caption: fmt.Sprintf("log odds %+.1f", c.Odds-s.Table.Chance())})
				}
				break
			}
		}
	}
	if len(tiles) > 0 {
		pixels := s.Table.Lens.Pixels(s.Pieces[0].Scan)
		caption := fmt.Sprintf("The three best candidates for some sides, one side to a row. Mating outlines stand %.1f px apart, and then agree to %.2f px.",
			s.Table.Lens.Gap()*pixels, s.Table.Model.Noise()*pixels)
		step("Matches", caption, render.Sheet(tiles, ranks, image.Pt(tileSide*8/5, tileSide)))
	}
	img, err := Assembly(ctx, s, View{})
	if err == nil {
		step("Assembly", "Groups grown surest first, with all poses fitted together. Orange pieces are not sure.", img)
	}
	return err
}
