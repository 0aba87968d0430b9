package cli

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"puzzler/internal/picture"
	"puzzler/internal/render"
	"puzzler/internal/safefile"
	"puzzler/internal/simulate/pages"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/tables"
	"puzzler/internal/testkit"
)

// A pictureCommand takes a picture. The tests here hold all of them to the same promises.
type pictureCommand struct {
	name    string
	line    string // with IN for the picture; it writes to the folder "out"
	answer  string // matches what it prints that must not depend on the kind of file
	example func() image.Image
}

var (
	sudokuPhoto = sync.OnceValue(func() image.Image { return render.Fit(pages.Example(), 600) })
	setPhoto    = sync.OnceValue(func() image.Image { return render.Fit(tables.Example().Image, 700) })
	jigsawPage  = sync.OnceValue(func() image.Image {
		box, err := scans.New(context.Background(), scans.Options{Rows: 2, Cols: 3, PieceSize: 80, Seed: 1})
		if err != nil {
			panic(err)
		}
		return box.Page(0)
	})

	pictureCommands = []pictureCommand{
		{"sudoku", "sudoku solve --json -o out IN", `"solution":"\d+"`, sudokuPhoto},
		{"cells", "sudoku cells -o out IN", `cells written`, sudokuPhoto},
		{"set", "set --json -o out IN", `"name":"[^"]+"`, setPhoto},
		{"jigsaw", "jigsaw solve --json IN out", `"status":"solved"|"row":\d,"col":\d`, jigsawPage},
		{"generate", "jigsaw generate --pieces 4 --size 300 --seed 1 -o out/cut.svg --picture IN", `size +\S+`, jigsawPage},
	}
)

func (c pictureCommand) args(input string) []string {
	args := strings.Fields(c.line)
	args[slices.Index(args, "IN")] = input
	return args
}

// setUp moves to a new folder that holds the command's example as clean.png.
func (c pictureCommand) setUp(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("left out under -short")
	}
	t.Chdir(t.TempDir())
	must(t, picture.Save("clean.png", c.example()))
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contentOf(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return data
}

// Package picture compares the pixels of many more kinds.
func TestEveryKindOfFileGivesTheCleanAnswer(t *testing.T) {
	testkit.Long(t)
	testkit.Program(t, "convert", "imagemagick")
	testkit.Program(t, "heif-enc", "libheif-examples")
	testkit.Program(t, "tiff2pdf", "libtiff-tools")
	kinds := []struct{ file, recipe string }{
		{"progressive.jpg", "convert clean.png -interlace JPEG progressive.jpg"},
		{"cmyk.jpg", "convert clean.png -colorspace CMYK cmyk.jpg"},
		{"pièces [1] (2).JPG", "convert clean.png PNG64:deep.png && mv deep.png 'pièces [1] (2).JPG'"},
		{"palette.png", "convert clean.png +dither PNG8:palette.png"},
		{"turned.tif", "convert clean.png -transpose -orient LeftTop turned.tif"},
		{"IMG_1.HEIC", "heif-enc -q 70 -p preset=ultrafast -o IMG_1.HEIC clean.png"},
		{"pages.tif", "convert clean.png clean.png -alpha off -compress lzw pages.tif"},
		{"pages.pdf", "tiff2pdf -j -q 92 -o pages.pdf pages.tif"},
	}
	for _, c := range pictureCommands {
		t.Run(c.name, func(t *testing.T) {
			c.setUp(t)
			answer := func(file string) []string {
				must(t, os.RemoveAll("out"))
				return regexp.MustCompile(c.answer).FindAllString(run(t, c.args(file)...).want(t, exitOK).stdout, -1)
			}
			clean := answer("clean.png")
			if len(clean) == 0 {
				t.Fatal("the clean file has no answer")
			}
			for _, kind := range kinds {
				if out, err := exec.Command("sh", "-c", kind.recipe).CombinedOutput(); err != nil {
					t.Fatalf("%s: %v\n%s", kind.recipe, err, out)
				}
				want := clean
				if strings.HasPrefix(kind.file, "pages") && (c.name == "sudoku" || c.name == "set") {
					want = slices.Repeat(clean, 2)
				}
				if got := answer(kind.file); !slices.Equal(got, want) {
					t.Errorf("%s gives %q, want %q", kind.file, got, want)
				}
			}
		})
	}
}

