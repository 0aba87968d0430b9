package picture

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"puzzler/internal/safefile"
)

var pictureExtensions = []string{
	".avif", ".bmp", ".gif", ".heic", ".heif", ".jfif", ".jp2", ".jpe", ".jpeg", ".jpg", ".jxl",
	".pdf", ".png", ".tif", ".tiff", ".webp",
}

// List returns the paths of the pictures directly in folder, in natural order.
// It passes over subfolders, hidden files and whatever IsPicture rejects.
func List(folder string) ([]string, error) { return ListFunc(folder, IsPicture) }

// ListFunc is List for the files that keep accepts.
func ListFunc(folder string, keep func(path string) bool) ([]string, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, safefile.Unreadable(folder, err)
	}
	var paths []string
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		// A broken link is kept, to be reported when it is opened.
		if info, err := os.Stat(path); (err != nil || info.Mode().IsRegular()) && keep(path) {
			paths = append(paths, path)
		}
	}
	slices.SortFunc(paths, CompareNatural)
	return paths, nil
}

// IsPicture reports whether a file is meant as a picture, by its name or its
// content. Damaged and unsupported ones count, so that they get their error.
func IsPicture(path string) bool {
	ext := strings.ToLower(filepath.Ext(path))
	if slices.Contains(pictureExtensions, ext) || slices.Contains(rawExtensions, ext) {
		return true
	}
	// Peeking into a pipe would eat its start.
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	return Recognize(readAt(io.NewSectionReader(f, 0, headSize), 0, headSize))
}

// Recognize reports whether data starts as a picture file does, supported or not.
func Recognize(data []byte) bool {
	_, ok := sniff(data[:min(len(data), headSize)])
	return ok
}

// CompareNatural orders names as people do: "2" before "10", "scan" before
// "scan 2", and without regard to case. Only equal strings compare equal.
func CompareNatural(a, b string) int {
	stem := func(s string) string { return strings.TrimSuffix(s, filepath.Ext(s)) }
	return cmp.Or(compareRuns(stem(a), stem(b)), compareRuns(a, b), strings.Compare(a, b))
}

func compareRuns(a, b string) int {
	for a != "" && b != "" {
		restA, restB := strings.TrimLeft(a, "0123456789"), strings.TrimLeft(b, "0123456789")
		var order int
		if len(restA) < len(a) && len(restB) < len(b) {
			x, y := strings.TrimLeft(a[:len(a)-len(restA)], "0"), strings.TrimLeft(b[:len(b)-len(restB)], "0")
			order = cmp.Or(cmp.Compare(len(x), len(y)), strings.Compare(x, y))
		} else {
			x, sizeA := utf8.DecodeRuneInString(a)
			y, sizeB := utf8.DecodeRuneInString(b)
			order, restA, restB = cmp.Compare(unicode.ToLower(x), unicode.ToLower(y)), a[sizeA:], b[sizeB:]
		}
		if order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return cmp.Compare(len(a), len(b))
}
