package lens

import "puzzler/internal/geom"

// Saved is a lens in a form that can be encoded.
type Saved struct {
	Views  []savedView
	Swells [][swellTerms]float64
}

type savedView struct {
	ToTable                     geom.Homography
	Centre                      geom.Point
	Tilt, Radius, Pixels, Swell float64
	Setting, Pieces             int
}

// Save returns all that the lens knows.
func (l *Lens) Save() Saved {
	s := Saved{Swells: l.swells}
	for _, v := range l.Views {
		s.Views = append(s.Views, savedView{v.ToTable, v.centre, v.Tilt, v.radius, v.pixels, v.swell, v.setting, v.pieces})
	}
	return s
}

// Restore returns the lens that was saved.
func (s Saved) Restore() *Lens {
	l := &Lens{swells: s.Swells}
	for _, v := range s.Views {
		l.Views = append(l.Views, View{v.ToTable, v.Tilt, v.Centre, v.Radius, v.Pixels, v.Setting, v.Swell, v.Pieces})
	}
	return l
}
