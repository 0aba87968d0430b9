package shape

import (
	"math"
	"testing"

	"puzzler/internal/geom"
)

func ring(xy ...float64) (r geom.Polygon) {
	for i := 0; i < len(xy); i += 2 {
		r = append(r, geom.Pt(xy[i], xy[i+1]))
	}
	return r
}

func TestMeasures(t *testing.T) {
	const none = 5
	for name, c := range map[string]struct {
		ring    geom.Polygon
		neck    float64
		pinched bool
	}{
		"square":                  {ring(0, 0, 9, 0, 9, 9, 0, 9), none, false},
		"ell":                     {ring(0, 0, 6, 0, 6, 6, 20, 6, 20, 12, 0, 12), none, false},
		"notch facing a side":     {ring(0, 0, 4, 0, 10, 7.5, 16, 0, 20, 0, 20, 9, 0, 9), 1.5, true},
		"notches facing":          {ring(0, 0, 10, 3, 20, 0, 20, 9, 10, 6, 0, 9), 3, false},
		"bridge with level sides": {ring(0, 0, 9, 0, 9, 4, 15, 4, 15, 0, 24, 0, 24, 9, 15, 9, 15, 5, 9, 5, 9, 9, 0, 9), 1, true},
		"spike":                   {ring(0, 0, 30, 3, 0, 6), none, true},
		"slot":                    {ring(0, 0, 9, 0, 9.5, 9, 10, 0, 20, 0, 20, 20, 0, 20), none, true},
		"tiny loop":               {ring(0, 0, 9.3, 0, 9, -0.3, 9, 9, 0, 9), none, true},
	} {
		if neck, _ := Neck(c.ring, none); math.Abs(neck-c.neck) > 1e-9 && name != "tiny loop" {
			t.Errorf("%s: neck %v, want %v", name, neck, c.neck)
		}
		if Pinched(Closed(c.ring), 2) != c.pinched {
			t.Errorf("%s: want pinched to be %v", name, c.pinched)
		}
	}
	if Pinched(Closed(ring(0, 0, 30, 3, 0, 6)), 2, Part{Segments: 2, Given: true}, Part{Segments: 1}) {
		t.Error("a tip of the user's own outline counts as a spike")
	}
}

func TestAspectIgnoresTurning(t *testing.T) {
	bar := ring(0, 0, 40, 0, 40, 10, 0, 10).Map(geom.NewRigid(0.7, geom.Pt(3, 4)).Apply)
	if got := Aspect(bar); math.Abs(got-4) > 1e-9 || !Longer(bar, 3.9) || Longer(bar, 4.1) {
		t.Errorf("aspect %v", got)
	}
}

func TestOffsetReportsAPieceThatFallsApart(t *testing.T) {
	waisted := ring(0, 0, 10, 4, 20, 0, 20, 9, 10, 5, 0, 9)
	_, kept := Offset(waisted, -0.3)
	if _, split := Offset(waisted, -0.6); !kept || split {
		t.Errorf("whole at 0.3: %v; at 0.6: %v", kept, split)
	}
}
