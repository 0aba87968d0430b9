package web

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	mostPhotoBytes = 256 << 20 // holds A3 at 600 dpi, uncompressed
	mostScanBytes  = 2 << 30   // a scanner's file of many pages, which goes straight to disk
	mostJSONBytes  = 1 << 20
	mostBuffered   = 2 * mostPhotoBytes // further uploads wait unread
	mostWorkers    = 2                  // each holds a picture's pixels, and uses every core
	longestStall   = 30 * time.Second   // of a client
)

// timedBody gives up on an upload that stalls, however long a steady one takes.
type timedBody struct {
	io.ReadCloser
	connection *http.ResponseController
}

func (b *timedBody) Read(p []byte) (int, error) {
	_ = b.connection.SetReadDeadline(time.Now().Add(longestStall))
	n, err := b.ReadCloser.Read(p)
	if err == nil || errors.Is(err, io.EOF) {
		_ = b.connection.SetReadDeadline(time.Time{}) // or it would cancel the work that follows
	}
	return n, err
}

func tooLarge(most int64) error {
	return refuse(http.StatusRequestEntityTooLarge, "the upload is over the limit of %d MiB; save it smaller or in parts", most>>20)
}

// copyBody copies an upload. One that declares too great a length is refused unread.
func copyBody(to io.Writer, r *http.Request, most int64) error {
	if r.ContentLength > most {
		return tooLarge(most)
	}
	n, err := io.Copy(to, io.LimitReader(r.Body, most+1))
	switch {
	case n > most:
		return tooLarge(most)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return refuse(http.StatusBadRequest, "the upload was cut short; send it again")
	}
	return err
}

func readJSON(r *http.Request, value any) error {
	var body bytes.Buffer
	if err := copyBody(&body, r, mostJSONBytes); err != nil {
		return err
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), body.Bytes()) // Bad text fails as bad JSON.
	if err := json.Unmarshal(text, value); err != nil {
		return refuse(http.StatusBadRequest, "the request is not the JSON that was expected: %v", err)
	}
	return nil
}

// work runs a heavy job when a worker is free, unless its client goes first.
func (s *Server) work(ctx context.Context, job func() (any, error)) (any, error) {
	if err := s.workers.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer s.workers.Release(1)
	defer giveMemoryBack(allocated())
	return job()
}

// giveMemoryBack returns a heavy job's memory to the system. An idle server would keep it for many minutes.
func giveMemoryBack(allocatedBefore uint64) {
	const worthCollecting = 128 << 20 // bytes
	if allocated()-allocatedBefore > worthCollecting {
		go debug.FreeOSMemory()
	}
}

// allocated returns the bytes that the process has allocated since it started.
func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// withUpload reads an upload when there is room for it, then works on it. The name is for errors.
func (s *Server) withUpload(r *http.Request, job func(name string, data []byte) (any, error)) (any, error) {
	room := r.ContentLength
	if room > mostPhotoBytes {
		return nil, tooLarge(mostPhotoBytes)
	} else if room < 0 {
		room = mostPhotoBytes
	}
	if err := s.buffered.Acquire(r.Context(), room); err != nil {
		return nil, err
	}
	defer s.buffered.Release(room)
	body := bytes.NewBuffer(make([]byte, 0, max(r.ContentLength, 0)+bytes.MinRead))
	if err := copyBody(body, r, mostPhotoBytes); err != nil {
		return nil, err
	}
	return s.work(r.Context(), func() (any, error) { return job(cmp.Or(r.URL.Query().Get("name"), "the upload"), body.Bytes()) })
}
