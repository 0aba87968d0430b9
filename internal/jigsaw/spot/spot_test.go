package spot

import (
	"image"
	"reflect"
	"testing"

	"puzzler/internal/raster"
)

func TestTheShippedModelIsOfThisShape(t *testing.T) {
	if shipped, err := net(); err != nil || !reflect.DeepEqual(shipped.UNetSpec, Spec()) {
		t.Errorf("train it again: %v", err)
	}
}

// tiles returns bright squares that cover two thirds of a dark ground.
func tiles(side int) raster.Color {
	picture := raster.NewColor(side, side)
	for i := range picture.Y.Pix {
		picture.Y.Pix[i] = 30
		if image.Pt(i%side%40, i/side%40).In(image.Rect(4, 4, 37, 37)) {
			picture.Y.Pix[i] = 200
		}
	}
	return picture
}

func TestTheGroundIsWhatRunsOnBetweenThePieces(t *testing.T) {
	for i, g := range NewInput(tiles(200), nil).grounds.Crop(image.Rect(0, 0, 13, 13)).Pix {
		if g[0] < 25 || g[0] > 35 {
			t.Fatalf("place %d has a ground of %.0f levels", i, g[0])
		}
	}
}

func TestOnlyASmallPictureIsFramed(t *testing.T) {
	framed, margin := Framed(tiles(40))
	if margin == 0 || framed.Y.At(0, 0) != 30 || framed.Y.At(margin+4, margin+4) != 200 {
		t.Errorf("a margin of %d px and %d levels", margin, framed.Y.At(0, 0))
	}
	if _, margin := Framed(tiles(200)); margin != 0 {
		t.Error("a large picture is framed")
	}
}

func TestMirrorsDifferAndCanBeUndone(t *testing.T) {
	seen, plane := map[string]bool{}, &raster.Gray{W: 3, H: 2, Pix: []uint8("abcdef")}
	for way := range Mirrors {
		seen[string(Mirror(plane, way).Pix)] = true
		if back := Mirror(Mirror(plane, way), undoing(way)); !reflect.DeepEqual(back, plane) {
			t.Errorf("way %d comes back as %s", way, back.Pix)
		}
	}
	if len(seen) != Mirrors {
		t.Error(seen)
	}
}
