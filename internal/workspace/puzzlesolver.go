package workspace

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// warnOfPuzzleSolverFiles names the answers and corners that PuzzleSolver saved in the output folder. They cannot be
// imported: they know a piece only by that program's number for it, and a side by the order in which it found the corners.
func (w *Workspace) warnOfPuzzleSolverFiles() {
	const mostNamed = 5
	var found []string
	for _, pattern := range []string{"guided-matches.dat", "boundary-edges.dat", "corners-*.dat"} {
		names, _ := fs.Glob(os.DirFS(w.Out), pattern) // which fails only for a bad pattern
		found = append(found, names...)
	}
	if len(found) > mostNamed {
		found = append(found[:mostNamed], fmt.Sprintf("%d more", len(found)-mostNamed))
	}
	if len(found) > 0 {
		w.opts.Warn(fmt.Sprintf(`%s: PuzzleSolver's saved answers and corners are not used (%s); they are left as they are. `+
			`In guided mode, "a" accepts all sure fits at once, and --adjust-corners edits corners`, w.Out, strings.Join(found, ", ")))
	}
}
