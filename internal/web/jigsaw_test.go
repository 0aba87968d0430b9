package web

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"puzzler/internal/describe"
	"puzzler/internal/geom"
	"puzzler/internal/workspace"
)

type piecesReply struct {
	Revision string
	Pieces   []pieceView
}

func apply(p describe.Pose, at [2]float64) geom.Point {
	return geom.Pt(p[0]*at[0]+p[2]*at[1]+p[4], p[1]*at[0]+p[3]*at[1]+p[5])
}

func filesUnder(folder string) (files []string) {
	_ = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, filepath.ToSlash(must(filepath.Rel(folder, path))))
		}
		return err
	})
	return files
}

func TestNoRequestLeavesTheProjectsFolder(t *testing.T) {
	secret := writeTemp(t, "secret.jpg", twelvePieces())
	root := filepath.Dir(secret)
	a := start(t, Options{Projects: filepath.Join(root, "projects")})
	jigsaw := a.addJigsaw("horse")
	if err := os.MkdirAll(filepath.Join(root, scansFolder), 0o777); err != nil {
		t.Fatal(err)
	}
	_ = os.Symlink(root, filepath.Join(a.opts.Projects, "link")) // where links cannot be made, the name is simply unknown
	for _, name := range []string{"../../../secret.jpg", `..\..\..\secret.jpg`, "../x.jpg", secret, ".hidden.jpg", "a\x00.jpg", "a\n.jpg"} {
		a.do("PUT", jigsaw+"/scans/"+url.PathEscape(name), []byte("x")).want(http.StatusBadRequest, "cannot be a name")
		a.do("DELETE", jigsaw+"/scans/"+url.PathEscape(name), nil).want(http.StatusBadRequest)
		a.do("POST", "/api/jigsaws", map[string]string{"name": name}).want(http.StatusBadRequest)
		a.do("GET", jigsaw+"/solution/"+url.PathEscape(name), nil).want(http.StatusNotFound)
		a.do("GET", "/"+url.PathEscape(name), nil).want(http.StatusNotFound)
	}
	for _, name := range []string{"%2e%2e", "horse%2f..%2f..", url.PathEscape(root), "link"} {
		a.do("GET", "/api/jigsaws/"+name, nil).want(http.StatusNotFound)
		a.do("DELETE", "/api/jigsaws/"+name, nil).want(http.StatusNotFound)
	}
	a.do("DELETE", a.discard(jigsaw), nil).want(http.StatusOK)
	if left := slices.DeleteFunc(filesUnder(root), func(path string) bool { return path == "projects/link" }); !slices.Equal(left, []string{"secret.jpg"}) {
		t.Errorf("files are now %v", left)
	}
}

func TestUploadsReplaceNothingAndLeaveNoTrace(t *testing.T) {
	a := start(t, Options{})
	jigsaw := a.addJigsaw("horse")
	var all sync.WaitGroup
	for range 3 {
		all.Go(func() { a.do("PUT", jigsaw+"/scans/1.jpg", sudokuPhoto()).want(http.StatusOK) })
	}
	all.Wait()
	a.do("PUT", jigsaw+"/scans/notes.txt", []byte("a shopping list")).want(http.StatusUnprocessableEntity, `"notes.txt: `)
	folder := filepath.Join(a.opts.Projects, "horse", scansFolder)
	if files := filesUnder(folder); !slices.Equal(files, []string{"1-2.jpg", "1-3.jpg", "1-4.jpg", "1.jpg"}) {
		t.Errorf("the scans are %v", files)
	}
	if !bytes.Equal(must(os.ReadFile(filepath.Join(folder, "1.jpg"))), twelvePieces()) {
		t.Error("the first scan was replaced")
	}
	a.do("POST", "/api/jigsaws", map[string]string{"name": "horse"}).want(http.StatusOK, `"horse 2"`)
	a.do("GET", "/api/jigsaws/horse%202/pieces", nil).want(http.StatusUnprocessableEntity, "no scans yet")
}

