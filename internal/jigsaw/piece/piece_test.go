package piece_test

import (
	"bytes"
	"encoding/gob"
	"errors"
	"image"
	"math"
	"slices"
	"testing"

	"puzzler/cut"
	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/segment"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/simulate/scans"
)

func TestCornersGiveEachPieceItsFlatsAndEachSpotItsSide(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 3, Cols: 4, AnyAngle: true}, nil)
	for i, truth := range box.Key() {
		p, flats := box.Pieces[i], 0
		for _, onBorder := range []bool{truth.Row == 0, truth.Row == 2, truth.Col == 0, truth.Col == 3} {
			if onBorder {
				flats++
			}
		}
		if p.Flats() != flats || p.Shapeless() {
			t.Errorf("row %d, column %d has %d flats and doubt %.0f", truth.Row, truth.Col, p.Flats(), p.Doubt)
		}
		for side := range 4 {
			if got := p.SideAt(p.Middle(side)); got != side {
				t.Errorf("the middle of side %d is on side %d", side, got)
			}
		}
	}
}

func TestACutIsToldByItsUsualPiece(t *testing.T) {
	for style, irregular := range map[cut.Style]bool{cut.Grid: false, cut.Hex: true} {
		pieces := jigsawtest.New(t, scans.Options{Rows: 6, Cols: 6, Style: style}, nil).Pieces
		if piece.Irregular(pieces) != irregular || piece.Rectangular(pieces) == irregular {
			t.Errorf("%s: irregular is %v", style, !irregular)
		}
	}
}

func TestAClumpLeavesOutItsHoles(t *testing.T) {
	square := func(from, to float64) segment.Cutout {
		outline := geom.Polygon{{X: from, Y: from}, {X: to, Y: from}, {X: to, Y: to}, {X: from, Y: to}}.Resample(400)
		return segment.Cutout{Outline: outline, Trust: make([]float32, len(outline))}
	}
	p := piece.NewClump(image.NewGray(image.Rect(0, 0, 520, 520)), square(10, 510), []segment.Cutout{square(110, 410)}, 100)
	if math.Abs(p.Size-400) > 1 || p.Centre.Dist(geom.Pt(260, 260)) > 1 || p.Holes[0].Outline.Area() > 0 {
		t.Errorf("size %.0f, centre %v, and the hole has area %.0f", p.Size, p.Centre, p.Holes[0].Outline.Area())
	}
	if region := p.Region(); region.Contains(p.Centre) || !region.Contains(geom.Pt(50, 300)) || !region.Contains(p.Inside()) {
		t.Errorf("the region is wrong, or %v is not in it", p.Inside())
	}
}

func TestRimsSurviveTheCache(t *testing.T) {
	var stream bytes.Buffer
	var back piece.Piece
	rims := piece.Rims{{Near: [3]uint8{1, 2, 3}, Deep: [3]uint8{4, 5, 6}, Deeper: [3]uint8{7, 8, 9}}, {Deeper: [3]uint8{2: 255}}}
	err := errors.Join(gob.NewEncoder(&stream).Encode(piece.Piece{Rim: rims}), gob.NewDecoder(&stream).Decode(&back))
	if err != nil || !slices.Equal(back.Rim, rims) {
		t.Errorf("%v came back as %v (%v)", rims, back.Rim, err)
	}
}
