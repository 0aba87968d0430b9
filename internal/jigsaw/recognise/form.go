package recognise

import (
	"math"
	"math/cmplx"
	"sync"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/stats"
)

const (
	formPoints = 192
	harmonics  = 16
	turnSteps  = 90
)

// rings are the radii that part a form into bands, in its own size.
var rings = [...]float64{0.2, 0.36, 0.5, 0.64, 0.9}

// A form is a piece's outline seen from straight above, with its centroid at the origin and an area of 1.
// It needs no corners, so it suits any cut.
type form struct {
	*piece.Piece
	fromScan  geom.Homography
	size      float64 // in typical pieces
	points    geom.Polygon
	normals   []geom.Point
	trust     []float64
	tone      piece.Tone
	poor      bool
	softPrint func() blurredPrint // worked out when it is first needed

	// The spectrum is of the form made equally wide in all directions, so that a camera's slant leaves it alone.
	toRound  geom.Homography
	spectrum [harmonics + 1][len(rings) - 1]complex128 // round each band
}

// newForm levels a piece. If the map to the table is a mirroring one, the form is that of its other face.
func newForm(p *piece.Piece, toTable geom.Homography) *form {
	level := p.Outline.Map(toTable.Apply)
	area := level.Area()
	f := &form{Piece: p, tone: p.Tone(), poor: p.Poor(), size: math.Sqrt(math.Abs(area)) + 1e-9}
	f.fromScan = toTable.Then(geom.Scaling(1/f.size, level.Centroid().Mul(-1/f.size)))
	for i := range formPoints {
		source := i * len(p.Outline) / formPoints
		if area < 0 {
			source = len(p.Outline) - 1 - source
		}
		f.points, f.trust = append(f.points, f.fromScan.Apply(p.Outline[source])), append(f.trust, float64(p.Trust[source]))
	}
	for i := range f.points {
		f.normals = append(f.normals, f.points.Outward(i, 1))
	}
	f.softPrint = sync.OnceValue(f.blurred)
	f.toRound = whitening(f.points)
	f.measureSpectrum()
	return f
}

func (f *form) otherFace() *form {
	return newForm(f.Piece, f.fromScan.Then(geom.Mirror).Then(geom.Scaling(f.size, geom.Point{})))
}

// whitening returns the stretch that gives a centred polygon equal second moments, and keeps its area.
func whitening(g geom.Polygon) geom.Homography {
	var xx, xy, yy float64
	for i, p := range g {
		q := g.At(i + 1)
		area := p.Cross(q)
		xx += area * (p.X*p.X + p.X*q.X + q.X*q.X)
		yy += area * (p.Y*p.Y + p.Y*q.Y + q.Y*q.Y)
		xy += area * (p.X*p.Y + q.X*q.Y + (p.X*q.Y+q.X*p.Y)/2)
	}
	root := math.Sqrt(max(xx*yy-xy*xy, 1e-12))
	k := 1 / math.Sqrt(root*(math.Abs(xx+yy)+2*root))
	return geom.Homography{k * (yy + root), -k * xy, 0, -k * xy, k * (xx + root), 0, 0, 0, 1}
}

// measureSpectrum integrates over each band by going round the outline (Green's theorem).
func (f *form) measureSpectrum() {
	round := f.points.Map(f.toRound.Apply)
	for i, p := range round {
		q := round.At(i + 1)
		middle := p.Lerp(q, 0.5)
		var widths [len(rings) - 1]float64
		for band := range widths {
			widths[band] = stats.Clamp(middle.Len(), rings[band], rings[band+1]) - rings[band]
		}
		wave, step := complex(p.AngleTo(q), 0), complex(middle.Unit().X, middle.Unit().Y)
		for m := range f.spectrum {
			for band, width := range &widths {
				f.spectrum[m][band] += complex(width*real(wave), width*imag(wave))
			}
			wave *= step
		}
	}
}

// signature returns numbers that no turn or mirroring of a form changes: each band's strength in each harmonic,
// and the strength of the difference between neighbouring bands.
func (f *form) signature() (numbers []float32) {
	for _, bands := range f.spectrum {
		for band, c := range bands {
			numbers = append(numbers, float32(cmplx.Abs(c)))
			if band > 0 {
				numbers = append(numbers, float32(cmplx.Abs(c-bands[band-1])))
			}
		}
	}
	return numbers
}

// waves holds each harmonic at each step of a turn.
var waves = func() (all [turnSteps][harmonics + 1]complex128) {
	for step := range all {
		for m := range all[step] {
			all[step][m] = cmplx.Rect(1, 2*math.Pi*float64(m*step)/turnSteps)
		}
	}
	return all
}()

// differences returns the squared distance between two spectra, with f at each step of a turn.
func (f *form) differences(other *form) (squares [turnSteps]float64) {
	var products [harmonics + 1]complex128
	total := 0.0
	for m := range products {
		for band, a := range f.spectrum[m] {
			b := other.spectrum[m][band]
			products[m] += a * cmplx.Conj(b)
			total += real(a)*real(a) + imag(a)*imag(a) + real(b)*real(b) + imag(b)*imag(b)
		}
	}
	for step := range squares {
		shared := 0.0
		for m, wave := range &waves[step] {
			shared += real(products[m])*real(wave) - imag(products[m])*imag(wave)
		}
		squares[step] = total - 2*shared
	}
	return squares
}

// onto returns the map that lays f on another form, when it is turned by so many steps.
func (f *form) onto(other *form, step int) geom.Homography {
	turn := geom.NewRigid(2*math.Pi*float64(step)/turnSteps, geom.Point{})
	return f.toRound.Then(turn.Homography()).Then(other.toRound.Inverse())
}
