package cli

import (
	"image"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"puzzler/internal/picture"
	"puzzler/internal/safefile"
	"puzzler/internal/simulate/phone"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/internal/testkit"
)

// whereIn moves to a folder with scans of a puzzle in "in", its box picture among them, and a photo of one piece.
func whereIn(t *testing.T) {
	t.Helper()
	options := scans.Options{Rows: 2, Cols: 3, PieceSize: 100, Seed: 4, Face: scans.Fronts}
	jigsawIn(t, scanstest.New(options))
	simulated, err := scans.New(t.Context(), options)
	must(t, err)
	photo, _ := phone.One(simulated, 1, 2, 110)
	must(t, picture.Save("in/box.png", simulated.Artwork()))
	must(t, picture.Save("piece.png", photo))
	must(t, picture.Save("blank.png", image.NewGray(image.Rect(0, 0, 120, 120))))
}

func TestWhereOnTheBox(t *testing.T) {
	whereIn(t)
	line := jigsawJSON[whereJSON](t, []byte(runJigsaw(t, "where piece.png --picture in/box.png --json -o found.jpg").want(t, exitOK).stdout))
	if p := line.Pieces[0]; !p.Sure || int(p.Places[0].X/100) != 2 || int(p.Places[0].Y/100) != 1 || !safefile.Exists("found.jpg") {
		t.Errorf("%+v", line)
	}
	runJigsaw(t, "where piece.png --picture in/box.png --hint").want(t, exitOK, "in the bottom right of the picture")
	runJigsaw(t, "where blank.png --picture in/box.png --json").want(t, exitNoAnswer, `"status":"not-found"`, "blank.png: no pieces found")
	runJigsaw(t, "where piece.png --picture blank.png").want(t, exitNoAnswer, "no piece is on this box picture")
	runJigsaw(t, "where piece.png --picture lost.png").want(t, exitBadInput, "lost.png")
	runJigsaw(t, "where piece.png").want(t, exitBadInput, "--picture BOX", "--scans IN")
	runJigsaw(t, "where piece.png --picture in/box.png --pieces -1").want(t, exitBadInput, "--pieces")

	before := jigsawFile(t, "in/box.png")
	runJigsaw(t, "where piece.png --picture in/box.png -o in/box.png")
	if !slices.Equal(jigsawFile(t, "in/box.png"), before) {
		t.Error("the box picture was overwritten")
	}
}

func TestWhereInASolutionChangesNothing(t *testing.T) {
	whereIn(t)
	runJigsaw(t, "solve in out --picture in/box.png -i 101").want(t, exitOK, "6 pieces in 1 scan")
	contents := func() map[string]string {
		files := map[string]string{}
		must(t, fs.WalkDir(os.DirFS("out"), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files[path] = string(jigsawFile(t, filepath.Join("out", path)))
			}
			return err
		}))
		return files
	}
	before := contents()
	line := jigsawJSON[whereJSON](t, []byte(runJigsaw(t, "where piece.png --scans in --out out --picture in/box.png -i 101 --json").want(t, exitOK).stdout))
	place := line.Pieces[0].Places[0]
	listed := jigsawReport(t, "out/solution.json").Pieces[place.Number-101]
	if *place.Row != 1 || *place.Col != 2 || place.X != listed.X || !slices.Equal(place.Neighbours, listed.Neighbours) {
		t.Errorf("it is %+v, %+v", place, place.Known)
	}
	runJigsaw(t, "where piece.png --scans in/scan-001.jpg").want(t, exitOK, "beside pieces")
	if !maps.Equal(contents(), before) || safefile.Exists("in/scan-001-solved") {
		t.Error("an output folder was changed or made")
	}
	runJigsaw(t, "solve in/scan-001.jpg other --picture blank.png").want(t, exitOK, "blank.png: the box picture does not show these pieces")
}

func TestWhereDemo(t *testing.T) {
	testkit.Long(t)
	jigsawIn(t, scanstest.Box{})
	runJigsaw(t, "demo where out").want(t, exitOK, "6 pieces", "turn it", "too plain to place", filepath.Join("out", "demo-pieces-where.jpg"))
}
