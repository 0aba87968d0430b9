package web

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"image"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"puzzler/internal/simulate/pages"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/tables"
)

// app is a server on a loopback port.
type app struct {
	*Server
	t    testing.TB
	url  string
	stop func()
}

func start(tb testing.TB, opts Options) *app {
	tb.Helper()
	if opts.Projects == "" && opts.Session == nil {
		opts.Projects = filepath.Join(tb.TempDir(), "projects")
	}
	return startAt(tb, "127.0.0.1:0", opts)
}

func startAt(tb testing.TB, address string, opts Options) *app {
	tb.Helper()
	listener, err := net.Listen("tcp", address)
	if err != nil {
		tb.Fatal(err)
	}
	ctx, cancel := context.WithCancel(tb.Context())
	a, ended := &app{Server: New(opts), t: tb, url: "http://" + listener.Addr().String()}, make(chan error, 1)
	go func() { ended <- a.Serve(ctx, listener) }()
	a.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil && !errors.Is(err, context.Canceled) {
			tb.Error(err)
		}
	})
	tb.Cleanup(a.stop)
	return a
}

// restart returns a new server on the same port and folder.
func (a *app) restart() *app {
	a.stop()
	return startAt(a.t, strings.TrimPrefix(a.url, "http://"), a.opts)
}

type answer struct {
	*http.Response
	t    testing.TB
	body []byte
}

// request makes a request. A body that is no reader or bytes is sent as JSON, and headers come in pairs.
func (a *app) request(method, path string, body any, headers ...string) *http.Request {
	reader, _ := body.(io.Reader)
	if reader == nil && body != nil {
		data, raw := body.([]byte)
		if !raw {
			data = must(json.Marshal(body))
		}
		reader = bytes.NewReader(data)
	}
	r := must(http.NewRequestWithContext(a.t.Context(), method, a.url+path, reader))
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
		if headers[i] == "Host" {
			r.Host = headers[i+1]
		}
	}
	r.Close = true
	return r
}

// client holds a body back until it is asked for, however slow the server is.
var client = &http.Client{Transport: &http.Transport{ExpectContinueTimeout: longestWait}}

func (a *app) send(r *http.Request) answer {
	a.t.Helper()
	response, err := client.Do(r)
	if err != nil {
		a.t.Error(err)
		return answer{&http.Response{}, a.t, nil}
	}
	defer response.Body.Close()
	return answer{response, a.t, must(io.ReadAll(response.Body))}
}

func (a *app) do(method, path string, body any, headers ...string) answer {
	a.t.Helper()
	return a.send(a.request(method, path, body, headers...))
}

// want fails the test unless the reply has a status, and each text in its body.
func (a answer) want(status int, texts ...string) answer {
	a.t.Helper()
	if a.StatusCode != status {
		a.t.Errorf("status %d, want %d: %.300s", a.StatusCode, status, a.body)
	}
	for _, text := range texts {
		if !bytes.Contains(a.body, []byte(text)) {
			a.t.Errorf("no %q in %.300s", text, a.body)
		}
	}
	return a
}

func decode[T any](a answer) (value T) {
	a.t.Helper()
	if err := json.Unmarshal(a.want(http.StatusOK).body, &value); err != nil {
		a.t.Errorf("%v in %.300s", err, a.body)
	}
	return value
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func jpegBytes(img image.Image) []byte { return must(jpegOf(img)).data }

func writeTemp(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

var (
	sudokuPhoto = sync.OnceValue(func() []byte { return jpegBytes(pages.Example()) })
	setExample  = sync.OnceValue(tables.Example)
	// twelvePieces is one scan of a whole jigsaw.
	twelvePieces = sync.OnceValue(func() []byte {
		return jpegBytes(must(scans.New(context.Background(), scans.Options{Rows: 3, Cols: 4, PieceSize: 150, Seed: 2})).Page(0))
	})
)

// exampleGrid is every digit that the example sudoku shows.
func exampleGrid() string {
	grid := []byte(pages.ExamplePrinted)
	for cell, written := range []byte(pages.ExampleWritten) {
		grid[cell] = max(grid[cell], written)
	}
	return string(grid)
}

// addJigsaw makes a project of twelve pieces, and returns its route.
func (a *app) addJigsaw(name string) string {
	a.t.Helper()
	route := "/api/jigsaws/" + url.PathEscape(name)
	a.do("POST", "/api/jigsaws", map[string]string{"name": name}).want(http.StatusOK)
	a.do("PUT", route+"/scans/1.jpg", twelvePieces()).want(http.StatusOK)
	return route
}
