// Package figure shapes and places the pieces whose form is given: figures and letters.
package figure

import (
	"embed"
	"io/fs"
	"strings"
	"sync"

	"puzzler/internal/cut/silhouette"
	"puzzler/internal/geom"
)

// Shape is a clockwise ring. One with no name is the edge of an area to keep whole.
type Shape struct {
	Name string
	Ring geom.Polygon
}

//go:embed drawings/*.svg
var drawings embed.FS

var traced sync.Map // name -> geom.Polygon

// Names lists the built-in figures.
func Names() (names []string) {
	entries, _ := fs.ReadDir(drawings, "drawings") // they are part of the program
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), ".svg"))
	}
	return names
}

// BuiltIn returns the ring of a built-in figure.
func BuiltIn(name string) (geom.Polygon, bool) {
	const side = 600 // pixels: a figure is far smaller than a puzzle
	if ring, ok := traced.Load(name); ok {
		return ring.(geom.Polygon), true
	}
	data, err := drawings.ReadFile("drawings/" + name + ".svg")
	if err != nil {
		return nil, false
	}
	s, err := silhouette.OfSVG(data, side)
	if err != nil {
		panic(err) // The drawings are part of the program.
	}
	traced.Store(name, s.Ring)
	return s.Ring, true
}
