package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"testing"
	"time"

	"puzzler/internal/picture"
	"puzzler/internal/simulate/pages"
	"puzzler/internal/testkit"
)

// zeros is an endless upload that counts what is taken from it.
type zeros struct{ taken int64 }

func (z *zeros) Read(p []byte) (int, error) {
	clear(p)
	z.taken += int64(len(p))
	return len(p), nil
}

func TestOversizedUploadIsRefusedUnread(t *testing.T) {
	a := start(t, Options{})
	a.do("POST", "/api/jigsaws", map[string]string{"name": "horse"}).want(http.StatusOK)
	for _, c := range []struct {
		method, path string
		most         int64
	}{
		{"POST", "/api/sudoku", mostPhotoBytes},
		{"POST", "/api/sudoku/camera/1", mostPhotoBytes},
		{"POST", "/api/set", mostPhotoBytes},
		{"POST", "/api/picture", mostPhotoBytes},
		{"POST", "/api/generate", mostPhotoBytes},
		{"POST", "/api/set/correct", mostJSONBytes},
		{"PUT", "/api/jigsaws/horse/scans/big.tif", mostScanBytes},
	} {
		// The client sends the body only if the server starts to read it.
		body := &zeros{}
		r := a.request(c.method, c.path, io.LimitReader(body, c.most+1), "Expect", "100-continue")
		r.ContentLength = c.most + 1
		a.send(r).want(http.StatusRequestEntityTooLarge, fmt.Sprintf("limit of %d MiB", c.most>>20))
		if body.taken > 0 {
			t.Errorf("%s: %d bytes were sent", c.path, body.taken)
		}
	}
	if left := must(os.ReadDir(filepath.Join(a.opts.Projects, "horse", scansFolder))); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestUploadOfUndeclaredLengthStopsAtTheLimit(t *testing.T) {
	body, reply := &zeros{}, httptest.NewRecorder()
	New(Options{}).ServeHTTP(reply, httptest.NewRequest(http.MethodPost, "http://localhost/api/sudoku/correct", body))
	if reply.Code != http.StatusRequestEntityTooLarge || body.taken != mostJSONBytes+1 {
		t.Errorf("status %d after %d bytes", reply.Code, body.taken)
	}
}

func TestTinyFileThatClaimsToBeHugeIsRefused(t *testing.T) {
	gif := append([]byte("GIF89a"), 0xff, 0xff, 0xff, 0xff, 0, 0, 0)
	start(t, Options{}).do("POST", "/api/set?name=huge.gif", gif).want(http.StatusUnprocessableEntity, "huge.gif", "too large")
}

// peakHeap returns the most that the heap grows by while some work runs.
func peakHeap(work func()) uint64 {
	defer debug.SetGCPercent(debug.SetGCPercent(10))
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	live := func() uint64 {
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	runtime.GC()
	before, peak, done := live(), live(), make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	for {
		select {
		case <-done:
			return peak - before
		case <-time.After(time.Millisecond):
			peak = max(peak, live())
		}
	}
}

func TestEightUploadsAtOnce(t *testing.T) {
	testkit.Long(t)
	// Each is the example on a page of another width, so a reply shows whose it is.
	const uploads, side = 8, 3000
	example, files := pages.Example(), make([][]byte, uploads)
	for i := range files {
		page := image.NewRGBA(image.Rect(0, 0, side+i, side))
		draw.Draw(page, page.Rect, image.NewUniform(color.Gray{200}), image.Point{}, draw.Src)
		draw.Draw(page, example.Bounds().Add(image.Pt(900, 900)), example, image.Point{}, draw.Src)
		var buffer bytes.Buffer
		if err := picture.Encode(&buffer, ".png", page); err != nil {
			t.Fatal(err)
		}
		files[i] = buffer.Bytes()
	}
	a := start(t, Options{})
	upload := func(i int) {
		reply := decode[sudokuReply](a.do("POST", "/api/sudoku", files[i]))
		if len(reply.Boards) != 1 || reply.Boards[0].Grid.String() != exampleGrid() || reply.Photo.Width != side+i {
			t.Errorf("upload %d got a wrong reply", i)
		}
	}
	alone := peakHeap(func() { upload(0) })
	together := peakHeap(func() {
		var all sync.WaitGroup
		for i := range uploads {
			all.Go(func() { upload(i) })
		}
		all.Wait()
	})
	t.Logf("peak live heap: %d MiB for one upload, %d MiB for %d", alone>>20, together>>20, uploads)
	if together > (mostWorkers+2)*alone {
		t.Error("memory grew with the number of uploads")
	}
}

func TestWorkStopsWhenItsClientGoes(t *testing.T) {
	a := start(t, Options{})
	running, ended := make(chan struct{}), make(chan error)
	a.routes.Handle("POST /api/slow", route(func(r *http.Request) (any, error) {
		_, err := a.withUpload(r, func(string, []byte) (any, error) {
			close(running)
			<-r.Context().Done()
			return nil, r.Context().Err()
		})
		ended <- err
		return nil, err
	}))
	ctx, leave := context.WithCancel(t.Context())
	go func() {
		<-running
		leave()
	}()
	if response, err := client.Do(a.request("POST", "/api/slow", sudokuPhoto()).WithContext(ctx)); err == nil {
		t.Fatal("answered: ", response.Status, response.Body.Close())
	}
	select {
	case err := <-ended:
		if !errors.Is(err, context.Canceled) || !a.workers.TryAcquire(mostWorkers) || !a.buffered.TryAcquire(mostBuffered) {
			t.Errorf("ended with %v, or kept its worker or its memory", err)
		}
	case <-time.After(time.Minute):
		t.Error("the work goes on")
	}
}

// Every route must pass its request's context down, and a project must be none the worse for it.
func TestAbandonedRequestsDoNoWork(t *testing.T) {
	a := start(t, Options{})
	jigsaw := a.addJigsaw("horse")
	gone, leave := context.WithCancel(t.Context())
	leave()
	for _, r := range []*http.Request{
		a.request("POST", "/api/sudoku", sudokuPhoto()),
		a.request("POST", "/api/set", sudokuPhoto()),
		a.request("GET", jigsaw+"/pieces", http.NoBody),
		a.request("GET", jigsaw+"/solution", http.NoBody),
	} {
		reply := httptest.NewRecorder()
		a.ServeHTTP(reply, r.WithContext(gone))
		if reply.Code != http.StatusServiceUnavailable {
			t.Errorf("%s: status %d", r.URL.Path, reply.Code)
		}
	}
	a.do("GET", jigsaw+"/solution", nil).want(http.StatusOK, `"status":"solved"`)
}
