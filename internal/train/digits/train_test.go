package digits

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gomono"

	"puzzler/internal/picture"
	"puzzler/internal/simulate/pages"
	"puzzler/internal/testkit"
)

// idxFiles returns MNIST's two files for a 0, which sudoku has no use for, and a 1.
func idxFiles() (pictures, labels []byte) {
	pictures = append([]byte{0, 0, 8, 3, 0, 0, 0, 2, 0, 0, 0, 16, 0, 0, 0, 16}, make([]byte, 2*16*16)...)
	for y := 2; y < 14; y++ {
		copy(pictures[16+16*16+16*y+7:], []byte{255, 255, 255})
	}
	return pictures, []byte{0, 0, 8, 1, 0, 0, 0, 2, 0, 1}
}

func folderOf(t *testing.T, files map[string][]byte) string {
	t.Helper()
	folder := t.TempDir()
	for name, data := range files {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestTrainingIsTheSameOnAnyCoreCount(t *testing.T) {
	pictures, labels := idxFiles()
	var zipped bytes.Buffer
	w := gzip.NewWriter(&zipped)
	if _, err := w.Write(pictures); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	folder := folderOf(t, map[string][]byte{
		"train-images-idx3-ubyte.gz": zipped.Bytes(), "train-labels.idx1-ubyte": labels, "mono.TTF": gomono.TTF, "broken.otf": nil,
	})
	var log string
	train := func(cores int, seed uint64) []byte {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		net, _, err := Train(t.Context(), Options{Fonts: []string{folder}, MNIST: folder, Examples: 90, Seed: seed, Log: func(s string) { log = s }})
		if err != nil {
			t.Fatal(err)
		}
		return net.Encode()
	}
	if one := train(1, 1); !bytes.Equal(one, train(3, 1)) || bytes.Equal(one, train(1, 2)) {
		t.Error("the seed, and nothing else, should decide the model")
	}
	if !strings.Contains(log, "Fonts: 1; MNIST digits: 1;") {
		t.Error(log)
	}
}

func TestTrainingLearns(t *testing.T) {
	testkit.Long(t)
	_, history, err := Train(t.Context(), Options{Examples: 16_000})
	if err != nil {
		t.Fatal(err)
	}
	if last := history[len(history)-1]; last.Check < 0.7 || last.Training.Loss > history[0].Training.Loss/2 {
		t.Errorf("%+v", history)
	}
}

func TestBadSourcesAreNamed(t *testing.T) {
	pictures, labels := idxFiles()
	for want, options := range map[string]Options{
		"no usable font":   {Fonts: []string{folderOf(t, map[string][]byte{"a.ttf": []byte("no")})}},
		"no train-images":  {MNIST: t.TempDir()},
		"cut short":        {MNIST: folderOf(t, map[string][]byte{"train-images": pictures[:99], "train-labels": labels})},
		"not an IDX file":  {MNIST: folderOf(t, map[string][]byte{"train-images": labels, "train-labels": labels})},
		"2 pictures but 1": {MNIST: folderOf(t, map[string][]byte{"train-images": pictures, "train-labels": {0, 0, 8, 1, 0, 0, 0, 1, 5}})},
	} {
		if _, _, err := Train(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlyTheTrainSplitIsLoaded(t *testing.T) {
	grid := pages.ExamplePrinted
	folder := folderOf(t, map[string][]byte{"labels.tsv": []byte("file\tgrid\tsplit\na.jpg\t" + grid + "\ttrain\n" +
		"absent.jpg\t" + grid + "\ttest\na.jpg\t" + strings.Repeat("1", 81) + "\ttrain\n")})
	if err := picture.Save(filepath.Join(folder, "a.jpg"), pages.Scene{Puzzles: []pages.Puzzle{{Printed: grid}}}.Photograph()); err != nil {
		t.Fatal(err)
	}
	cells, missed, err := LoadPictures(t.Context(), folder)
	if err != nil || len(cells) != 81 || !slices.Equal(missed, []string{filepath.Join(folder, "a.jpg")}) {
		t.Errorf("%d cells, missed %v, error %v", len(cells), missed, err)
	}
}

func FuzzParseIDX(f *testing.F) {
	pictures, _ := idxFiles()
	f.Add(pictures)
	f.Fuzz(func(t *testing.T, data []byte) {
		shape, values, err := parseIDX(data, 3)
		if err == nil && len(values) != shape[0]*shape[1]*shape[2] {
			t.Errorf("%d values for %v", len(values), shape)
		}
	})
}
