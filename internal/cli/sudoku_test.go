package cli

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"puzzler/internal/picture"
	"puzzler/internal/simulate/pages"
	"puzzler/internal/testkit"
	train "puzzler/internal/train/digits"
)

func TestSudokuListsKeepTheirOrder(t *testing.T) {
	var in, want strings.Builder
	for i := range 5 * sudokuChunk {
		line := []byte(strings.Repeat(".", 81))
		line[i%81] = byte('1' + i/81%9)
		in.Write(append(line, '\n'))
		want.Write(append(line, " ambiguous\n"...))
	}
	if got := runWithInput(t, in.String(), "sudoku", "solve", "--jobs", "4", "-").want(t, 1); got.stdout != want.String() {
		t.Error("the lines are not those that went in, in order")
	}
}

func TestSudokuAnswersBeforeItsInputEnds(t *testing.T) {
	stdin, feed := io.Pipe()
	answers, stdout := io.Pipe()
	code := make(chan int)
	go func() { code <- Run(t.Context(), []string{"sudoku", "solve", "-"}, stdin, stdout, io.Discard) }()
	for range 2 {
		if _, err := io.WriteString(feed, pages.ExamplePrinted+"\n"); err != nil {
			t.Fatal(err)
		}
		if line, err := bufio.NewReader(answers).ReadString('\n'); len(line) != 82 {
			t.Fatalf("%q, %v", line, err)
		}
	}
	_ = feed.Close()
	if <-code != 0 {
		t.Error("the exit code is not 0")
	}
}

func TestSudokuVideo(t *testing.T) {
	ffmpeg := testkit.Program(t, "ffmpeg", "ffmpeg")
	t.Chdir(t.TempDir())
	if err := picture.Save("page.jpg", pages.Scene{Puzzles: []pages.Puzzle{{Printed: pages.ExamplePrinted}}, Width: 640, Height: 480}.Photograph()); err != nil {
		t.Fatal(err)
	}
	for name, seconds := range map[string]string{"clip.mp4": "1", "blink.mp4": "0.05"} {
		if out, err := exec.Command(ffmpeg, "-loop", "1", "-i", "page.jpg", "-t", seconds, "-c:v", "mpeg4", "-q:v", "3", name).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	run(t, "sudoku", "solve", "blink.mp4").want(t, 0, "never agreed")

	name := "clip.mp4"
	oddNames := []string{"-i é [1] %03d.MP4"}
	if testkit.IsLong() {
		oddNames = append(oddNames, "pipe:0", "concat:a|b.mp4")
	}
	for _, odd := range oddNames {
		if os.Rename(name, odd) != nil { // not every system allows such a name
			continue
		}
		name = odd
		if got := run(t, "sudoku", "solve", "--json", "-o", "out", "--", name).want(t, 0, pages.ExamplePrinted); got.stderr != "" {
			t.Errorf("%s: %s", name, got.stderr)
		}
	}

	if os.Rename(name, "clip.mp4") != nil || os.WriteFile("list.mp4", []byte("ffconcat version 1.0\nfile clip.mp4\n"), 0o600) != nil {
		t.Fatal("cannot write the playlist")
	}
	run(t, "sudoku", "solve", "list.mp4").want(t, 2, "list.mp4: ", "not supported")

	t.Setenv("PATH", "")
	run(t, "sudoku", "solve", "clip.mp4").want(t, 2, "needs the ffmpeg program")
}

func TestSudokuRealVideo(t *testing.T) {
	testkit.Program(t, "ffmpeg", "ffmpeg")
	labels, err := train.LoadLabels(testkit.Data(t, "sudoku", "video"))
	if err != nil || len(labels) == 0 {
		t.Fatal(err)
	}
	run(t, "sudoku", "solve", "--json", labels[0].Path).want(t, 0, labels[0].Grid.String())
}
