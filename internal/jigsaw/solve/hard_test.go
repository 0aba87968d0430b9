package solve_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"slices"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/raster"
	"puzzler/internal/render"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/internal/simulate/score"
	"puzzler/internal/stats"
	"puzzler/internal/testkit"
)

// compressed returns a box as it comes back from JPEG files.
func compressed(t *testing.T, box scanstest.Box, quality int) scanstest.Box {
	t.Helper()
	var pages []scanstest.Page
	for _, page := range box.Pages {
		var file bytes.Buffer
		err := jpeg.Encode(&file, page.Image, &jpeg.Options{Quality: quality})
		if err == nil {
			page.Image, err = jpeg.Decode(&file)
		}
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, page)
	}
	box.Pages = pages
	return box
}

func TestRingingRoundSmallColouredPieces(t *testing.T) {
	notShort(t)
	solveWell(t, compressed(t, scanstest.New(scans.Options{Rows: 4, Cols: 5, PieceSize: 100, Face: scans.Fronts, Background: scans.Paper, AnyAngle: true}), 90))
	solveWell(t, compressed(t, scanstest.New(scans.Options{Rows: 5, Cols: 6, PieceSize: 80, Face: scans.Fronts, Seed: 2}), 90))
}

func TestBlackPrintIsFoundByItsBrokenRim(t *testing.T) {
	notShort(t)
	box := scanstest.New(scans.Options{Rows: 3, Cols: 4, PieceSize: 140, Seed: 2})
	size, black := box.Pages[0].Image.Bounds().Size(), color.Gray{15}
	dc := render.Blank(size.X, size.Y, black)
	for i, outline := range box.Pages[0].Outlines {
		render.Fill(dc, outline, color.Gray{170})
		if i%4 != 1 {
			continue
		}
		rim, inside := outline.Resample(400), make(geom.Polygon, 400)
		for k, at := range rim {
			inside[k] = at.Sub(rim.Outward(k, 2).Mul(1.5))
			if k%40 < 3 {
				inside[k] = at.Add(rim.Outward(k, 2))
			}
		}
		render.Fill(dc, inside, black)
	}
	box.Pages[0].Image = dc.Image()
	solveWell(t, box)
}

func TestAMostlyEmptySheet(t *testing.T) {
	notShort(t)
	box := scanstest.New(scans.Options{Rows: 6, Cols: 8, PieceSize: 120, Seed: 3, Face: scans.Fronts, AnyAngle: true, Photo: true})
	box.Pages = box.Pages[len(box.Pages)-1:]
	if found, want := len(extract(t, box)[0].Pieces), len(box.Pages[0].Outlines); found != want || want > 10 {
		t.Errorf("found %d of %d pieces", found, want)
	}
}

func TestManyCopiesOfAPageCountOnce(t *testing.T) {
	notShort(t)
	box := other()
	for _, quality := range []int{95, 85, 75, 65} {
		box = box.With(compressed(t, other(), quality).As(fmt.Sprint(quality, ".jpg")))
	}
	if z := collect(t, extract(t, box), puzzle.Numbering{}); len(z.Pieces) != 12 {
		t.Errorf("%d pieces: %v", len(z.Pieces), z.Warnings(0))
	}
}

func TestAPieceInItsLostTwinsPlaceIsNotSure(t *testing.T) {
	notShort(t)
	for seed := range uint64(2) {
		box := scanstest.New(scans.Options{Rows: 6, Cols: 10, PieceSize: 70, Twins: true, Missing: 0.4, Seed: seed})
		if marks := score.Solution(placed(solvePages(t, extract(t, box))), box.Truth); marks.WrongSure > 0 || marks.Right == 0 {
			t.Errorf("seed %d: %+v", seed, marks)
		}
	}
}

func TestDarkPrintThatFillsItsPicture(t *testing.T) {
	notShort(t)
	const size, frame = 160, 300 // px
	for i, outline := range other().Pages[0].Outlines[:4] {
		outline = outline.Map(geom.Scaling(size/pieceSize, geom.Pt(frame/2, frame/2).Sub(outline.Centroid().Mul(size/pieceSize))).Apply)
		dc := render.Blank(frame, frame, color.Gray{15})
		render.Fill(dc, outline, color.RGBA{28, 24, 17, 255})
		found := extract(t, pageOf(dc.Image()))[0].Pieces
		if len(found) != 1 || math.Abs(found[0].Outline.Area()/outline.Area()-1) > 0.05 {
			t.Errorf("piece %d is not found whole: %d found", i, len(found))
		}
	}
}

func TestAHairThatClosesTheGapBetweenTwoPieces(t *testing.T) {
	notShort(t)
	page := other().Pages[0]
	for i, outline := range page.Outlines[:len(page.Outlines)-1] {
		a, b := outline.Centroid(), page.Outlines[i+1].Centroid()
		if a.Dist(b) > 2*pieceSize {
			continue
		}
		dc := render.Overlay(page.Image, 0)
		for _, off := range []geom.Point{{Y: -0.45 * pieceSize}, {Y: 0.1 * pieceSize}} {
			render.Polyline(dc, geom.Polygon{a.Add(off), b.Add(off)}, color.Gray{150}, 1)
		}
		if found := len(extract(t, pageOf(dc.Image()))[0].Pieces); found != len(page.Outlines) {
			t.Errorf("a hair after piece %d: found %d of %d pieces", i+1, found, len(page.Outlines))
		}
	}
}

// blackened returns a scan on black with all print up to a level as dark as the ground.
func blackened(img image.Image, level float64) image.Image {
	const ground = 24 // levels
	planes := raster.Split(img, img.Bounds(), 1)
	for i, y := range planes.Y.Pix {
		kept := stats.Clamp((float64(y)-level)/30, 0, 1)
		planes.Y.Pix[i] = min(y, uint8(ground+kept*(float64(y)-ground)))
		for _, chroma := range []*raster.Gray{planes.Cb, planes.Cr} {
			chroma.Pix[i] = uint8(raster.NoChroma + kept*(float64(chroma.Pix[i])-raster.NoChroma))
		}
	}
	return planes.Image()
}

func TestAGuessedOutlineMakesNoPlaceSure(t *testing.T) {
	notShort(t)
	seeds := uint64(1)
	if testkit.IsLong() {
		seeds = 6
	}
	for seed := range seeds {
		box := scanstest.New(scans.Options{Rows: 7, Cols: 8, PieceSize: 80, Face: scans.Fronts, Seed: seed})
		for i, page := range box.Pages {
			box.Pages[i].Image = blackened(page.Image, 120-5*float64(seed))
		}
		s := solvePages(t, extract(t, box))
		marks := jigsawtest.Box{Puzzle: s.Puzzle, Truth: box.Truth}.Marks(s.Layout)
		faint := slices.DeleteFunc(slices.Clone(s.Pieces), func(p *piece.Piece) bool { return !p.Faint() })
		t.Logf("%+v, %d faint, %d sure", marks, len(faint), s.Sure())
		if marks.WrongSure > 0 || marks.Right == 0 || len(faint) == 0 {
			t.Errorf("seed %d: %+v", seed, marks)
		}
	}
}
