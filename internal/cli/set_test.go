package cli

import (
	"encoding/json"
	"image"
	"image/draw"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/picture"
	"puzzler/internal/render"
	"puzzler/internal/simulate/tables"
)

const setPhotoScale = 0.5

var setExample = sync.OnceValue(tables.Example)

// setPhotos moves to a new folder that holds table.jpg, empty.png and wiped.jpg, whose sixth card is blank.
func setPhotos(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	side := int(setPhotoScale * float64(setExample().Image.Bounds().Dx()))
	table, wiped := render.Fit(setExample().Image, side), render.Fit(setExample().Image, side)
	box := geom.Bounds(setExample().Cards[5].Corners.Map(geom.Scaling(setPhotoScale, geom.Point{}).Apply)).Grow(-11).Pixels()
	draw.Draw(wiped, box, image.NewUniform(wiped.At(box.Min.X+box.Dx()/2, box.Min.Y+8)), image.Point{}, draw.Src)
	for name, img := range map[string]image.Image{"table.jpg": table, "wiped.jpg": wiped, "empty.png": image.NewGray(image.Rect(0, 0, 90, 60))} {
		if err := picture.Save(name, img); err != nil {
			t.Fatal(err)
		}
	}
}

func setResults(t *testing.T, o outcome) (results []setResultJSON) {
	t.Helper()
	for line := range strings.Lines(o.stdout) {
		var result setResultJSON
		if err := json.Unmarshal([]byte(line), &result); err != nil {
			t.Fatalf("%v in %q", err, line)
		}
		results = append(results, result)
	}
	return results
}

func setWantFiles(t *testing.T, paths ...string) {
	t.Helper()
	for _, path := range paths {
		if _, err := os.Stat(filepath.FromSlash(path)); err != nil {
			t.Error(err)
		}
	}
}

func TestSetDemo(t *testing.T) {
	t.Chdir(t.TempDir())
	run(t, "set", "demo", "-s").want(t, 0, "12 cards:", "#1  2 red striped ovals", "3 SETs:")
	setWantFiles(t, "images/solved/demo-solved.jpg")
}

func TestSetBatchGoesOnAndExitsWithTheWorstCode(t *testing.T) {
	setPhotos(t)
	results := setResults(t, run(t, "set", "--json", "-i", "missing.jpg", "empty.png", "table.jpg").want(t, 2, "missing.jpg"))
	if len(results) != 3 || results[0].Status != "error" || results[1].Status != "not-found" || results[2].Status != "read" {
		t.Fatalf("got %+v", results)
	}
	if read := results[2]; !read.Certain || len(read.Cards) != 12 || len(read.Sets) != 3 || read.Cards[0].Name != "2-red-striped-oval" {
		t.Errorf("got %+v", read)
	}
	run(t, "set", ".").want(t, 1, "empty.png: no SET cards found", "table.jpg\n12 cards")
}

func TestSetHintAndAnnotateGiveNoSetAway(t *testing.T) {
	setPhotos(t)
	if out := run(t, "set", "table.jpg", "--hint", "-o", "out").want(t, 0, "3 SETs.", "Hint:").stdout; strings.Count(out, "#") != 1 {
		t.Errorf("the hint names more than one card:\n%s", out)
	}
	if hint := setResults(t, run(t, "set", "table.jpg", "--hint", "--json"))[0]; hint.Sets != nil || *hint.SetCount != 3 || hint.Hint == nil {
		t.Errorf("got %+v", hint)
	}
	if out := run(t, "set", "-i", "table.jpg", "-a", "-o", "out").want(t, 0, "#12").stdout; strings.Contains(out, "SET") {
		t.Errorf("--annotate solved:\n%s", out)
	}
	setWantFiles(t, "out/table-hint.jpg", "out/table-annotated.jpg")
}

func TestSetDoubtIsShownAndCorrected(t *testing.T) {
	setPhotos(t)
	run(t, "set", "wiped.jpg").want(t, 0, "#12  unread", "among the cards as read", "--card N=NAME")
	run(t, "set", "wiped.jpg", "--hint").want(t, 0, "#12  unread")
	fixed := setResults(t, run(t, "set", "wiped.jpg", "--json", "--card", "12="+setExample().Cards[5].Name()))[0]
	if !fixed.Certain || len(fixed.Sets) != 3 {
		t.Errorf("got %+v", fixed)
	}
}

func TestSetSaysNoSetForCertainOnlyWithoutDoubt(t *testing.T) {
	setPhotos(t)
	args := []string{"set", "wiped.jpg"}
	for card := range strings.FieldsSeq("3 4 5 6 7 8 9 10 11") {
		args = append(args, "--card", card+"=none")
	}
	run(t, args...).want(t, 0, "No SET among the cards as read, but that is not certain.")
	run(t, append(args, "--card", "12=none")...).want(t, 0, "No SET, for certain.")
}

func TestSetKeepsOutputsApart(t *testing.T) {
	setPhotos(t)
	if err := os.Rename("wiped.jpg", "table-solved.jpg"); err != nil {
		t.Fatal(err)
	}
	run(t, "set", "table.jpg", "table-solved.jpg", "-o", ".", "--steps", "steps").want(t, 0)
	setWantFiles(t, "table-solved-2.jpg", "table-solved-solved.jpg", "steps/index.html")
}

func TestSetUsage(t *testing.T) {
	setPhotos(t)
	for args, message := range map[string]string{
		"":                                     "name a photo",
		"table.jpg --hint -a":                  "one of the two",
		"table.jpg wiped.jpg --card 1=none":    "one picture",
		"table.jpg --card red":                 "5=2-red-striped-oval",
		"table.jpg --card 1=2-red-oval":        "lacks a shading",
		"table.jpg --card 20=1-red-open-oval":  "no card 20",
		"table.jpg -o table.jpg/inside-a-file": "table.jpg",
		"train --cards 0 x.model":              "at least 1",
	} {
		run(t, append([]string{"set"}, strings.Fields(args)...)...).want(t, 2, message)
	}
}
