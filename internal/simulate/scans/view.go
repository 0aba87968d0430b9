package scans

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/paint"
)

// A view is how a scanner or camera sees a sheet. Its maps go from the sheet to pixels.
type view struct {
	size    image.Point
	scale   float64         // pixels to a piece, at the centre
	ground  geom.Homography // for the sheet itself
	top     geom.Homography // for the pictured face of the pieces
	shadow  geom.Point      // unit vector along which shadows fall
	dimmest geom.Point      // unit vector towards the least light
	glare   geom.Point      // pixel at which a photo's lamp is mirrored
}

// face maps the puzzle's coordinates to pixels, for a piece that lies at pose.
func (v view) face(pose geom.Rigid) geom.Homography { return pose.Homography().Then(v.top) }

// A hand-held phone. Lengths are in pieces.
const (
	cameraHeight   = 16 // over one sheet
	cardThickness  = 0.08
	maxCameraTilt  = 9    // degrees, about each axis
	maxCameraRoll  = 3    // degrees
	maxScaleChange = 0.12 // share, either way, from photo to photo
	tableMargin    = 0.5
)

func newView(o Options, sheet geom.Point, rng paint.Dice) view {
	v := view{scale: o.PieceSize, dimmest: geom.Polar(rng.Between(0, 2*math.Pi))}
	if !o.Photo {
		v.ground = geom.Homography{v.scale, 0, 0, 0, v.scale * (1 + o.Noise.Stretch), 0, 0, 0, 1}
		v.top = v.ground
		v.size = image.Pt(int(sheet.X*v.ground[0]), int(sheet.Y*v.ground[4]))
		v.shadow = geom.Pt(0.25, 1).Unit() // The lamp trails the sensor.
		return v
	}

	v.scale *= 1 + rng.Between(-maxScaleChange, maxScaleChange)
	angle := func(limit float64) float64 { return geom.Radians(rng.Between(-limit, limit)) }
	pitch, yaw := angle(maxCameraTilt), angle(maxCameraTilt)
	sinP, cosP := math.Sincos(pitch)
	sinY, cosY := math.Sincos(yaw)
	roll := geom.NewRigid(angle(maxCameraRoll), geom.Point{}).Homography()
	distance := cameraHeight * max(1, sheet.X/sheetLong, sheet.Y/sheetLong)
	// A pinhole aimed at the sheet's centre sees the plane at a given height above it.
	project := func(height float64) geom.Homography {
		focal := v.scale * distance
		camera := geom.Homography{
			focal * cosY, focal * sinY * sinP, -focal * sinY * cosP * height,
			0, focal * cosP, focal * sinP * height,
			-sinY, cosY * sinP, distance - cosY*cosP*height,
		}
		return geom.Scaling(1, sheet.Mul(-0.5)).Then(camera).Then(roll)
	}
	frame := geom.Bounds(rectangle(sheet).Map(project(0).Apply)).Grow(tableMargin * v.scale)
	intoFrame := geom.Scaling(1, frame.Min.Mul(-1))
	v.ground, v.top = project(0).Then(intoFrame), project(cardThickness).Then(intoFrame)
	v.size = image.Pt(int(frame.Size().X), int(frame.Size().Y))
	v.shadow = v.dimmest
	v.glare = geom.Pt(rng.Between(0, frame.Size().X), rng.Between(0, frame.Size().Y))
	return v
}

func rectangle(size geom.Point) geom.Polygon {
	return geom.Polygon{{}, {X: size.X}, size, {Y: size.Y}}
}
