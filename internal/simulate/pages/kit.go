package pages

import (
	"errors"
	"image"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// Kit is the lettering that pages are made from. The zero value prints in the
// Go font and writes with built-in pen strokes.
type Kit struct {
	faces   []*face
	scanned [10][]scanned
}

// mask is a glyph's coverage, centred, at full, half and quarter size.
type mask struct {
	levels []*raster.Gray
	height float64 // of the ink at full size, px
}

type face struct {
	digits  [10]mask
	letters []mask
}

// scanned is a handwritten digit, and its centre line for redrawing with a finer pen.
type scanned struct {
	mask
	skeleton [][]geom.Point
}

const (
	fontSize = 56 // px to the em, which makes digits as tall as they are ever drawn
	// letters leaves out those that pass for digits.
	letters = "ACDEFHKMNPRUVWXYaekmnrw"
)

var goFace = sync.OnceValue(func() *face {
	f, err := parseFace(goregular.TTF)
	if err != nil {
		panic(err) // the font is part of the program
	}
	return f
})

// AddFont adds a TrueType or OpenType font. It refuses those without ordinary digits.
func (k *Kit) AddFont(data []byte) error {
	f, err := parseFace(data)
	if err != nil {
		return err
	}
	// Symbol fonts put pictures where the digits belong.
	const leastAlike = 4
	alike := 0
	for digit := 1; digit <= 9; digit++ {
		best := 1
		for other := 2; other <= 9; other++ {
			if f.digits[digit].distance(goFace().digits[other]) < f.digits[digit].distance(goFace().digits[best]) {
				best = other
			}
		}
		if best == digit {
			alike++
		}
	}
	if alike < leastAlike {
		return errors.New("its digits do not look like digits")
	}
	k.faces = append(k.faces, f)
	return nil
}

// AddHandwriting adds a digit from 1 to 9, drawn bright on black as in MNIST.
func (k *Kit) AddHandwriting(digit int, picture *raster.Gray) {
	if m, ok := newMask(picture); ok {
		if lines := m.skeleton(); len(lines) > 0 {
			k.scanned[digit] = append(k.scanned[digit], scanned{m, lines})
		}
	}
}

func (k *Kit) face(d dice) *face {
	if len(k.faces) == 0 {
		return goFace()
	}
	return pick(d, k.faces)
}

func sizedFont(data []byte, size float64) (font.Face, error) {
	parsed, err := opentype.Parse(data)
	if err != nil {
		return nil, err
	}
	return opentype.NewFace(parsed, &opentype.FaceOptions{Size: size, DPI: 72})
}

func parseFace(data []byte) (*face, error) {
	sized, err := sizedFont(data, fontSize)
	if err != nil {
		return nil, err
	}
	f := &face{}
	for i, r := range "123456789" + letters {
		plane := raster.New[uint8](2*fontSize, 2*fontSize)
		pen := font.Drawer{Dst: raster.Image(plane), Src: image.White, Face: sized, Dot: fixed.P(fontSize/2, 3*fontSize/2)}
		pen.DrawString(string(r))
		m, inked := newMask(plane)
		if _, known := sized.GlyphAdvance(r); !known || !inked {
			return nil, errors.New("it lacks digits or Latin letters")
		}
		if i < 9 {
			f.digits[i+1] = m
		} else {
			f.letters = append(f.letters, m)
		}
	}
	return f, nil
}

func newMask(plane *raster.Gray) (mask, bool) {
	const faintest, margin = 60, 4 // the margin is one pixel of the coarsest level
	var box image.Rectangle
	for _, blob := range raster.Blobs(raster.Above(plane, faintest), 1) {
		box = box.Union(blob.Box)
	}
	if box.Empty() {
		return mask{}, false
	}
	full := raster.New[uint8]((box.Dx()+3*margin-1)/margin*margin, (box.Dy()+3*margin-1)/margin*margin)
	for y := range box.Dy() {
		copy(full.Row(y + (full.H-box.Dy())/2)[(full.W-box.Dx())/2:], plane.Row(box.Min.Y + y)[box.Min.X:box.Max.X])
	}
	return mask{[]*raster.Gray{full, raster.Shrink(full, 2), raster.Shrink(full, 4)}, float64(box.Dy())}, true
}

// distance is one minus the cosine between two glyphs, stretched to the same box.
func (m mask) distance(other mask) float64 {
	const side = 10
	var ab, aa, bb float64
	for i := range side * side {
		read := func(p *raster.Gray) float64 {
			return float64(raster.Sample(p, geom.Pt(float64(i%side*(p.W-1)), float64(i/side*(p.H-1))).Mul(1.0/(side-1))))
		}
		a, b := read(m.levels[2]), read(other.levels[2])
		ab, aa, bb = ab+a*b, aa+a*a, bb+b*b
	}
	return 1 - ab/math.Sqrt(aa*bb)
}
