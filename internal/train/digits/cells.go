package digits

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"puzzler/internal/geom"
	"puzzler/internal/parallel"
	"puzzler/internal/picture"
	"puzzler/internal/raster"
	"puzzler/internal/sudoku/digits"
	"puzzler/internal/sudoku/locate"
	"puzzler/sudoku"
)

// Cell is a labelled cell within a picture.
type Cell struct {
	Picture *raster.Gray
	Corners digits.Quad
	Digit   int
	Path    string // of its own file, if it has one
}

// Cut returns the cell as the net is given it.
func (c Cell) Cut() *raster.Gray { return digits.Cut(c.Picture, c.Corners) }

// CellsOf returns the cells of a reading, labelled with its grid.
func CellsOf(img image.Image, reading sudoku.Reading) []Cell {
	mesh := locate.NewMesh(reading.Rules.Side(), func(r, c int) geom.Point { return geom.Point(reading.Crossings[r][c]) })
	level := locate.NewPyramid(img).ForPitch(mesh.Pitch())
	local := mesh.Map(level.FromPicture)
	cells := make([]Cell, mesh.Cells())
	for i := range cells {
		cells[i] = Cell{Picture: level.Gray, Corners: local.Cell(i), Digit: int(reading.Grid[i])}
	}
	return cells
}

// LoadCells reads a folder that holds a folder of pictures for each digit, with
// empty cells in "0". Each picture is one cell, with a tenth of its neighbours.
func LoadCells(ctx context.Context, folder string) ([]Cell, error) {
	if _, err := os.Stat(folder); err != nil {
		return nil, fmt.Errorf("%s: no such folder; check the name", folder)
	}
	var cells []Cell
	for digit := range 10 {
		inner := filepath.Join(folder, strconv.Itoa(digit))
		if _, err := os.Stat(inner); err != nil {
			continue
		}
		paths, err := picture.List(inner)
		if err != nil {
			return nil, err
		}
		for _, path := range paths {
			cells = append(cells, Cell{Digit: digit, Path: path})
		}
	}
	if len(cells) == 0 {
		return nil, fmt.Errorf("%s: no pictures in folders named 0 to 9; make them with `puzzler sudoku cells`", folder)
	}
	return cells, parallel.Try(ctx, len(cells), func(i int) error { return cells[i].load() })
}

func (c *Cell) load() error {
	img, err := picture.Load(c.Path)
	if err != nil {
		return err
	}
	c.Picture = raster.Luma(img, max(1, img.Bounds().Dy()/digits.Side))
	const inset = digits.Margin / (1 + 2*digits.Margin)
	for i, p := range (digits.Quad{{X: inset, Y: inset}, {X: 1 - inset, Y: inset}, {X: 1 - inset, Y: 1 - inset}, {X: inset, Y: 1 - inset}}) {
		c.Corners[i] = geom.Pt(p.X*float64(c.Picture.W), p.Y*float64(c.Picture.H)).FromCentre()
	}
	return nil
}

// Label is a line of a labels.tsv: the true grid of a picture.
type Label struct {
	Path  string
	Grid  sudoku.Grid
	Split string // empty if the file has no such column
}

// LoadLabels reads folder/labels.tsv, whose header names the columns "file",
// "grid" and, optionally, "split".
func LoadLabels(folder string) ([]Label, error) {
	path := filepath.Join(folder, "labels.tsv")
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("%w; list each picture there under the headings file and grid", err)
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma, reader.LazyQuotes = '\t', true
	records, err := reader.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(records) == 0 || !slices.Contains(records[0], "file") || !slices.Contains(records[0], "grid") {
		return nil, fmt.Errorf("%s: the first line must name the columns file and grid, parted by a tab", path)
	}
	name, grid, split := slices.Index(records[0], "file"), slices.Index(records[0], "grid"), slices.Index(records[0], "split")
	labels := make([]Label, len(records)-1)
	for i, record := range records[1:] {
		labels[i].Path = filepath.Join(folder, record[name])
		labels[i].Grid, err = sudoku.Parse(record[grid])
		if err != nil {
			return nil, fmt.Errorf("%s: line %d does not hold a grid of 81 cells", path, i+2)
		}
		if split >= 0 {
			labels[i].Split = record[split]
		}
	}
	return labels, nil
}

// LoadPictures cuts the cells from a folder of whole pictures with a labels.tsv.
// If that has a split column, only its "train" lines are used. It also returns
// the pictures in which the labelled grid could not be found.
func LoadPictures(ctx context.Context, folder string) (cells []Cell, missed []string, err error) {
	labels, err := LoadLabels(folder)
	if err != nil {
		return nil, nil, err
	}
	labels = slices.DeleteFunc(labels, func(l Label) bool { return l.Split != "" && l.Split != "train" })
	found := make([][]Cell, len(labels))
	err = parallel.Try(ctx, len(labels), func(i int) (err error) {
		found[i], err = labels[i].cells(ctx)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	for i, l := range labels {
		if found[i] == nil {
			missed = append(missed, l.Path)
		}
	}
	return slices.Concat(found...), missed, nil
}

func (l Label) cells(ctx context.Context) ([]Cell, error) {
	const leastAlike = 14 // digits; by chance about one in nine is
	img, err := picture.Load(l.Path)
	if err != nil {
		return nil, err
	}
	readings, err := sudoku.Read(ctx, img, sudoku.Options{})
	if err != nil && !errors.Is(err, sudoku.ErrNotFound) {
		return nil, err
	}
	for _, r := range readings {
		alike, unlike := 0, 0
		for i, digit := range r.Grid {
			if digit != 0 && digit == l.Grid[i] {
				alike++
			} else if digit != 0 {
				unlike++
			}
		}
		if alike >= leastAlike && alike > unlike {
			r.Grid = l.Grid
			return CellsOf(img, r), nil
		}
	}
	return nil, nil
}
