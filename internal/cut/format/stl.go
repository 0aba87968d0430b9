package format

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"io"
	"math"

	"puzzler/internal/cut/shape"
	"puzzler/internal/cut/sheet"
	"puzzler/internal/geom"
)

// STL writes each piece of a sheet as a closed solid standing on z = 0, in millimetres.
func STL(w io.Writer, s sheet.Sheet, thickness float64) error {
	facets := 0
	for _, piece := range s.Pieces {
		facets += 4*len(piece.Ring()) - 4
	}
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "%-80s%s", "puzzler jigsaw, millimetres", binary.LittleEndian.AppendUint32(nil, uint32(facets)))
	for _, piece := range s.Pieces {
		ring := piece.Ring()
		triangles, ok := shape.Triangulate(ring)
		if !ok {
			return fmt.Errorf("piece %d cannot be made into a solid; try another seed", piece.Index+1)
		}
		if _, err := out.Write(solid(ring, triangles, s.Size.Y, thickness)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// solid returns the facets of a prism, anticlockwise from outside, with y turned to point up.
func solid(ring geom.Polygon, triangles [][3]int, height, thickness float64) []byte {
	type vector = [3]float64
	var data []byte
	facet := func(normalAndCorners ...vector) {
		for _, v := range normalAndCorners {
			for _, x := range v {
				data = binary.LittleEndian.AppendUint32(data, math.Float32bits(float32(x)))
			}
		}
		data = append(data, 0, 0)
	}
	at := func(i int, z float64) vector { return vector{ring.At(i).X, height - ring.At(i).Y, z} }
	for _, t := range triangles {
		facet(vector{0, 0, -1}, at(t[0], 0), at(t[1], 0), at(t[2], 0))
		facet(vector{0, 0, 1}, at(t[2], thickness), at(t[1], thickness), at(t[0], thickness))
	}
	for i, p := range ring {
		along := ring.At(i + 1).Sub(p).Unit()
		outward := vector{along.Y, along.X, 0}
		facet(outward, at(i+1, 0), at(i, 0), at(i, thickness))
		facet(outward, at(i+1, 0), at(i, thickness), at(i+1, thickness))
	}
	return data
}
