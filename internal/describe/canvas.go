package describe

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/draw"
	"puzzler/internal/jigsaw/inner"
	"puzzler/jigsaw"
)

// The app draws on a canvas, from the small pictures that the stages keep and from their layout of an assembly.

// Pose is an affine map in the order that a canvas takes it: x' = ax + cy + e, y' = bx + dy + f.
type Pose [6]float64

// PoseOf returns the affine map that agrees with a pose round a point. Over one piece, perspective is under a pixel.
func PoseOf(pose jigsaw.Pose, near jigsaw.Point) (p Pose) {
	m := geom.Homography(pose).AffineAt(geom.Point(near))
	for i, v := range [...]float64{m[0], m[3], m[1], m[4], m[2], m[5]} {
		p[i] = math.Round(1e8*v) / 1e8
	}
	return p
}

// between is PoseOf for a map between two pictures as the stages count their pixels.
func between(h geom.Homography, near jigsaw.Point) Pose {
	fromCorner := geom.Scaling(1, geom.Point{}.FromCorner())
	return PoseOf(jigsaw.Pose(fromCorner.Inverse().Then(h).Then(fromCorner)), near)
}

func rounded(points []geom.Point) [][2]float64 {
	pairs := make([][2]float64, len(points))
	for i, p := range points {
		pairs[i] = [2]float64{math.Round(p.X), math.Round(p.Y)}
	}
	return pairs
}

// Sprite says how to draw a piece.
type Sprite struct {
	Scan    int        `json:"scan"`
	Size    float64    `json:"size"`
	Picture Pose       `json:"picture"`        // from its picture to its scan
	Label   [2]float64 `json:"label"`          // where to write its number
	Flip    *Pose      `json:"flip,omitempty"` // for a piece that is turned over: from its outline to how it lies, or back
}

// SpriteOf returns how to draw a piece.
func SpriteOf(z *jigsaw.Puzzle, index int) Sprite {
	p := inner.Of(z).Pieces[index]
	sprite := Sprite{p.Scan, math.Round(p.Unit), between(p.Sprite.ToScan, jigsaw.Point{}), Pair(jigsaw.Point(p.Inside().FromCorner())), nil}
	if inner.Of(z).IsTurnedOver(index) {
		sprite.Flip = new(between(inner.Of(z).Own(index).ToOwn, z.Pieces[index].Center))
	}
	return sprite
}

// PieceJPEG returns the picture of a piece.
func PieceJPEG(z *jigsaw.Puzzle, index int) []byte { return inner.Of(z).Pieces[index].Sprite.JPEG() }

// Scan says how to draw a scan.
type Scan struct {
	Name    string       `json:"name"` // with its page, if the file has several
	File    string       `json:"file"`
	Width   float64      `json:"width"`
	Height  float64      `json:"height"`
	Picture Pose         `json:"picture"` // from its small picture to the scan
	Repeats []Repeat     `json:"repeats"`
	Heaps   [][2]float64 `json:"clumps"`
}

// Repeat is a piece whose outline is taken from another scan.
type Repeat struct {
	Number int     `json:"number"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
}

// Scans returns how to draw each scan.
func Scans(z *jigsaw.Puzzle) (scans []Scan) {
	for _, scan := range inner.Of(z).Scans {
		scans = append(scans, Scan{scan.Source.String(), scan.Source.File, scan.Frame.Size.X, scan.Frame.Size.Y, between(scan.Overview.ToScan, jigsaw.Point{}), []Repeat{}, rounded(scan.Heaps)})
	}
	for _, p := range z.Pieces {
		for _, s := range p.Also {
			x, y := Pixel(s.Center)
			scans[s.Page].Repeats = append(scans[s.Page].Repeats, Repeat{p.Number, x, y})
		}
	}
	return scans
}

// PageJPEG returns the small picture of a scan.
func PageJPEG(page *jigsaw.Page) []byte { return inner.Of(page).Overview.JPEG() }

// Assembly says where things lie in the picture that a solution draws.
type Assembly struct {
	Width     int          `json:"width"`
	Height    int          `json:"height"`
	PieceSize float64      `json:"piece_size"`
	Holes     [][2]float64 `json:"holes"`
	Missing   bool         `json:"missing"` // the holes are those of lost pieces
	Poses     map[int]Pose `json:"-"`       // for each piece shown, from its scan
}

// AssemblyOf returns where things lie in a solution's picture.
func AssemblyOf(s *jigsaw.Solution, opts jigsaw.DrawOptions) Assembly {
	picture := draw.LayOut(inner.Of(s), draw.View(opts))
	a := Assembly{picture.Size.X, picture.Size.Y, picture.PieceSize, rounded(picture.Holes), inner.Of(s).Missing(), map[int]Pose{}}
	for i, toPicture := range picture.ToPicture {
		a.Poses[i] = between(toPicture, s.Pieces[i].Center)
	}
	return a
}
