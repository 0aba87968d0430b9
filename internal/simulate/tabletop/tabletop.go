// Package tabletop simulates phone photos of a table with a jigsaw in progress: loose pieces among joined ones,
// clutter, the table's edge, shadows and glare. It knows the true outlines, for tests and for training.
package tabletop

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/paint"
)

// Each kind of random choice has its own stream, so that an option changes only what it is about.
const (
	streamDie = iota
	streamOptions
	streamView
	streamGround
	streamLayout
	streamClutter
	streamCard
)

// Options describe a photo. What they leave open follows from the seed.
type Options struct {
	Seed          uint64
	Width, Height int     // px
	PieceSize     float64 // px, at the centre
	Cropped       float64 // if not 0, the photo is cut from one so many times as wide, and things may lie across its edge

	Die     *Die
	Print   []paint.Paint // of the die; each piece has one of them
	Surface paint.Paint

	Joined      []int   // how many pieces each joined part has
	Loose       int     // the most loose pieces; those with no room are left out
	Upright     bool    // they lie within a few degrees of a quarter turn
	Touching    float64 // share of them pushed against another
	Overlapping float64 // share that lie on another

	Edge    bool // the table's edge and the floor are in view
	Sheets  int  // of paper, side by side under the pieces
	Clutter int  // other things
	Dirt    int  // specks and hairs

	Tilt     float64 // of the camera, radians
	Glare    float64 // from 0 to 1
	Shade    float64 // share of the light that something large takes away
	Flat     bool    // pieces have no thickness, as in a drawing
	Outlined bool    // they have a clear shadow and a pale rim, which show them whatever their print
	Camera   paint.Camera
}

// Owners of pixels, besides loose pieces.
const (
	Joined  = -1
	Clutter = -2
)

// Photo is a picture and the truth about it.
type Photo struct {
	Image  *image.YCbCr
	Loose  []Piece
	Parts  [][]Piece            // the joined pieces, part by part
	Owners *raster.Plane[int16] // 0, Joined, Clutter, or 1 more than an index of Loose
	Card   *raster.Gray         // how much of each pixel the tops of pieces cover
}

// Piece is a piece as it is pictured.
type Piece struct {
	Index   int          // among the die's
	Outline geom.Polygon // clockwise, px
	Angle   float64      // radians by which it is turned from its place
}

// Render draws a photo.
func Render(o Options) Photo {
	d := paint.NewDice(o.Seed, streamView)
	c := &canvas{
		view: newView(d, o), colours: raster.New[paint.RGB](o.Width, o.Height), glosses: raster.New[float32](o.Width, o.Height),
		owners: raster.New[int16](o.Width, o.Height), card: raster.New[uint8](o.Width, o.Height),
	}
	w, h := float64(o.Width), float64(o.Height)
	seen := geom.Polygon{{}, {X: w}, {X: w, Y: h}, {Y: h}}.Map(c.toTable.Apply)
	c.light = newLight(d, o, geom.Bounds(seen).Size().Len()/2)

	onTable := c.layGround(o, seen)
	p := newPlan(paint.NewDice(o.Seed, streamLayout), geom.Bounds(seen).Grow(0.5), func(at geom.Point) bool {
		return onTable(at) && (o.Cropped > 0 || seen.Contains(at.Mul(1.02)))
	})
	photo := Photo{Owners: c.owners, Card: c.card}
	c.layPuzzle(o, p, &photo)
	c.shine()
	photo.Image = o.Camera.Shoot(d, c.colours)
	return photo
}

// layGround draws the floor, the table and any paper, and returns what tells whether a point is on the table.
func (c *canvas) layGround(o Options, seen geom.Polygon) func(geom.Point) bool {
	d, still := paint.NewDice(o.Seed, streamGround), geom.NewRigid(0, geom.Point{})
	size := geom.Bounds(seen).Size()
	table := thing{outlines: []geom.Polygon{seen.Map(geom.Scaling(1.2, geom.Point{}).Apply)}, pose: still, paint: o.Surface, finish: finish{gloss: d.Between(0.3, 1)}}
	if o.Edge {
		floor, _ := d.Surface()
		c.lay(thing{outlines: table.outlines, pose: still, paint: floor})
		top := moved(slab(0.8*size.X, 1.05*size.Y, d.MostlyLow(0.02, 1)), d.Within(0.08), d.Offset(0.05*size.X))
		if o.Cropped > 0 {
			top = moved(slab(2*size.X, 2*size.X, d.MostlyLow(0.02, 2)), d.Within(math.Pi), d.Direction().Mul(size.X*d.Between(0.7, 1.2)))
		}
		table.outlines, table.height, table.wall = []geom.Polygon{top}, d.AnyScale(0.05, 0.6), d.Colour().Scale(0.5)
	}
	c.lay(table)
	for range o.Sheets {
		tone, place := d.Between(0.94, 1.05), geom.Pt(d.Within(size.X/2), d.Within(size.Y/2))
		c.lay(thing{
			outlines: []geom.Polygon{moved(slab(d.Between(4, 12), d.Between(4, 9), 0.01), d.Within(0.1), place)}, pose: still,
			paint: func(at geom.Point, pixel float64) paint.RGB { return o.Surface(at, pixel).Scale(tone) }, finish: finish{height: d.AnyScale(0.005, 0.05), wall: paint.Grey(0.6), gloss: table.gloss},
		})
	}
	if !o.Edge {
		return func(geom.Point) bool { return true }
	}
	return geom.Hull(table.outlines[0]).Contains
}