func TestEveryCommandNamesWhatItCannotRead(t *testing.T) {
	bigTIFF := contentOf(t, "../picture/testdata/other/big.tif")
	for _, c := range pictureCommands {
		t.Run(c.name, func(t *testing.T) {
			c.setUp(t)
			clean := contentOf(t, "clean.png")
			huge := slices.Clone(clean)
			binary.BigEndian.PutUint32(huge[16:], 100_000)
			binary.BigEndian.PutUint32(huge[20:], 100_000)
			binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
			for cause, data := range map[string][]byte{
				"JPEG XL is not supported; save": []byte("\xff\x0a"), "BigTIFF is not supported; save": bigTIFF,
				"cut short": clean[:len(clean)/2], "100000 x 100000": huge, "empty": nil,
			} {
				must(t, safefile.WriteBytes("bad.png", data))
				run(t, c.args("bad.png")...).want(t, exitBadInput, "puzzler: ", " bad.png: ", cause)
			}
			run(t, c.args("gone.png")...).want(t, exitBadInput, "puzzler: ", " gone.png: ")
		})
	}
}

func TestAMillionBlobsHaveNoAnswer(t *testing.T) {
	const side = 2000
	noise, rng := image.NewGray(image.Rect(0, 0, side, side)), rand.New(rand.NewPCG(1, 1))
	for i := range side * side / 4 {
		noise.Pix[2*(i/(side/2))*side+2*(i%(side/2))] = uint8(128 + rng.IntN(128))
	}
	for _, c := range pictureCommands {
		t.Run(c.name, func(t *testing.T) {
			c.setUp(t)
			if c.name != "generate" { // which makes a puzzle of any picture
				must(t, picture.Save("noise.bmp", noise))
				run(t, c.args("noise.bmp")...).want(t, exitNoAnswer, "noise.bmp: no ")
			}
		})
	}
}

func TestFileNamesStayTextInPagesAndDrawings(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows allows no such name")
	}
	const markup = `<b id="x">&`
	for _, c := range pictureCommands {
		t.Run(c.name, func(t *testing.T) {
			c.setUp(t)
			must(t, os.Rename("clean.png", markup+".png"))
			args, written := append(c.args(markup+".png"), "--steps", "out"), "out/index.html"
			switch c.name {
			case "cells":
				return
			case "generate":
				args, written = c.args(markup+".png"), "out/cut.svg"
			}
			run(t, args...).want(t, exitOK)
			text := string(contentOf(t, written))
			if strings.Contains(text, "<b id") || c.name != "generate" && !strings.Contains(text, "&lt;b id") {
				t.Errorf("%s does not have the name as text:\n%s", written, text)
			}
		})
	}
}

func TestAFullDiskLeavesNoHalfFile(t *testing.T) {
	for _, c := range pictureCommands {
		t.Run(c.name, func(t *testing.T) {
			c.setUp(t)
			// A limit of one block on a file's size fails a write midway, as a full disk does, and binds root too.
			const block = 512
			cmd, stderr := process(t)
			cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -f 1 && exec puzzler "$@"`, "sh"}, c.args("clean.png")...)
			_ = cmd.Run()
			outcome{code: cmd.ProcessState.ExitCode(), stderr: stderr.String()}.want(t, exitBadInput, "puzzler: cannot write out/", "free some space")
			must(t, filepath.WalkDir("out", func(path string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() && (filepath.Ext(path) == ".tmp" || len(contentOf(t, path)) >= block) {
					t.Errorf("%s was left behind", path)
				}
				return err
			}))
		})
	}
}

func TestAReadOnlyFolderIsExplained(t *testing.T) {
	for _, c := range pictureCommands {
		t.Run(c.name, func(t *testing.T) {
			c.setUp(t)
			must(t, os.Mkdir("out", 0o555))
			cmd, stderr := process(t, c.args("clean.png")...)
			if os.Geteuid() == 0 { // Root must give up its right to write anywhere.
				cmd.Path = testkit.Program(t, "setpriv", "util-linux")
				cmd.Args = append([]string{"setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"}, cmd.Args...)
			}
			_ = cmd.Run()
			outcome{code: cmd.ProcessState.ExitCode(), stderr: stderr.String()}.want(t, exitBadInput, "cannot write", "permission denied; choose")
			if left, _ := os.ReadDir("out"); len(left) > 0 {
				t.Errorf("%v was left behind", left)
			}
		})
	}
}

func TestEveryCommandEndsQuietlyOnAClosedPipe(t *testing.T) {
	for _, c := range pictureCommands {
		t.Run(c.name, func(t *testing.T) {
			c.setUp(t)
			cmd, stderr := process(t, c.args("clean.png")...)
			r, w, err := os.Pipe()
			must(t, err)
			defer w.Close()
			r.Close()
			cmd.Stdout = w
			err = cmd.Run()
			if cmd.ProcessState.ExitCode() != exitClosedPipe || bytes.Contains(stderr.Bytes(), []byte("puzzler:")) {
				t.Errorf("%v: %s", err, stderr)
			}
		})
	}
}
