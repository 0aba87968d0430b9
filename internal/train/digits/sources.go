package digits

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"puzzler/internal/raster"
	"puzzler/internal/simulate/pages"
)

// addFonts adds the font at path, or those anywhere under it, and returns how
// many it added. Unusable fonts in a folder are passed over.
func addFonts(kit *pages.Kit, path string) (int, error) {
	added, cause := 0, errors.New("it holds no .ttf or .otf file")
	err := filepath.WalkDir(path, func(file string, _ fs.DirEntry, err error) error {
		if ext := strings.ToLower(filepath.Ext(file)); err != nil || ext != ".ttf" && ext != ".otf" {
			return err
		}
		data, err := os.ReadFile(file)
		if err == nil {
			err = kit.AddFont(data)
		}
		if err != nil {
			cause = err
		} else {
			added++
		}
		return nil
	})
	if err == nil && added == 0 {
		err = fmt.Errorf("%s: no usable font: %w", path, cause)
	}
	return added, err
}

// addMNIST adds the digits 1 to 9 of MNIST's training files, and returns how many.
func addMNIST(kit *pages.Kit, folder string) (int, error) {
	shape, pixels, err := readIDX(folder, "train-images", 3)
	if err != nil {
		return 0, err
	}
	_, labels, err := readIDX(folder, "train-labels", 1)
	if err != nil {
		return 0, err
	}
	if len(labels) != shape[0] {
		return 0, fmt.Errorf("%s: %d pictures but %d labels; use a matching pair of files", folder, shape[0], len(labels))
	}
	added, size := 0, shape[1]*shape[2]
	for i, digit := range labels {
		if digit >= 1 && digit <= 9 {
			kit.AddHandwriting(int(digit), &raster.Gray{W: shape[2], H: shape[1], Pix: pixels[i*size:][:size]})
			added++
		}
	}
	return added, nil
}

// readIDX reads the file in folder whose name starts with prefix, gzipped or not.
func readIDX(folder, prefix string, dimensions int) (shape []int, values []byte, err error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, nil, err
	}
	for _, entry := range entries {
		if entry.IsDir() || !strings.HasPrefix(entry.Name(), prefix) {
			continue
		}
		path := filepath.Join(folder, entry.Name())
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, nil, err
		}
		shape, values, err = parseIDX(data, dimensions)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: %w; download it again", path, err)
		}
		return shape, values, nil
	}
	return nil, nil, fmt.Errorf("%s: no %s-idx%d-ubyte file; name the folder that holds MNIST", folder, prefix, dimensions)
}

func parseIDX(data []byte, dimensions int) (shape []int, values []byte, err error) {
	const unsignedBytes, maxValues = 8, 1 << 30
	var r io.Reader = bytes.NewReader(data)
	if unzipped, err := gzip.NewReader(bytes.NewReader(data)); err == nil {
		r = unzipped
	}
	header := make([]uint32, 1+dimensions)
	if binary.Read(r, binary.BigEndian, header) != nil || int64(header[0]) != int64(unsignedBytes<<8|dimensions) {
		return nil, nil, fmt.Errorf("not an IDX file of bytes in %d dimensions", dimensions)
	}
	total := int64(1)
	for _, size := range header[1:] {
		total *= int64(size)
		if total == 0 || total > maxValues {
			return nil, nil, errors.New("empty, or larger than 1 GiB")
		}
		shape = append(shape, int(size))
	}
	values, err = io.ReadAll(io.LimitReader(r, total))
	if err != nil || int64(len(values)) < total {
		return nil, nil, errors.New("cut short")
	}
	return shape, values, nil
}
