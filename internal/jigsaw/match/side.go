package match

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/colour"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/stats"
)

// Side names one side of one piece: four times the piece's index, plus 0 to 3 clockwise.
type Side int32

// SideOf returns side k of a piece, for any k.
func SideOf(piece, k int) Side { return Side(4*piece + k&3) }

// Piece returns the index of the side's piece.
func (s Side) Piece() int { return int(s) >> 2 }

// Index returns which of its piece's sides this is, from 0 to 3.
func (s Side) Index() int { return int(s) & 3 }

// Next returns the side k places further clockwise on the same piece.
func (s Side) Next(k int) Side { return SideOf(s.Piece(), s.Index()+k) }

// Pair is two sides that may mate.
type Pair struct{ A, B Side }

// Ordered returns the pair with the lower side first.
func (p Pair) Ordered() Pair { return Pair{min(p.A, p.B), max(p.A, p.B)} }

// samples is the number of points along a side: about one to every fortieth of a piece.
const samples = 64

// profile is a side as it lies on the table, running clockwise, less its centre.
type profile struct {
	points, normals [samples]geom.Point
	trust           [samples]float32
	rim             [samples]colour.Point
	centre          geom.Point
	spacing         float64 // between points
	seen            float64 // mean trust
	flatness        float64
	rough           float32 // log of how much rougher than usual the outlines of its scan are
	ends            [2]end  // at the first point and at the last
}

// end is what lies round the corner from a side.
type end struct {
	trust    float64
	flatness float64    // of the side there
	away     geom.Point // its direction from the corner
}

// profiles returns the four sides of a piece as the lens sees them.
func profiles(p *piece.Piece, l *lens.Lens, printed colour.Edge) [4]profile {
	const (
		tipReach = 4 // outline points on either side of a corner that its worn tip spoils
		mostLag  = 8 // outline points by which a sample's nearest one may fall behind an even pace
	)
	placed := make(geom.Polygon, len(p.Outline))
	for i, at := range p.Outline {
		placed[i] = l.Place(p.Scan, at, p.Outline.Outward(i, 2))
	}
	var corners [4]geom.Point
	var flatness [4]float64
	for k, c := range p.Corners {
		corners[k] = l.Place(p.Scan, c.At, p.Outline.Outward(c.Index, 2*tipReach))
		swelling := corners[k].Sub(l.Views[p.Scan].ToTable.Apply(c.At))
		corners[k] = corners[k].Add(swelling.Mul(math.Sqrt2 - 1))
		flatness[k] = p.Flatness(k)
	}
	var out [4]profile
	for k := range out {
		s, span := &out[k], p.Span(k)
		path := append(make([]geom.Point, 0, len(span)+2), corners[k])
		for _, i := range span[min(tipReach, len(span)/2):max(len(span)-tipReach, len(span)/2)] {
			path = append(path, placed[i])
		}
		s.setShape(geom.Resample(append(path, corners[(k+1)%4]), samples))
		nearest := 0
		for n := range samples {
			at := s.points[n].Add(s.centre)
			for nearest+1 < len(span) && (nearest < n*len(span)/samples-mostLag || placed[span[nearest+1]].Dist2(at) < placed[span[nearest]].Dist2(at)) {
				nearest++
			}
			s.trust[n], s.rim[n] = p.Trust[span[nearest]], printed.Point(span[nearest])
			s.seen += float64(s.trust[n]) / samples
		}
		s.flatness = flatness[k]
		s.ends[0] = end{cornerTrust(p, k), flatness[(k+3)%4], corners[(k+3)%4].Sub(corners[k]).Unit()}
		s.ends[1] = end{cornerTrust(p, (k+1)%4), flatness[(k+1)%4], corners[(k+2)%4].Sub(corners[(k+1)%4]).Unit()}
	}
	return out
}

// cornerTrust is high when both arms of a corner were seen.
func cornerTrust(p *piece.Piece, corner int) float64 {
	const arm = 12 // outline points
	var before, after float32
	for k := 1; k <= arm; k++ {
		before += p.Trust[(p.Corners[corner].Index-k+len(p.Trust))%len(p.Trust)]
		after += p.Trust[(p.Corners[corner].Index+k)%len(p.Trust)]
	}
	return float64(min(before, after)) / arm
}

func (s *profile) setShape(points []geom.Point) {
	s.centre, s.spacing = geom.Mean(points), geom.Length(points)/(samples-1)
	for n, at := range points {
		s.points[n] = at.Sub(s.centre)
		s.normals[n] = points[max(n-1, 0)].Sub(points[min(n+1, samples-1)]).Perp().Unit()
	}
}

// border reports a side so flat that no mate is sought for it.
func (s *profile) border() bool {
	const flat, seen = 0.9, 0.5 // chance; share of the side
	return s.flatness > flat && s.seen > seen
}

// roughness returns how far a side's points typically stray from the course of their neighbours.
func (s *profile) roughness() float64 {
	const (
		reach   = 2   // points between those compared
		typical = 0.4 // quantile, which leaves out the bends of a tab
	)
	strays := make([]float64, 0, samples)
	for i := 2*reach + endSkip; i+2*reach+endSkip < samples; i++ {
		near, far := s.points[i-reach].Add(s.points[i+reach]), s.points[i-2*reach].Add(s.points[i+2*reach])
		strays = append(strays, math.Abs(near.Mul(4).Sub(far).Mul(1.0/6).Sub(s.points[i]).Dot(s.normals[i])))
	}
	return stats.Quantile(strays, typical)
}
