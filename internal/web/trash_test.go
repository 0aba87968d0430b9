package web

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image/png"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"puzzler/internal/workspace"
)

func (a *app) discard(route string) (inTrash string) {
	a.t.Helper()
	return "/api/trash/" + decode[struct{ Trash string }](a.do("DELETE", route, nil)).Trash
}

func TestADeletedJigsawComesBackWithItsAnswers(t *testing.T) {
	a := start(t, Options{})
	jigsaw := a.addJigsaw("horse")
	a.do("POST", jigsaw+"/guide", workspace.Command{Say: "accept"}).want(http.StatusOK)
	scan, whole := a.discard(jigsaw+"/scans/1.jpg"), a.discard(jigsaw)
	a = a.restart()
	a.do("GET", "/api/trash", nil).want(http.StatusOK, `"jigsaw":"horse","scan":"1.jpg"`, `"jigsaw":"horse","deleted"`)
	a.do("POST", scan, nil).want(http.StatusConflict, "is gone")
	a.do("POST", whole, nil).want(http.StatusOK, `"horse"`)
	a.do("POST", scan, nil).want(http.StatusOK)
	a.do("POST", scan, nil).want(http.StatusNotFound)
	a.do("GET", jigsaw+"/guide", nil).want(http.StatusOK, `"made":11,`)

	whole = a.discard(jigsaw)
	a.addJigsaw("horse")
	a.do("POST", whole, nil).want(http.StatusOK, `"horse 2"`)
	a.do("PATCH", jigsaw+"%202", map[string]string{"name": "horse"}).want(http.StatusConflict, "taken")
	a.do("PATCH", jigsaw+"%202", map[string]string{"name": "../pony"}).want(http.StatusBadRequest)
	scan = a.discard(jigsaw + "%202/scans/1.jpg")
	a.do("PATCH", jigsaw+"%202", map[string]string{"name": "pony"}).want(http.StatusOK)
	a.do("POST", scan, nil).want(http.StatusOK, `"pony"`)
	a.do("GET", "/api/jigsaws/pony/guide", nil).want(http.StatusOK, `"made":11,`)

	a.do("DELETE", a.discard(jigsaw), nil).want(http.StatusOK)
	trash, old := filepath.Join(a.opts.Projects, trashFolder), strconv.FormatInt(time.Now().Add(-trashKept-time.Hour).UnixNano(), 10)
	if err := os.Rename(filepath.Join(trash, filepath.Base(a.discard("/api/jigsaws/pony"))), filepath.Join(trash, old)); err != nil {
		t.Fatal(err)
	}
	a.do("GET", "/api/trash", nil).want(http.StatusOK, "[]")
	if left := filesUnder(a.opts.Projects); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}

func TestAJigsawThatACommandHoldsStays(t *testing.T) {
	a := start(t, Options{})
	jigsaw := a.addJigsaw("horse")
	w := must(workspace.Open(filepath.Join(a.opts.Projects, "horse", scansFolder), "", workspace.Options{}))
	before := filesUnder(a.opts.Projects)
	a.do("DELETE", jigsaw, nil).want(http.StatusConflict, "command")
	a.do("DELETE", jigsaw+"/scans/1.jpg", nil).want(http.StatusConflict, "command")
	a.do("PATCH", jigsaw, map[string]string{"name": "pony"}).want(http.StatusConflict, "command")
	if after := filesUnder(a.opts.Projects); !slices.Equal(after, before) {
		t.Errorf("%v became %v", before, after)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	a.do("DELETE", jigsaw, nil).want(http.StatusOK)
}

func TestDeletingAJigsawStopsItsSolve(t *testing.T) {
	a := start(t, Options{})
	jigsaw := a.addJigsaw("horse")
	p, solved := must(a.projects.find("horse")), make(chan answer)
	a.workers.TryAcquire(mostWorkers) // so that the solve takes for ever
	go func() { solved <- a.do("GET", jigsaw+"/solution", nil) }()
	for p.turn.TryAcquire(1) {
		p.turn.Release(1)
		time.Sleep(time.Millisecond)
	}
	a.do("DELETE", jigsaw, nil).want(http.StatusOK)
	(<-solved).want(http.StatusConflict, "deleted")
}

func TestDownloadsShowWhatTheScreenShows(t *testing.T) {
	type solution struct {
		Places              []placeView
		Width, Height, Turn int
	}
	a := start(t, Options{})
	jigsaw := a.addJigsaw("horse")
	before := decode[solution](a.do("GET", jigsaw+"/solution", nil))
	a.do("PUT", jigsaw+"/turn", 45).want(http.StatusBadRequest)
	a.do("PUT", jigsaw+"/turn", 90).want(http.StatusOK)
	a = a.restart()
	after := decode[solution](a.do("GET", jigsaw+"/solution", nil))
	picture := must(png.DecodeConfig(bytes.NewReader(a.do("GET", jigsaw+"/solution/png", nil).body)))
	if after.Turn != 90 || after.Width != before.Height || picture.Width != after.Width {
		t.Errorf("turned by %d, %d x %d became %d x %d, and is downloaded as %d x %d", after.Turn, before.Width, before.Height, after.Width, after.Height, picture.Width, picture.Height)
	}
	rows := 1 + *slices.MaxFunc(before.Places, func(p, q placeView) int { return *p.Row - *q.Row }).Row
	reply := a.do("GET", jigsaw+"/solution/csv", nil)
	for i, line := range must(csv.NewReader(bytes.NewReader(reply.body)).ReadAll())[1:] {
		was, shown := before.Places[i], after.Places[i].Shown
		want := fmt.Sprint([]int{*was.Row, *was.Col}, []int{*was.Col + 1, rows - *was.Row})
		if inFile, onScreen := fmt.Sprint(line[6:8], line[12:14]), fmt.Sprint(line[6:8], []int{*shown.Row, *shown.Col}); inFile != want || onScreen != want {
			t.Errorf("piece %d is at %s in the file and %s on the screen, want %s", i+1, inFile, onScreen, want)
		}
	}
	if got := reply.Header.Get("Content-Disposition"); got != "attachment; filename=horse-solution.csv" {
		t.Error(got)
	}
	a.do("GET", jigsaw+"/solution?mirror=true", nil).want(http.StatusOK, `"turn":270`)
}
