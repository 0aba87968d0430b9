// Package workspace keeps a jigsaw's output folder: the cache, the journal and the results.
// The public jigsaw package does the work, and this one hands its values to both front ends.
//
//	OUT/pieces.json, numbered/       what scanning found
//	OUT/solution.{json,png,csv,pdf}  the assembly; solution.log grows by a few lines each time
//	OUT/journal.jsonl                a person's answers and corner edits
//	OUT/answered/                    the outlines of the scans that those speak of
//	OUT/order.json                   the order of the scans, if it is kept
//	OUT/.cache/                      can be deleted at any time
package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/render"
	"puzzler/internal/safefile"
	"puzzler/jigsaw"
)

// ErrBusy reports that another process has the output folder open.
var ErrBusy = errors.New("another puzzler is working in this folder; finish or close that one first, or choose another output folder")

const lockName = ".lock"

// For the help and completion of flags.
var Orders, DefaultSkewLimit = puzzle.Orders, puzzle.DefaultSkewLimit

// Options adjust a workspace. The zero value works.
type Options struct {
	Scan    jigsaw.ScanOptions // to which each scan's corrections are added
	Collect jigsaw.CollectOptions
	Solve   jigsaw.Options // less its picture and its progress, which are below

	WillSolve bool    // so that, with no SkewLimit, the warning of poor corners waits for a solution and names only its doubtful pieces
	ByteOrder bool    // take files in plain byte order, not natural order
	Name      string  // of the solution files, without extension
	Mirror    bool    // draw the solution as seen from the other face
	Save      []Stage // further pictures to write
	Picture   string  // the box picture's file, if there is one
	ReadOnly  bool    // Scan and Solve write nothing, not even to the cache, and need no lock
	// KeepNumbers numbers the scans that are added after the rest, whatever their names, from now on.
	KeepNumbers bool

	Steps    *render.Report
	Progress func(stage string, done, total int)
	Warn     func(text string)
	Fail     func(err error)   // told of each file that cannot be read; the rest go on
	Log      func(text string) // told of each merge
}

// Workspace is an open output folder. It is not safe for concurrent use.
type Workspace struct {
	In, Out string
	opts    Options
	lock    *flock.Flock
	journal *journal
	kept    map[string]*puzzle.Scan // by path: those whose outlines are known to be on disk
	boxHash string                  // of the box picture's content
	inputs  []string                // the files last listed
	found   *jigsaw.Puzzle          // before corner edits
	puzzle  *jigsaw.Puzzle
}

// DefaultOut returns the output folder for an input when none is named: NAME-solved beside it.
func DefaultOut(in string) string {
	in = filepath.Clean(in)
	if base := filepath.Base(in); base == "." || base == ".." {
		if abs, err := filepath.Abs(in); err == nil {
			in = abs
		}
	}
	if info, err := os.Stat(in); err == nil && !info.IsDir() {
		in = strings.TrimSuffix(in, filepath.Ext(in))
	}
	return in + "-solved"
}

// Open takes the output folder for this process, creating it if need be. In is a folder of scans, or one file.
func Open(in, out string, opts Options) (*Workspace, error) {
	w := &Workspace{In: in, Out: cmp.Or(out, DefaultOut(in)), opts: opts.withDefaults(), kept: map[string]*puzzle.Scan{}}
	if name := w.opts.Name; name != filepath.Base(name) || !filepath.IsLocal(name) || strings.EqualFold(name, "pieces") {
		return nil, fmt.Errorf("%q cannot name the solution; give a plain name such as horse", name)
	}
	if err := cmp.Or(puzzle.CheckOrder(opts.Collect.Order), solve.Cut(opts.Solve.Cut).Check()); err != nil {
		return nil, err
	}
	if err := cmp.Or(w.checkPicture(), w.list()); err != nil {
		return nil, err
	}
	w.lock = flock.New(w.path(lockName))
	err := w.take()
	if err != nil {
		return nil, err
	}
	w.journal, err = openJournal(w.path(journalName), w.opts.Warn)
	if err != nil {
		return nil, errors.Join(err, w.lock.Close())
	}
	w.warnOfPuzzleSolverFiles()
	return w, nil
}

// take creates the output folder and locks it, unless it is only to be read.
func (w *Workspace) take() error {
	if w.opts.ReadOnly {
		return nil
	}
	if err := safefile.MkdirAll(w.Out); err != nil {
		return err
	}
	locked, err := w.lock.TryLock()
	if _, ok := errors.AsType[*fs.PathError](err); ok {
		return safefile.Unwritable(w.Out, err)
	}
	// Some network disks have no locks. Working there unlocked is better than not at all.
	if err == nil && !locked {
		return fmt.Errorf("%s: %w", w.Out, ErrBusy)
	}
	return nil
}

// Busy reports whether a workspace, in any process, has an output folder open.
func Busy(out string) bool {
	lock := flock.New(filepath.Join(out, lockName))
	defer lock.Close()
	locked, err := lock.TryLock()
	return err == nil && !locked
}

func (o Options) withDefaults() Options {
	o.Name = cmp.Or(o.Name, "solution")
	if o.Progress == nil {
		o.Progress = func(string, int, int) {}
	}
	if o.Warn == nil {
		o.Warn = func(string) {}
	}
	if o.Fail == nil {
		o.Fail = func(err error) { o.Warn(err.Error()) }
	}
	return o
}

// Close lets other processes use the folder.
func (w *Workspace) Close() error { return errors.Join(w.journal.close(), w.lock.Close()) }

// Puzzle returns the pieces of the last Scan, with the corner edits in force.
func (w *Workspace) Puzzle() *jigsaw.Puzzle { return w.puzzle }

// seen returns the same as the stages have it, with the sightings that the journal's marks point at.
func (w *Workspace) seen() *puzzle.Puzzle { return inner.Of(w.puzzle) }

// SetMirror chooses the face that later solutions are drawn from, as Options.Mirror does.
func (w *Workspace) SetMirror(mirror bool) { w.opts.Mirror = mirror }

// SolutionPath returns the path of the solution file with an extension such as ".png".
func (w *Workspace) SolutionPath(ext string) string { return w.path(w.opts.Name + ext) }

func (w *Workspace) path(elements ...string) string {
	return filepath.Join(append([]string{w.Out}, elements...)...)
}