// cardFinish returns the look of a puzzle's loose pieces, and that of its joined ones.
func cardFinish(d paint.Dice, o Options) (loose, joined finish) {
	board := d.Blend([]paint.RGB{{R: 0.6, G: 0.5, B: 0.38}, {R: 0.5, G: 0.5, B: 0.5}, {R: 0.3, G: 0.42, B: 0.6}, {R: 0.2, G: 0.13, B: 0.08}, {R: 0.8, G: 0.78, B: 0.7}})
	if !o.Flat {
		loose = finish{
			height: d.MostlyLow(0.035, 0.13), wall: board.Scale(d.Between(0.3, 1)), gloss: d.Between(0.1, 1),
			rim: paint.Pick(d, board, paint.Grey(0.85), paint.Grey(0.1)), rimWidth: d.MostlyLow(0.006, 0.03), rimOpacity: d.Sometimes(0.6, d.Between(0.1, 0.8)),
			bevel: d.Sometimes(0.4, d.MostlyLow(0, 0.6)),
		}
	}
	if o.Outlined {
		loose.rim, loose.rimOpacity = paint.Grey(0.85).Mix(board, 0.5), d.Between(0.1, 0.6)
		loose.rimWidth = d.Between(0.004, 0.012)
	}
	joined = loose
	joined.rim, joined.rimWidth, joined.rimOpacity, joined.bevel = paint.Grey(0.05), d.MostlyLow(0.005, 0.018), d.Between(0.25, 0.95), loose.bevel/2
	return loose, joined
}

// layPuzzle draws the pieces and the clutter among them, and records the truth.
func (c *canvas) layPuzzle(o Options, p *plan, photo *Photo) {
	const tries = 200
	looseFinish, joinedFinish := cardFinish(paint.NewDice(o.Seed, streamCard), o)
	pictured := func(t thing, indices ...int) (pieces []Piece) {
		for k, i := range indices {
			pieces = append(pieces, Piece{i, t.outlines[k].Map(c.toPicture.Apply), t.pose.Angle()})
		}
		return pieces
	}
	var lying, dirt, loose []thing
	left := p.Perm(len(o.Die.Pieces))
	for _, count := range o.Joined {
		var members []int
		members, left = o.Die.grow(p.Dice, left, min(count, len(left)-1))
		part := thing{paint: paint.Pick(p.Dice, o.Print...), finish: joinedFinish, owner: Joined}
		for _, i := range members {
			part.outlines = append(part.outlines, o.Die.Pieces[i].Outline)
		}
		if len(members) < 2 {
			continue
		}
		if pose, ok := p.freePose(part.outlines, p.Within(paint.Pick(p.Dice, 0.1, math.Pi*min(o.Cropped, 1))), 0, tries); ok {
			lying = append(lying, p.put(part, pose))
			photo.Parts = append(photo.Parts, pictured(lying[len(lying)-1], members...))
		}
	}
	d := paint.NewDice(o.Seed, streamClutter)
	t := newClutter(d)
	for range o.Clutter {
		if d.Chance(0.6) { // Otherwise there are several alike, as there are of pieces.
			t = newClutter(d)
		}
		if pose, ok := p.freePose(t.outlines, d.Within(math.Pi), 0, tries); ok {
			c.lay(p.put(t, pose))
		}
	}
	for range o.Dirt {
		t := newDirt(d)
		t.pose = geom.NewRigid(0, p.anywhere())
		t.outlines[0] = t.outlines[0].Map(t.pose.Apply)
		dirt = append(dirt, t)
	}
	c.lay(dirt...)
	for k := range o.Loose {
		i := left[k%len(left)]
		if k < len(left) || o.Cropped > 0 {
			loose = append(loose, thing{outlines: []geom.Polygon{o.Die.Pieces[i].Outline}, paint: paint.Pick(p.Dice, o.Print...), finish: looseFinish, owner: int16(i)})
		}
	}
	flat, heaped := p.scatter(loose, o)
	for _, layer := range [][]thing{flat, heaped} {
		for k, t := range layer {
			photo.Loose = append(photo.Loose, pictured(t, int(t.owner))...)
			layer[k].owner = int16(len(photo.Loose))
		}
	}
	c.lay(append(lying, flat...)...)
	for _, t := range heaped {
		c.lay(t)
	}
}
