package setgame_test

import (
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzler/internal/picture"
	"puzzler/internal/stats"
	"puzzler/internal/testkit"
)

type photo struct {
	path  string
	cards []string
}

func photosIn(tb testing.TB, folder string) (photos []photo) {
	tb.Helper()
	dir := testkit.Data(tb, "set", folder)
	labels, err := os.ReadFile(filepath.Join(dir, "labels.tsv"))
	if err != nil {
		tb.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(labels)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		photos = append(photos, photo{filepath.Join(dir, fields[0]), strings.Fields(fields[1])})
	}
	return photos
}

func load(tb testing.TB, path string) image.Image {
	tb.Helper()
	img, err := picture.Load(path)
	if err != nil {
		tb.Fatal(err)
	}
	return img
}

func TestRealTables(t *testing.T) {
	// The sources whose licences would have allowed training. The model saw none of them either.
	permissive := map[string]bool{"IMG_5254.JPG": true, "tomwhite": true, "vidagy": true, "errcw": true}
	var all, others tally
	for _, p := range photosIn(t, "tables") {
		table, name := read(t, load(t, p.path)), filepath.Base(p.path)
		right := all.add(table, p.cards)
		if !right {
			t.Logf("%s is not wholly right", name)
		}
		if source, _, _ := strings.Cut(name, "-"); !permissive[source] {
			others.add(table, p.cards)
		}
		if name == "IMG_5254.JPG" && (len(table.Cards) != 12 || len(table.Sets()) != 7) {
			t.Errorf("%s has %d cards and %d SETs, want 12 and 7", name, len(table.Cards), len(table.Sets()))
		}
	}
	others.require(t, figures{misread: 1, unsure: 10, photosRight: 20, certain: 14})
	all.require(t, figures{misread: 1, unsure: 10, photosRight: 34, certain: 28})
}

func TestRealCloseUps(t *testing.T) {
	sample, want := 6, figures{unsure: 2, certain: 160} // one in so many
	if testkit.IsLong() {
		sample, want = 1, figures{misread: 2, unsure: 6, photosRight: 975, certain: 969}
	}
	var score tally
	for i, p := range photosIn(t, "cards") {
		if i%sample == 0 {
			score.add(read(t, load(t, p.path)), p.cards)
		}
	}
	score.require(t, want)
}

func TestOtherPuzzlesHaveNoCards(t *testing.T) {
	testkit.Long(t)
	const sample = 8 // one picture in so many
	tried := 0
	for _, pattern := range []string{"sudoku/photos/*.jpg", "sudoku/wild/*.jpg", "sudoku/wild/*.png", "jigsaw/*-front*/scans/1*.jpg"} {
		paths, _ := filepath.Glob(filepath.Join(testkit.Data(t), pattern))
		for i := 0; i < len(paths); i += sample {
			path := paths[i]
			tried++
			if len(read(t, load(t, path)).Cards) > 0 {
				t.Errorf("%s has cards", path)
			}
		}
	}
	t.Logf("%d pictures", tried)
	if tried == 0 {
		t.Error("no pictures")
	}
}

// BenchmarkRealTables sets the CPU time to decode and read each photo against that of decoding it alone.
func BenchmarkRealTables(b *testing.B) {
	photos := photosIn(b, "tables")
	decodes, reads := make([][]float64, len(photos)), make([][]float64, len(photos))
	for b.Loop() {
		for i, p := range photos {
			var img image.Image
			decodes[i] = append(decodes[i], 1000*testkit.CPU(func() { img = load(b, p.path) }).Seconds())
			reads[i] = append(reads[i], 1000*testkit.CPU(func() { read(b, img) }).Seconds())
		}
	}
	var decoding, reading, ratios []float64
	for i := range photos {
		decode, read := stats.Median(decodes[i]), stats.Median(reads[i])
		decoding, reading, ratios = append(decoding, decode), append(reading, read), append(ratios, 1+read/decode)
	}
	b.ReportMetric(stats.Median(decoding), "median-decode-ms")
	b.ReportMetric(stats.Median(reading), "median-read-ms")
	b.ReportMetric(1+stats.Median(reading)/stats.Median(decoding), "medians-x-decode")
	b.ReportMetric(stats.Median(ratios), "median-x-decode")
	b.ReportMetric(stats.Quantile(reading, 1), "worst-read-ms")
}

// BenchmarkTwelveMegapixels reports all that decoding and reading allocate, which bounds their peak memory.
func BenchmarkTwelveMegapixels(b *testing.B) {
	path := testkit.Data(b, "set", "tables", "IMG_5254.JPG")
	b.ReportAllocs()
	for b.Loop() {
		read(b, load(b, path))
	}
}
