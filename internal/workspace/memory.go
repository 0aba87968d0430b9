package workspace

import (
	"os"
	"runtime/debug"

	"puzzler/internal/jigsaw/puzzle"
)

// spareMemory makes the garbage collector run sooner from now on, if there are very many pieces. The heap is then
// nearly all pixels and points, which cost it little to pass over.
func spareMemory(scans []*puzzle.Scan) {
	const many, headroom = 2000, 40 // pieces; percent of the live heap
	count := 0
	for _, scan := range scans {
		count += len(scan.Pieces)
	}
	if count > many && os.Getenv("GOGC") == "" {
		debug.SetGCPercent(headroom)
	}
}
