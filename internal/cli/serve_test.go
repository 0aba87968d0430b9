package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"rsc.io/qr"

	"puzzler/internal/describe"
	"puzzler/internal/picture"
	"puzzler/internal/safefile"
	"puzzler/internal/simulate/pages"
	"puzzler/internal/simulate/scans"
)

// sharedText is a stream that can be read while a command writes to it.
type sharedText struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *sharedText) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *sharedText) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

// serving is a command that has printed a URL and waits.
type serving struct {
	t            *testing.T
	origin, rest string // of the URL
	interrupt    func()
	wait         func() outcome
}

func serve(t *testing.T, args ...string) serving {
	t.Helper()
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	t.Setenv("SSH_CONNECTION", "remote")
	ctx, interrupt := context.WithCancel(t.Context())
	var stdout, stderr sharedText
	code := make(chan int, 1)
	go func() { code <- Run(ctx, args, strings.NewReader(""), &stdout, &stderr) }()
	s := serving{t: t, interrupt: interrupt, wait: sync.OnceValue(func() outcome { return outcome{<-code, stdout.String(), stderr.String()} })}
	t.Cleanup(func() { s.wait() })
	for pattern := regexp.MustCompile(`(?m)^(http://127\.0\.0\.1:\d+)(/.*)\n`); len(code) == 0; time.Sleep(10 * time.Millisecond) {
		if url := pattern.FindStringSubmatch(stdout.String() + stderr.String()); url != nil {
			s.origin, s.rest = url[1], url[2]
			return s
		}
	}
	t.Fatalf("no URL was printed: %+v", s.wait())
	return s
}

// ask ends the test unless the reply has a status, and returns its body.
func (s serving) ask(status int, method, path, body string) string {
	s.t.Helper()
	r, err := http.NewRequest(method, s.origin+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	r.Close = true
	response, err := http.DefaultClient.Do(r)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	reply, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != status {
		s.t.Fatalf("%s %s: status %d, want %d: %.200s (%v)", method, path, response.StatusCode, status, reply, err)
	}
	return string(reply)
}

func (s serving) finish() outcome {
	s.t.Helper()
	s.ask(http.StatusOK, "POST", "/api/done", "")
	return s.wait()
}

func serveReport(t *testing.T, text string) (report describe.Document) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &report); err != nil {
		t.Fatalf("%v in %.200s", err, text)
	}
	return report
}

// serveScans returns a folder with the scans of twelve pieces, and one for the results.
func serveScans(t *testing.T) (in, out string) {
	t.Helper()
	dir := t.TempDir()
	simulated, err := scans.New(t.Context(), scans.Options{Rows: 3, Cols: 4, PieceSize: 120, Seed: 2})
	if err == nil {
		err = simulated.Write(t.Context(), dir, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, "scans"), filepath.Join(dir, "out")
}

func TestServePrintsItsURLAndStopsCleanly(t *testing.T) {
	projects := t.TempDir()
	s := serve(t, "serve", "--addr", "127.0.0.1:0", "--projects", projects)
	s.ask(http.StatusOK, "POST", "/api/jigsaws", `{"name": "horse"}`)
	run(t, "serve", "--addr", strings.TrimPrefix(s.origin, "http://")).want(t, exitBadInput, "choose another port")
	s.interrupt()
	if got := s.wait().want(t, exitOK, projects); got.stdout != s.origin+"/\n" || !safefile.Exists(filepath.Join(projects, "horse", "scans")) {
		t.Errorf("printed %q, or kept no project", got.stdout)
	}
}

func TestServeKeepsToLoopbackWithoutLAN(t *testing.T) {
	for _, addr := range []string{"0.0.0.0:0", "[::]:0", "192.0.2.7:0"} {
		run(t, "serve", "--addr", addr).want(t, exitBadInput, "add --lan")
	}
	run(t, "serve", "--addr", "8000").want(t, exitBadInput, "write it like")
	listener, err := serveFlags{addr: ":0"}.listen(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
		t.Errorf("a port alone listens on %s", listener.Addr())
	}
}

func TestServeLANNeedsANewTokenEachTime(t *testing.T) {
	args := []string{"serve", "--lan", "--addr", "127.0.0.1:0", "--projects", t.TempDir()}
	s, other := serve(t, args...), serve(t, args...)
	s.ask(http.StatusOK, "GET", s.rest, "")
	s.ask(http.StatusUnauthorized, "GET", "/", "")
	s.ask(http.StatusUnauthorized, "GET", other.rest, "")
	s.interrupt()
	code, err := qr.Encode(s.origin+s.rest, qr.L)
	if err != nil || len(s.rest) < len("/?token=")+26 {
		t.Fatal(s.rest, err)
	}
	// The printed blocks are read back as modules, inside their margin of four.
	lines := strings.Split(s.wait().stderr, "\n")
	lines = lines[slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "█") }):]
	for y := range code.Size {
		for x, block := range []rune(lines[y/2])[4 : 4+code.Size] {
			if black := block == '█' || block == []rune("▀▄")[y%2]; black != code.Black(x, y) {
				t.Fatalf("module %d, %d of the QR code is wrong", x, y)
			}
		}
	}
}

