package web

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"net/http"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/internal/testkit"
)

// addBox makes a project of some pages, and returns its pieces.
func (a *app) addBox(name string, box scanstest.Box) []pieceView {
	a.t.Helper()
	a.do("POST", "/api/jigsaws", map[string]string{"name": name}).want(http.StatusOK)
	for _, page := range box.Pages {
		a.do("PUT", "/api/jigsaws/"+name+"/scans/"+page.Name, jpegBytes(page.Image)).want(http.StatusOK)
	}
	return decode[piecesReply](a.do("GET", "/api/jigsaws/"+name+"/pieces", nil)).Pieces
}

func TestBrowserAPieceThatLiesFaceDown(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	o := scans.Options{Rows: 3, Cols: 4, PieceSize: 100, Seed: 2, AnyAngle: true}
	down := scanstest.New(o).Only(func(p scans.Piece) bool { return p.Row == 1 && p.Col == 2 }).As("0.jpg")
	o.Face = scans.Fronts
	a := start(t, Options{})
	first := a.addBox("mixed", down.With(scanstest.New(o).Only(func(p scans.Piece) bool { return p.Row != 1 || p.Col != 1 })))[0]
	if first.Flip == nil {
		t.Fatal("the first piece is not turned over")
	}

	b := openPhone(t, a.url+"/#/jigsaw/mixed/solution", 390, 720)
	for _, mirror := range []bool{false, true} {
		b.until("document.querySelector('#mirror')?.ariaPressed === '%v'", mirror)
		for number, turned := range map[string]bool{"1": !mirror, "2": mirror} {
			eval[bool](b, "document.querySelector('#number').value = %s, document.querySelector('.finder').requestSubmit(), true", number)
			b.see("#piece h2", "Piece "+number)
			if text := b.text("#piece .note"); strings.Contains(text, "turn it over") != turned {
				t.Errorf("mirror %v, piece %s: %s", mirror, number, text)
			}
		}
		b.press("m")
	}

	// A tap where only the true outline is opens its corners, and these are where the scan shows them.
	lying := down.Pages[0].Outlines[0]
	turned := lying.Map(func(p geom.Point) geom.Point { return apply(*first.Flip, [2]float64{p.X, p.Y}) })
	inside := lying.Map(func(p geom.Point) geom.Point { return p.Lerp(lying.Centroid(), 0.1) })
	inside = slices.DeleteFunc(inside, func(p geom.Point) bool { return turned.Contains(p) || !lying.Contains(p) })
	knob := slices.MaxFunc(inside, func(p, q geom.Point) int { return int(distanceTo(turned, p) - distanceTo(turned, q)) })
	b.visit("#/jigsaw/mixed/outlines")
	b.see("#count", "1 piece")
	b.tap(image.Rectangle{Max: down.Pages[0].Image.Bounds().Size()}, [2]float64{knob.X, knob.Y})
	b.see("#state", "Sides")
	from := apply(*first.Flip, first.Corners[0])
	to := from.Add(geom.Pt(8, 0))
	b.tap(geom.Bounds(lying).Grow(first.Size/3).Pixels(), [2]float64{from.X, from.Y}, [2]float64{to.X, to.Y})
	b.see("#state", "Your corners are saved")
	saved := decode[piecesReply](a.do("GET", "/api/jigsaws/mixed/pieces", nil)).Pieces[0].Corners
	if distanceTo(lying, from) > 4 || !slices.ContainsFunc(saved, func(p [2]float64) bool { return apply(*first.Flip, p).Dist(to) < 2 }) {
		t.Errorf("with a corner dragged from %v to %v, they are %v", from, to, saved)
	}
}

func distanceTo(outline geom.Polygon, at geom.Point) float64 {
	return at.Dist(slices.MinFunc(outline, func(p, q geom.Point) int { return int(p.Dist2(at) - q.Dist2(at)) }))
}

func TestBrowserAClumpAndAStray(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	a, o := start(t, Options{}), scans.Options{Rows: 4, Cols: 5, PieceSize: 80, Seed: 1}
	stray := scanstest.New(scans.Options{Rows: 3, Cols: 4, PieceSize: 80, Seed: 2}).Only(func(p scans.Piece) bool { return p.Row == 1 && p.Col == 1 })
	a.addBox("stray", scanstest.New(o).WithForeign(stray))
	b := openPhone(t, a.url+"/#/jigsaw/stray/solution", 390, 720)
	b.see("#verdict .note.good", "Solved")

	// The border is done, and the first loose piece is moved to the middle of it.
	o.Finished = 0.7
	box := scanstest.New(o)
	frame, page := box.Truth.Pieces[0], box.Pages[0].Image.(*image.RGBA)
	from, loose := geom.Bounds(box.Pages[0].Outlines[1]).Grow(2).Pixels(), box.Truth.Pieces[1]
	draw.Draw(page, from.Add(image.Pt(int(frame.X-loose.X)+6, int(frame.Y-loose.Y))), page.SubImage(from), from.Min, draw.Src)
	pieces := a.addBox("border", box.Only(func(p scans.Piece) bool { return p.X != loose.X }))
	b.visit("#/jigsaw/border/scans")
	b.see("#found", "6 pieces and 1 clump")
	if got := strings.Join(strings.Fields(b.text(".figures")), " "); got != "Corner 0 Border 0 Inner 6" {
		t.Errorf("the kinds are %q", got)
	}
	b.visit("#/jigsaw/border/outlines")
	b.click("#not-a-piece")
	on := pieces[slices.IndexFunc(pieces, func(p pieceView) bool { return p.Clump })].Label
	b.tap(page.Rect, on)
	b.see("#count", "6 pieces")
	b.see("#corrections li", fmt.Sprintf("Not a piece at %.0f, %.0f", math.Round(on[0]), math.Round(on[1])))
}

func TestBrowserCountsThePiecesOnAllPagesOfAFile(t *testing.T) {
	testkit.Long(t)
	t.Parallel()
	page := scanstest.New(scans.Options{Rows: 2, Cols: 3, PieceSize: 80}).Pages[0].Image
	file := filepath.Join(t.TempDir(), "both.tif")
	convert := exec.CommandContext(t.Context(), testkit.Program(t, "convert", "imagemagick"), writeTemp(t, "a.jpg", jpegBytes(page)), "-size", "300x300", "xc:black", "-depth", "8", "-alpha", "off", file)
	if output, err := convert.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	b := openTab(t, start(t, Options{}).url+"/#/jigsaw")
	b.upload(file)
	b.click("#create")
	b.see(".gallery li", "6 pieces on 2 pages")
	if text := b.see(".note.warn", "both.tif, page 2: no pieces found"); strings.Contains(text, "--") {
		t.Errorf("the page names a flag: %s", text)
	}
}
