package tabletop

import (
	"context"
	"math"
	"slices"

	"puzzler/cut"
	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
)

// A Die is a cut pattern, in units of a piece's size.
type Die struct {
	Size   geom.Point
	Pieces []DiePiece
}

// A DiePiece is a piece where it lies in the finished puzzle.
type DiePiece struct {
	Outline    geom.Polygon // clockwise
	Row, Col   int
	Neighbours []int // indices
}

// pointSpacing is the distance between the points of an outline, in pieces.
const pointSpacing = 1.0 / 40

// A sideCutter draws the side between two corners, both included.
type sideCutter func(from, to geom.Point) []geom.Point

// GridDie returns a die of rows and columns, in the style of one of many makers.
func GridDie(seed uint64, rows, cols int) *Die {
	d := paint.NewDice(seed, streamDie)
	return gridDie(d, rows, cols, d.Between(0.015, 0.1), knobbed(d))
}

// TornDie returns a picture torn into scraps.
func TornDie(seed uint64, rows, cols int) *Die {
	d := paint.NewDice(seed, streamDie)
	return gridDie(d, rows, cols, d.Between(0.05, 0.3), func(from, to geom.Point) []geom.Point {
		return wavy(from, to, d.Blotches(0.3, 0.3, d.Between(0.35, 0.7)), d.Between(0.03, 0.13))
	})
}

// GeneratedDie returns a die that the generator cuts.
func GeneratedDie(ctx context.Context, options cut.Options) (*Die, error) {
	puzzle, err := cut.Generate(ctx, options)
	if err != nil {
		return nil, err
	}
	die, area := &Die{}, 0.0
	for _, piece := range puzzle.Pieces {
		one := DiePiece{Row: piece.Row, Col: piece.Col}
		for _, p := range piece.Outline {
			one.Outline = append(one.Outline, geom.Point(p))
		}
		for _, number := range piece.Neighbours {
			one.Neighbours = append(one.Neighbours, number-1)
		}
		die.Pieces, area = append(die.Pieces, one), area+one.Outline.Area()
	}
	toUnits := geom.Scaling(math.Sqrt(float64(len(die.Pieces))/area), geom.Point{}).Apply
	for i, piece := range die.Pieces {
		outline := piece.Outline.Map(toUnits)
		die.Pieces[i].Outline = outline.Resample(int(outline.Perimeter() / pointSpacing))
	}
	die.Size = toUnits(geom.Pt(puzzle.Summary.Size.Width, puzzle.Summary.Size.Height))
	return die, nil
}

func gridDie(d paint.Dice, rows, cols int, jitter float64, side sideCutter) *Die {
	stretch := d.MostlyLow(1, 1.3)
	cell := geom.Pt(stretch, 1/stretch)
	die := &Die{Size: geom.Pt(float64(cols)*cell.X, float64(rows)*cell.Y)}
	salt, radius := d.IntN(1<<20), d.Sometimes(0.3, d.Between(0.1, 0.45))
	node := func(row, col int) geom.Point {
		p := geom.Pt(float64(col)*cell.X, float64(row)*cell.Y)
		if col%cols != 0 {
			p.X += jitter * (2*paint.Hash(row+salt, col) - 1)
		}
		if row%rows != 0 {
			p.Y += jitter * (2*paint.Hash(row, col+salt) - 1)
		}
		return p
	}
	sides := map[[2]geom.Point][]geom.Point{}
	for i := range rows * cols {
		piece := DiePiece{Row: i / cols, Col: i % cols}
		corners := geom.Polygon{node(piece.Row, piece.Col), node(piece.Row, piece.Col+1), node(piece.Row+1, piece.Col+1), node(piece.Row+1, piece.Col)}
		for k, step := range [4][2]int{{-1, 0}, {0, 1}, {1, 0}, {0, -1}} {
			from, to := corners[k], corners.At(k+1)
			path := geom.Resample([]geom.Point{from, to}, int(1/pointSpacing))
			if row, col := piece.Row+step[0], piece.Col+step[1]; row >= 0 && col >= 0 && row < rows && col < cols {
				piece.Neighbours = append(piece.Neighbours, row*cols+col)
				path = slices.Clone(sides[[2]geom.Point{to, from}])
				slices.Reverse(path)
				if path == nil {
					path = side(from, to)
					sides[[2]geom.Point{from, to}] = path
				}
			}
			piece.Outline = append(piece.Outline, path[:len(path)-1]...)
		}
		piece.Outline = piece.Outline.Map(func(p geom.Point) geom.Point { return withinRounded(p, die.Size, radius) })
		die.Pieces = append(die.Pieces, piece)
	}
	return die
}

