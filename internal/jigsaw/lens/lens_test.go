package lens_test

import (
	"math"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/stats"
)

// unevenness returns by what share the pieces' sizes, mapped to the table, stray from their true proportions.
func unevenness(seen, truth []*piece.Piece, toTable func(scan int) geom.Homography) float64 {
	var ratios []float64
	for i, p := range seen {
		ratios = append(ratios, math.Sqrt(p.Outline.Map(toTable(p.Scan).Apply).Area())/truth[i].Size)
	}
	return stats.Quantile(ratios, 1)/stats.Quantile(ratios, 0) - 1
}

func TestSlantAndScaleAreReadFromThePieces(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 6, Cols: 7, AnyAngle: true}, nil)
	size := box.Frames()[0].Size
	cameras := []geom.Homography{{1, 0, 0, 0, 1, 0, 0, 0.25 / size.Y, 1}, geom.Scaling(2.5, geom.Point{})}
	var seen, truth []*piece.Piece
	for scan, camera := range cameras {
		for _, p := range box.Pieces {
			if p.Scan == 0 {
				seen, truth = append(seen, p.Mapped(camera)), append(truth, p)
				seen[len(seen)-1].Scan = scan
			}
		}
	}
	l := lens.Estimate([]lens.Frame{{Size: size}, {Size: size.Mul(2.5)}}, seen)
	before := unevenness(seen[:len(seen)/2], truth, func(int) geom.Homography { return geom.Scaling(1, geom.Point{}) })
	after := unevenness(seen, truth, func(scan int) geom.Homography { return l.Views[scan].ToTable })
	if before < 0.25 || after > 0.1 {
		t.Errorf("sizes differ by %.2f as pictured, and by %.2f on the table", before, after)
	}
}

func TestTheCutsWidthIsLearnedFromSeams(t *testing.T) {
	const width, knob, points = 0.02, 0.15, 24 // units
	box := jigsawtest.New(t, scans.Options{Rows: 3, Cols: 4}, nil)
	correction := lens.For(box.Frames(), box.Pieces).Correct()
	for seam := range 20 {
		tab, hole := geom.Polar(float64(seam)).Mul(2), geom.Polar(float64(3*seam))
		var contacts []lens.Contact
		for i := range points {
			outward := geom.Polar(2 * math.Pi * float64(i) / points)
			contacts = append(contacts, lens.Contact{
				A:     lens.Touch{At: tab.Add(outward.Mul(knob)), Normal: outward},
				B:     lens.Touch{At: hole.Add(outward.Mul(knob + width)), Normal: outward.Mul(-1)},
				Apart: width, Weight: 1e6,
			})
		}
		correction.Add(0, 0, contacts)
	}
	if gap := correction.Lens().Gap(); math.Abs(gap/width-1) > 0.1 {
		t.Errorf("the gap is %.4f, want %.4f", gap, width)
	}
}
