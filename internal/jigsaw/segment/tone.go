package segment

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// tone is a colour as brightness and two chroma values that are zero for grey,
// so that a shadow scales all three alike.
type tone struct{ y, cb, cr float32 }

func toneAt(c raster.Color, p geom.Point) tone {
	y, cb, cr := c.Levels(p)
	return tone{y, cb - raster.NoChroma, cr - raster.NoChroma}
}

func (t tone) plus(u tone) tone     { return tone{t.y + u.y, t.cb + u.cb, t.cr + u.cr} }
func (t tone) minus(u tone) tone    { return tone{t.y - u.y, t.cb - u.cb, t.cr - u.cr} }
func (t tone) times(k float32) tone { return tone{t.y * k, t.cb * k, t.cr * k} }
func (t tone) dot(u tone) float32   { return t.y*u.y + t.cb*u.cb + t.cr*u.cr }
func (t tone) length() float32      { return sqrt32(t.dot(t)) }

func sqrt32(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// positive is max(v, 0), by the sign bit. That is much quicker, as max must heed NaN.
func positive(v float32) float32 {
	bits := int32(math.Float32bits(v))
	return math.Float32frombits(uint32(bits &^ (bits >> 31)))
}

// share limits v to the range from 0 to 1.
func share(v float32) float32 { return positive(v) - positive(v-1) }

const (
	tintWeight = 2   // a change of hue tells more than one of brightness, which light also causes
	shadowTint = 0.3 // levels of tint that a shadow may have for each level of darkening
)

// lightAxis returns the unit direction in which more light moves a background.
func lightAxis(background tone) tone {
	const floor = 25 // levels added so that the axis of black is grey, not noise
	background.y += floor
	return background.times(1 / background.length())
}

// unlikeness combines a change along the axis of light and the square of that across it.
// A darkening counts only by the given share, and excuses the slight tint that shadows have.
func unlikeness(light, tint2, darkShare float32) float32 {
	darker := positive(-light)
	tint2, light = positive(tint2-shadowTint*shadowTint*darker*darker), light+(1-darkShare)*darker
	return sqrt32(light*light + tintWeight*tintWeight*tint2)
}
