package art

import (
	"math"
	"math/rand/v2"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

var slanted = geom.Homography{50, 9, 700, -4, 42, 500, 0.004, 0.01, 1}

// witnessAt returns an oblong piece on the slanted lid, whose corners are worn and each a little off.
func witnessAt(rng *rand.Rand, middle geom.Point) witness {
	const worn = 0.94
	toBox := geom.NewRigid(rng.Float64()*2*math.Pi, middle).Homography().Then(slanted)
	w := witness{spot: spotOf(toBox), sighting: sighting{toPicture: toBox}}
	for _, corner := range []geom.Point{{X: -0.4, Y: -0.625}, {X: 0.4, Y: -0.625}, {X: 0.4, Y: 0.625}, {X: -0.4, Y: 0.625}} {
		off := geom.Pt(rng.NormFloat64(), rng.NormFloat64()).Mul(0.04)
		w.corners = append(w.corners, slanted.Apply(middle.Add(corner.Mul(worn)).Add(off)))
	}
	return w
}

func cellMiddle(col, row int) geom.Point { return geom.Pt(0.8*float64(col), 1.25*float64(row)) }

func TestWitnessesShowTheLidsSlantAndGrid(t *testing.T) {
	for seed := range uint64(10) {
		rng := rand.New(rand.NewPCG(seed, 1))
		witnesses := []witness{witnessAt(rng, cellMiddle(20, 12).Add(geom.Pt(0.3, 0.5)))} // misplaced, and in the middle
		for range 24 {
			witnesses = append(witnesses, witnessAt(rng, cellMiddle(rng.IntN(40), rng.IntN(25))))
		}
		wrongSize := geom.Scaling(200, geom.Pt(90, 90))
		l := fitLid(append(witnesses, witness{spot: spotOf(wrongSize), sighting: sighting{toPicture: wrongSize}}), nil, 3000)
		if l.grid == nil || l.witnesses != 25 {
			t.Fatalf("seed %d: %d witnesses, and the grid is %v", seed, l.witnesses, l.grid)
		}
		toCells := slanted.Then(l.toFlat).Then(l.grid.toCells())
		if across := toCells.Apply(cellMiddle(35, 22)).Sub(toCells.Apply(cellMiddle(5, 2))); across.Dist(geom.Pt(30, 20)) > 0.15 {
			t.Errorf("seed %d: a diagonal of 30 by 20 cells comes out as %.2f", seed, across)
		}
		right := tileOf(witnessAt(rng, cellMiddle(18, 14)).corners, l.toFlat)
		between, crosswise := right, tile{right.middle, right.down.Perp().Mul(-1), right.across.Perp()}
		between.middle.X += 0.4
		if g := l.grid; g.favour(right) < 2 || g.favour(between) > -2 || g.favour(crosswise) > -2 {
			t.Errorf("seed %d: log odds of %.1f in a cell, %.1f between two and %.1f crosswise", seed, g.favour(right), g.favour(between), g.favour(crosswise))
		}
	}
}

func TestWitnessesInOneRowLeaveTheLidItsHeight(t *testing.T) {
	for seed := range uint64(10) {
		rng := rand.New(rand.NewPCG(seed, 4))
		var witnesses []witness
		for col := range 8 {
			witnesses = append(witnesses, witnessAt(rng, cellMiddle(col, 3)))
		}
		l := fitLid(witnesses, nil, 3000)
		if scale := slanted.Then(l.toFlat).ScaleAt(cellMiddle(4, 5)); l.grid == nil || !(math.Abs(scale-1) < 0.15) {
			t.Errorf("seed %d: the scale two rows away is %.2f, and the grid is %v", seed, scale, l.grid)
		}
	}
}

func TestHearsayShowsTheGridToAFewWitnesses(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 5))
	var all []witness
	for range 14 {
		all = append(all, witnessAt(rng, cellMiddle(rng.IntN(25), rng.IntN(16))))
	}
	all = append(all, witnessAt(rng, cellMiddle(9, 9).Add(geom.Pt(0.4, 0.6)))) // misplaced
	if alone, helped := fitLid(all[:3], nil, 3000), fitLid(all[:3], all[3:], 3000); alone.grid != nil || helped.grid == nil || helped.witnesses != 3 {
		t.Errorf("the grid is %v alone, and %v with hearsay and %d witnesses", alone.grid, helped.grid, helped.witnesses)
	}
}

func TestScatteredWitnessesShowNoGrid(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for count := 6; count < 24; count += 2 {
		var witnesses []witness
		for range count {
			witnesses = append(witnesses, witnessAt(rng, geom.Pt(32*rng.Float64(), 31*rng.Float64())))
		}
		if l := fitLid(witnesses, nil, 3000); l.grid != nil || !l.upright {
			t.Errorf("%d witnesses: upright %v, and the grid is %v", count, l.upright, l.grid)
		}
	}
}

func TestToneLearnsWarmLight(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	random := func() swatch {
		there := pixel{40 + 180*rng.Float32(), 60*rng.Float32() - 30, 60*rng.Float32() - 30, 1}
		return swatch{&piecePrint{colour: pixel{0.7 * there.y, there.cb - 0.15*there.y, there.cr + 0.1*there.y, 1}}, there}
	}
	var swatches []swatch
	for range 12 {
		swatches = append(swatches, random())
	}
	learned := fitTone(swatches)
	for range 20 {
		s := random()
		if misfit := learned.misfit(s.print); misfit(s.there) > 2 || misfit(s.there.plus(pixel{cb: 12})) < 9 {
			t.Errorf("%v is %.1f squared sigmas off, and a bluer colour %.1f", s.there, misfit(s.there), misfit(s.there.plus(pixel{cb: 12})))
		}
	}
}

// A plain disc whose rim is lit from the left, with a hard shadow at its foot.
func TestRimIsCleared(t *testing.T) {
	mask, colours := raster.New[uint8](60, 60), raster.New[pixel](60, 60)
	for i := range mask.Pix {
		at := geom.Pt(float64(i%60-30), float64(i/60-30))
		if at.Len() < 25 {
			mask.Pix[i], colours.Pix[i] = raster.On, pixel{y: float32(120 - 30*at.Unit().X*max(at.Len()-19, 0)/6), shown: 1}
		}
		if at.Len() < 25 && at.Y > 20 {
			colours.Pix[i].y = 20
		}
	}
	clearRim(colours, raster.Distance(mask))
	var squares, weights float32
	for _, c := range colours.Pix {
		squares, weights = squares+c.shown*(c.y-120)*(c.y-120), weights+c.shown
	}
	if squares/weights > 4 || weights < 1400 {
		t.Errorf("%.0f pixels are left, off by %.1f squared levels", weights, squares/weights)
	}
}