// withinRounded moves a point that lies past a rounded corner of a rectangle onto it.
func withinRounded(p, size geom.Point, radius float64) geom.Point {
	centre := geom.Pt(min(max(p.X, radius), size.X-radius), min(max(p.Y, radius), size.Y-radius))
	if p.Dist(centre) <= radius {
		return p
	}
	return centre.Add(p.Sub(centre).Unit().Mul(radius))
}

// wavy returns a side that strays from its chord by so much of a field.
func wavy(from, to geom.Point, field paint.Field, amount float64) []geom.Point {
	path := geom.Resample([]geom.Point{from, to}, int(1/pointSpacing))
	for i, p := range path[1 : len(path)-1] {
		ease := math.Sqrt(math.Sin(math.Pi * float64(i+1) / float64(len(path)-1)))
		path[i+1] = p.Add(to.Sub(from).Perp().Mul(amount * ease * field(p, pointSpacing)))
	}
	return path
}

// knobbed returns a cutter of sides that each have a knob, and all look of one family.
func knobbed(d paint.Dice) sideCutter {
	const deepest = 0.35 // of a piece that a socket takes, so that two leave a waist
	radius, wide, neck := d.Between(0.1, 0.18), d.Between(0.95, 1.4), d.Between(0.45, 0.9)
	stalk, dip, vary := d.Between(0.02, 0.15), d.Between(-0.02, 0.1), d.Between(0.04, 0.2)
	round, knobless := 2+d.IntN(10), d.Sometimes(0.12, 0.25)
	return func(from, to geom.Point) []geom.Point {
		if d.Chance(knobless) {
			return wavy(from, to, d.Blotches(0.4, 0.4, 0), 0.2)
		}
		about := func(v float64) float64 { return v * (1 + d.Within(vary)) }
		length := from.Dist(to)
		r, middle, lean := about(radius), length/2+d.Within(0.45*vary), d.Within(1.3*vary)
		half, opening := about(wide)*r, math.Asin(min(about(neck), 0.95))
		head := geom.Pt(middle, min(r*math.Cos(opening)+about(stalk)-dip, deepest/max(length, 0.95)-r))
		shoulder := func(end, side float64) []geom.Point {
			foot := geom.Pt(middle+side*half*math.Sin(opening), -dip+d.Within(0.25*vary))
			return []geom.Point{{X: end}, geom.Pt((end+foot.X)/2, 0.62*foot.Y+d.Within(0.12*vary)), foot}
		}
		path := shoulder(0, -1)
		for turn := opening; turn < 2*math.Pi-opening+0.01; turn += (math.Pi - opening) / 10 {
			path = append(path, head.Add(geom.Pt(-half*math.Sin(turn), -r*math.Cos(turn)).Rotate(lean)))
		}
		back := shoulder(length, 1)
		slices.Reverse(back)
		path = append(path, back...)
		path = smoothed(geom.Resample(path, int(geom.Length(path)/pointSpacing)), round)
		along := to.Sub(from).Unit()
		across := along.Perp().Mul(paint.Pick(d, -1.0, 1))
		return geom.Polygon(path).Map(func(p geom.Point) geom.Point { return from.Add(along.Mul(p.X)).Add(across.Mul(p.Y)) })
	}
}

// smoothed rounds a path's bends without shrinking its loops (Taubin's method), and keeps its ends.
func smoothed(path []geom.Point, rounds int) []geom.Point {
	for range rounds {
		for _, pull := range [2]float64{0.6, -0.55} {
			old := slices.Clone(path)
			for i := 1; i < len(path)-1; i++ {
				path[i] = old[i].Lerp(old[i-1].Lerp(old[i+1], 0.5), pull)
			}
		}
	}
	return path
}