func TestDeletingAProjectSparesOtherFiles(t *testing.T) {
	a := start(t, Options{})
	jigsaw := a.addJigsaw("horse")
	a.do("GET", jigsaw+"/pieces", nil).want(http.StatusOK)
	if err := os.WriteFile(filepath.Join(a.opts.Projects, "horse", "box.jpg"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	a.do("DELETE", a.discard(jigsaw), nil).want(http.StatusOK)
	a.do("GET", "/api/jigsaws", nil).want(http.StatusOK, "[]")
	if left := filesUnder(a.opts.Projects); !slices.Equal(left, []string{"horse/box.jpg"}) {
		t.Errorf("files are now %v", left)
	}
}

func TestPagesDrawnFromOtherScansAreRefused(t *testing.T) {
	a := start(t, Options{})
	jigsaw := a.addJigsaw("horse")
	old := "?v=" + decode[piecesReply](a.do("GET", jigsaw+"/pieces", nil)).Revision
	a.do("GET", jigsaw+"/pieces/1/picture"+old, nil).want(http.StatusOK)
	a.do("PUT", jigsaw+"/scans/0.jpg", sudokuPhoto()).want(http.StatusOK)
	a.do("PUT", jigsaw+"/pieces/1/corners"+old, []byte("null")).want(http.StatusConflict, "scans have changed")
	a.do("GET", jigsaw+"/pieces/1/picture"+old, nil).want(http.StatusConflict)
	a.do("DELETE", jigsaw+"/scans/0.jpg", nil).want(http.StatusOK)
	a.do("GET", jigsaw+"/guide"+old, nil).want(http.StatusOK)
}

func TestAnAnswerCountsOnlyForItsQuestion(t *testing.T) {
	a := start(t, Options{})
	guide := a.addJigsaw("horse") + "/guide"
	yes := workspace.Command{Say: "yes", Question: decode[guideView](a.do("GET", guide, nil)).Question.ID}
	a.do("POST", guide, yes).want(http.StatusOK, `"made":1,`)
	a.do("POST", guide, yes).want(http.StatusConflict, "out of date")
	a.do("POST", guide, workspace.Command{Say: "maybe"}).want(http.StatusBadRequest)
	a.do("POST", guide, workspace.Command{Say: "work-on", Number: 13}).want(http.StatusUnprocessableEntity, "13")
	a.do("POST", guide, workspace.Command{Say: "accept"}).want(http.StatusOK, `"made":11,`, `"question":null`)
	a.do("POST", guide, yes).want(http.StatusConflict)
	a.do("POST", guide, workspace.Command{Say: "undo"}).want(http.StatusOK, `"made":1,`)
}

func TestPosesPutPiecesTogether(t *testing.T) {
	a := start(t, Options{})
	jigsaw := a.addJigsaw("horse")
	pieces := decode[piecesReply](a.do("GET", jigsaw+"/pieces", nil)).Pieces
	// shared counts the corners of one piece that lie on a corner of another.
	shared := func(a, b int, poseA, poseB describe.Pose, size float64) (n int) {
		for _, p := range pieces[a-1].Corners {
			for _, q := range pieces[b-1].Corners {
				if apply(poseA, p).Dist(apply(poseB, q)) < 0.1*size {
					n++
				}
			}
		}
		return n
	}
	q := decode[guideView](a.do("GET", jigsaw+"/guide", nil)).Question
	left := pieces[q.Left.Number-1]
	if shared(q.Left.Number, q.Right.Number, q.Left.Pose, q.Right.Pose, 1) != 2 || apply(q.Left.Pose, [2]float64{left.X, left.Y}).X >= 0 {
		t.Errorf("the pair of %+v does not meet with its left piece on the left", q)
	}
	for _, mirror := range []bool{false, true} {
		solution := decode[struct {
			Places    []placeView
			PieceSize float64 `json:"piece_size"`
		}](a.do("GET", fmt.Sprint(jigsaw, "/solution?mirror=", mirror), nil))
		seams := 0
		for _, p := range solution.Places {
			if flipped := math.Signbit(p.Pose[0]*p.Pose[3] - p.Pose[1]*p.Pose[2]); flipped != mirror {
				t.Errorf("mirror %v: piece %d has pose %v", mirror, p.Number, p.Pose)
			}
			for _, other := range solution.Places[p.Number:] {
				if shared(p.Number, other.Number, p.Pose, other.Pose, solution.PieceSize) == 2 {
					seams++
				}
			}
		}
		if seams != 17 {
			t.Errorf("mirror %v: %d seams meet, want the 17 of 3 rows and 4 columns", mirror, seams)
		}
	}
}

func TestIdleProjectsAreClosedAndCommandsCanOpenThem(t *testing.T) {
	a := start(t, Options{})
	for i := range mostOpen + 1 {
		a.do("GET", a.addJigsaw(fmt.Sprint(i))+"/pieces", nil).want(http.StatusOK)
	}
	open := func(i int) (*workspace.Workspace, error) {
		return workspace.Open(filepath.Join(a.opts.Projects, fmt.Sprint(i), scansFolder), "", workspace.Options{})
	}
	if _, err := open(mostOpen); !errors.Is(err, workspace.ErrBusy) {
		t.Errorf("opening the latest project: %v", err)
	}
	w := must(open(0))
	a.do("GET", "/api/jigsaws/0/pieces", nil).want(http.StatusConflict, "another puzzler")
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	a.do("GET", "/api/jigsaws/0/pieces/12/picture", nil).want(http.StatusOK)
}
