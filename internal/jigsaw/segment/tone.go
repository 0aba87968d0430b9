package segment

import (
	"math"

	"puzzler/internal/raster"
)

// tone is a colour as brightness and two chroma values that are zero for grey,
// so that a shadow scales all three alike.
type tone [3]float32

func toneOf(v [3]float32) tone { return tone{v[0], v[1] - raster.NoChroma, v[2] - raster.NoChroma} }

func (t tone) plus(u tone) tone     { return tone{t[0] + u[0], t[1] + u[1], t[2] + u[2]} }
func (t tone) minus(u tone) tone    { return tone{t[0] - u[0], t[1] - u[1], t[2] - u[2]} }
func (t tone) times(k float32) tone { return tone{t[0] * k, t[1] * k, t[2] * k} }
func (t tone) dot(u tone) float32   { return t[0]*u[0] + t[1]*u[1] + t[2]*u[2] }
func (t tone) length() float32      { return sqrt32(t.dot(t)) }

func sqrt32(v float32) float32 { return float32(math.Sqrt(float64(max(v, 0)))) }

const (
	tintWeight = 2   // a change of hue tells more than one of brightness, which light also causes
	shadowTint = 0.3 // levels of tint that a shadow may have for each level of darkening
)

// lightAxis returns the unit direction in which more light moves a background.
func lightAxis(background tone) tone {
	const floor = 25 // levels added so that the axis of black is grey, not noise
	background[0] += floor
	return background.times(1 / background.length())
}

// unlikeness combines a change along the axis of light and the square of that across it.
// A darkening counts only by the given share, and excuses the slight tint that shadows have.
func unlikeness(light, tint2, darkShare float32) float32 {
	if light < 0 {
		tint2, light = max(tint2-shadowTint*shadowTint*light*light, 0), darkShare*light
	}
	return sqrt32(light*light + tintWeight*tintWeight*tint2)
}