func TestGuideInTheBrowserWritesTheSolution(t *testing.T) {
	in, out := serveScans(t)
	s := serve(t, "jigsaw", "guide", in, out, "--work-on", "7", "--scale", "2")
	if app := s.ask(http.StatusOK, "GET", "/api/app", ""); s.rest != "/#/jigsaw/current/guide" || !strings.Contains(app, `"zoom":2,`) {
		t.Errorf("opened %s with %s", s.rest, app)
	}
	if question := s.ask(http.StatusOK, "GET", "/api/jigsaws/current/guide", ""); !strings.Contains(question, `"left":{"number":7,`) {
		t.Errorf("asked %s", question)
	}
	s.ask(http.StatusOK, "POST", "/api/jigsaws/current/guide", `{"say": "accept"}`)
	s.ask(http.StatusConflict, "DELETE", "/api/jigsaws/current", "")
	s.ask(http.StatusConflict, "DELETE", "/api/jigsaws/current/scans/scan-001.jpg", "")
	s.ask(http.StatusConflict, "POST", "/api/jigsaws", `{"name": "horse"}`)
	s.finish().want(t, exitOK, "Open that address", "Every answer is saved")
	if data, _ := os.ReadFile(filepath.Join(out, "solution.json")); serveReport(t, string(data)).Status != "solved" {
		t.Errorf("wrote %.200s", data)
	}
	runWithInput(t, "", "jigsaw", "guide", "--json", in, out).want(t, exitOK, `{"done":true}`)

	s = serve(t, "jigsaw", in, out, "--guided")
	s.interrupt()
	s.wait().want(t, exitInterrupted)
}

func TestReviewInTheBrowserThenSolve(t *testing.T) {
	in, out := serveScans(t)
	s := serve(t, "jigsaw", in, out, "--verify-contours")
	s.finish().want(t, exitOK, "pieces.json")
	if s.rest != "/#/jigsaw/current/outlines" {
		t.Errorf("opened %s", s.rest)
	}

	s = serve(t, "jigsaw", "solve", in, out, "--adjust-corners", "--json")
	corners := serveReport(t, s.ask(http.StatusOK, "GET", "/api/jigsaws/current/pieces", "")).Pieces[0].Corners
	corners[0][0] += 4
	s.ask(http.StatusOK, "PUT", "/api/jigsaws/current/pieces/1/corners", strings.ReplaceAll(fmt.Sprint(corners), " ", ","))
	used := serveReport(t, s.finish().want(t, exitOK).stdout).Pieces[0].Corners
	if s.rest != "/#/jigsaw/current/corners" || fmt.Sprintf("%.1f", used) != fmt.Sprintf("%.1f", corners) {
		t.Errorf("opened %s, and solved with corners %v, not %v", s.rest, used, corners)
	}
}

func TestSudokuWatchPrintsTheSteadyBoard(t *testing.T) {
	serve(t, "sudoku", "watch").finish().want(t, exitNoAnswer, "/#/sudoku/camera", "no steady sudoku")
	if testing.Short() {
		return
	}
	var frame bytes.Buffer
	if err := picture.Encode(&frame, ".jpg", pages.Example()); err != nil {
		t.Fatal(err)
	}
	s := serve(t, "sudoku", "watch", "--json")
	for range 6 {
		if strings.Contains(s.ask(http.StatusOK, "POST", "/api/sudoku/camera/1", frame.String()), `"steady":true`) {
			break
		}
	}
	if got := s.finish().want(t, exitOK, `"status":"solved"`, `"solution":"462375891`); strings.Count(got.stdout, "\n") != 1 {
		t.Errorf("printed %s", got.stdout)
	}

	s = serve(t, "sudoku", "watch", "--json") // with no camera, the page asks for a photo
	s.ask(http.StatusOK, "POST", "/api/sudoku", frame.String())
	s.finish().want(t, exitOK, `"solution":"462375891`)
}
