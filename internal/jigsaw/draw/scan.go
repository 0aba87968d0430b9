package draw

import (
	"image"
	"strconv"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/render"
	"puzzler/internal/stats"
)

// overview starts a drawing on the small copy of a scan, and returns the map from the scan's pixels to it.
func overview(scan *puzzle.Scan) (*render.Canvas, geom.Homography) {
	const (
		leastPiece = 52  // px that a piece needs to carry its number
		mostPixels = 4e6 // in a picture that is enlarged for that
		mostZoom   = 2
	)
	img, toPicture := scan.Overview.Pixels.Image(), scan.Overview.ToScan.Inverse()
	size, zoom := img.Bounds().Size(), 1.0
	if len(scan.Pieces) > 0 && size.X*size.Y < mostPixels {
		zoom = stats.Clamp(leastPiece/(scan.Pieces[0].Unit*toPicture[0]), 1, mostZoom)
	}
	zoomed := render.Resize(img, int(zoom*float64(size.X)+0.5), int(zoom*float64(size.Y)+0.5))
	return render.On(zoomed), toPicture.Then(geom.Resizing(zoom))
}

// Numbered returns a scan with each piece's outline, corners and number. Pieces with a fault are orange.
func Numbered(z *puzzle.Puzzle, scan int, skewLimit float64) *image.RGBA {
	dc, toPicture := overview(z.Scans[scan])
	for _, sighting := range z.Sightings[scan] {
		p, colour := sighting.Seen, render.Green
		if len(z.Faults(sighting.Piece, skewLimit)) > 0 {
			colour = render.Orange
		}
		trace(dc, p, toPicture, colour, 1.6)
		for _, corner := range p.Corners.Points().Map(toPicture.Apply) {
			if !p.Clump && !p.FreeForm {
				render.Rectangle(dc, corner.X-1.5, corner.Y-1.5, 4, 4, render.Vermilion)
			}
		}
		label, at := strconv.Itoa(z.Number(sighting.Piece)), toPicture.Apply(p.Inside())
		switch {
		case sighting.Doubtful:
			label += "?"
		case z.IsTurnedOver(sighting.Piece):
			label += " flip"
		}
		render.Label(dc, label, at.X, at.Y, stats.Clamp(p.Unit*toPicture[0]/4.5, 12, 26), colour)
	}
	for _, heap := range z.Scans[scan].Heaps {
		at := toPicture.Apply(heap)
		render.Label(dc, "not parted", at.X, at.Y, 16, render.Orange)
	}
	return dc.Image()
}

// Locate returns the scan that holds a piece, dimmed but for that piece.
func Locate(z *puzzle.Puzzle, index int) *image.RGBA {
	p := z.Own(index).Seen
	dc, toPicture := overview(z.Scans[z.Pieces[index].Scan])
	pixels := dc.Image()
	for i, v := range pixels.Pix {
		if i%4 != 3 {
			pixels.Pix[i] = v / 2
		}
	}
	paint(pixels, p, toPicture)
	trace(dc, p, toPicture, render.Yellow, 7)
	return pixels
}
