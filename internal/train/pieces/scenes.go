package pieces

import (
	"context"
	"image"
	"math"
	"slices"

	"puzzler/cut"
	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/parallel"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/paint"
	"puzzler/internal/simulate/tabletop"
)

const sceneSide = 168 // px

// scene is a picture with the right answer.
type scene struct {
	picture raster.Color
	answer  spot.Maps
	worth   *raster.Gray      // how much it matters that each pixel is or is not called card, in worthUnits
	pieces  []image.Rectangle // round each loose one
	cropped float64           // share of its patches that show one of those alone
}

func renderScenes(ctx context.Context, o Options) ([]scene, error) {
	const scenesToADie = 40 // generating a die takes longer than a scene
	generated := make([]*tabletop.Die, o.Scenes/scenesToADie+1)
	err := parallel.For(ctx, len(generated), func(i int) { generated[i] = generatedDie(ctx, o.Seed<<32+uint64(i)) })
	if err != nil {
		return nil, err
	}
	scenes := make([]scene, o.Scenes)
	return scenes, parallel.For(ctx, len(scenes), func(i int) {
		seed := o.Seed<<32 + uint64(i)
		d := paint.NewDice(seed, math.MaxUint64)
		rows, cols := int(d.AnyScale(2, 13)), int(d.AnyScale(3, 13))
		die := tabletop.GridDie(seed, rows, cols)
		torn := d.Chance(0.05)
		if torn {
			die = tabletop.TornDie(seed, rows, cols)
		} else if d.Chance(0.2) {
			die = paint.Pick(d, generated...)
		}
		// Most are as large as the finder makes them, and the rest as it meets them while it looks for their size.
		size := paint.Pick(d, d.AnyScale(22, 46), d.AnyScale(26, 42), d.AnyScale(22, 46), d.AnyScale(spot.LeastSize, spot.MostSize))
		if d.Chance(0.025) {
			size = d.Between(spot.LeastSize/2, spot.LeastSize*3/4)
		}
		options := tabletop.Any(seed, die, sceneSide, size)
		if torn { // Nothing but a plain ground tells scraps from clutter.
			options.Surface, options.Joined, options.Clutter, options.Touching, options.Overlapping = d.Sheet(d.Backdrop()), nil, 0, 0, 0
			options.Print, options.Flat, options.Edge, options.Sheets = []paint.Paint{d.Print(), d.Print()}, d.Chance(0.6), false, 0
		}
		scenes[i] = newScene(d, tabletop.Render(options))
		scenes[i].cropped = 0.04
		if torn || options.Flat {
			scenes[i].cropped = 0.25
		}
	})
}

// generatedDie returns an irregular die, or a grid if the generator refuses the settings that were drawn.
func generatedDie(ctx context.Context, seed uint64) *tabletop.Die {
	d := paint.NewDice(seed, math.MaxUint64)
	die, err := tabletop.GeneratedDie(ctx, cut.Options{
		Pieces: 12 + d.IntN(40), Seed: seed, Style: paint.Pick(d, cut.Voronoi, cut.Voronoi, cut.Voronoi, cut.Hex, cut.Grid, cut.Organic), Irregularity: d.Float64(), Subdivide: d.IntN(3),
		Merge: paint.Pick(d, cut.MergeSmallest, cut.MergeSmallest, cut.MergeRandom), Outline: paint.Pick(d, cut.Outline{}, cut.Ellipse()),
	})
	if err != nil {
		return tabletop.GridDie(seed, 5, 5)
	}
	return die
}

func newScene(d paint.Dice, photo tabletop.Photo) (s scene) {
	var img image.Image = photo.Image
	if d.Chance(0.25) {
		img = paint.Compressed(img, 65+d.IntN(33))
	}
	s.picture, s.answer, s.worth = raster.Split(img, img.Bounds(), 1), answerOf(photo), worthOf(photo)
	for _, piece := range photo.Loose {
		if box := geom.Bounds(piece.Outline).Pixels(); box.In(img.Bounds()) {
			s.pieces = append(s.pieces, box)
		}
	}
	return s
}

// answerOf returns what the net should say of a photo.
func answerOf(photo tabletop.Photo) (answer spot.Maps) {
	owners := photo.Owners
	answer[spot.Card] = photo.Card
	answer[spot.Joined] = raster.Map(owners, func(owner int16) uint8 {
		if owner == tabletop.Joined {
			return raster.On
		}
		return 0
	})
	answer[spot.Contact], answer[spot.Core] = raster.New[uint8](owners.W, owners.H), raster.New[uint8](owners.W, owners.H)
	for i, owner := range owners.Pix {
		for k := 0; k < 9 && owner != 0 && owner != tabletop.Clutter; k++ {
			if other := owners.At(i%owners.W+k%3-1, i/owners.W+k/3-1); other != 0 && other != owner && max(owner, other) > 0 {
				answer[spot.Contact].Pix[i] = raster.On
			}
		}
	}
	for _, piece := range append(slices.Concat(photo.Parts...), photo.Loose...) {
		if piece.Outline.Area() < 0.6*spot.LeastSize*spot.LeastSize {
			continue // too small to be sure of
		}
		// The hull, unlike the piece, has no waist at which a core could break in two.
		hull := geom.Hull(piece.Outline)
		centre, scale := piece.Outline.Centroid(), spot.CoreShare*math.Sqrt(piece.Outline.Area()/hull.Area())
		core := hull.Map(func(p geom.Point) geom.Point { return centre.Add(p.Sub(centre).Mul(scale)) })
		raster.Fill(core, owners.Bounds()).Paint(answer[spot.Core], image.Point{}, raster.On)
	}
	return answer
}

const worthUnit = 10

// worthOf makes the outlines of pieces matter most. Clutter matters least, since the cores decide what is a piece.
func worthOf(photo tabletop.Photo) *raster.Gray {
	const outline, plain, clutter = 2.5 * worthUnit, worthUnit, 0.4 * worthUnit
	worth := raster.BoxBlur(photo.Card, 1)
	for i, near := range worth.Pix {
		switch {
		case near > 0 && near < raster.On-1:
			worth.Pix[i] = outline
		case photo.Owners.Pix[i] == tabletop.Clutter:
			worth.Pix[i] = clutter
		default:
			worth.Pix[i] = plain
		}
	}
	return worth
}
