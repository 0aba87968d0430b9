package workspace

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/safefile"
)

const (
	journalName = "journal.jsonl"
	// Each line has the lowest format that can say it, so that an older puzzler refuses only what it would get wrong.
	firstFormat, takeOutFormat = 1, 2
	journalFormat              = takeOutFormat // the highest that can be read
	longestLeap                = 1 << 20       // from one ID to the next; a longer one is damage, and could overflow
)

// What an entry can say besides an answer's verb.
const (
	sayUndo    = "undo"
	sayCorners = "corners" // with none, a return to those that were found
	sayUp      = "up"      // the mark's point is above its piece's centroid in the upright solution
)

// entry is one line of the journal. docs/jigsaw.md describes the format.
type entry struct {
	Format  int          `json:"format"`
	ID      int          `json:"id"`
	Say     string       `json:"say"`
	Sides   []mark       `json:"sides,omitempty"`
	Corners [][2]float64 `json:"corners,omitempty"`
	Of      int          `json:"of,omitempty"` // the entry that an undo takes back
}

// mark names a side by where it was seen, which no flag, new scan or new file name changes.
type mark struct {
	Scan   string      `json:"scan"`
	Page   int         `json:"page,omitempty"`
	X      float64     `json:"x"`
	Y      float64     `json:"y"`
	Facing float64     `json:"facing"`       // degrees clockwise from up
	At     *[2]float64 `json:"at,omitempty"` // a point of the outline, which says more than Facing
}

// journalFile is what the journal needs of a file.
type journalFile interface {
	io.WriteCloser
	Sync() error
	Truncate(size int64) error
}

// journal is the append-only record of what a person has said.
type journal struct {
	path string
	file journalFile // nil until the first entry is added
	contents
}

// contents is a journal as read.
type contents struct {
	entries []entry // in force: neither undos nor undone
	lastID  int
	size    int64 // of the part to keep: all but a torn last line
	unended bool  // that part lacks its last newline
	damaged []int // numbers of lines that were passed over
}

func openJournal(path string, warn func(string)) (*journal, error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the answers so far: %w", err)
	}
	c, err := parseJournal(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(c.damaged) > 0 {
		warn(fmt.Sprintf("%s: line %d is damaged (%d in all) and is passed over; its question may be asked again", path, c.damaged[0], len(c.damaged)))
	}
	return &journal{path: path, contents: c}, nil
}

func parseJournal(data []byte) (contents, error) {
	var c contents
	number := 0
	for line := range bytes.Lines(data) {
		number++
		text := bytes.Trim(line, "\ufeff\x00 \t\r\n")
		var version struct{ Format int }
		if json.Unmarshal(text, &version) == nil && version.Format > journalFormat {
			return c, fmt.Errorf("line %d has format %d, from a newer puzzler; update puzzler to go on", number, version.Format)
		}
		var e entry
		ended := line[len(line)-1] == '\n'
		switch {
		case json.Unmarshal(text, &e) == nil && e.Format >= firstFormat && e.ID > 0 && e.ID-c.lastID < longestLeap:
			c.take(e)
		case !ended:
			return c, nil // torn by a crash, and so never acknowledged
		case len(text) > 0:
			c.damaged = append(c.damaged, number)
		}
		c.size, c.unended = c.size+int64(len(line)), !ended
	}
	return c, nil
}

func (c *contents) take(e entry) {
	c.lastID = max(c.lastID, e.ID)
	if e.Say == sayUndo {
		c.entries = slices.DeleteFunc(c.entries, func(old entry) bool { return old.ID == e.Of })
	} else {
		c.entries = append(c.entries, e)
	}
}

// add puts an entry on disk and returns its ID. After an error the journal is as it was.
func (j *journal) add(e entry) (int, error) {
	e.Format, e.ID = firstFormat, j.lastID+1
	if guide.Verb(e.Say) == guide.TakeOut {
		e.Format = takeOutFormat
	}
	line, err := json.Marshal(e)
	if err != nil {
		return 0, err
	}
	line = append(line, '\n')
	if j.unended {
		line = append([]byte{'\n'}, line...)
	}
	if err := j.write(line); err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return 0, fmt.Errorf("%s: this answer was not saved: %w; the earlier ones are safe, so make room or check the disk, and run again", j.path, err)
	}
	j.size, j.unended = j.size+int64(len(line)), false
	j.take(e)
	return e.ID, nil
}

func (j *journal) write(line []byte) error {
	if j.file == nil {
		if err := j.create(); err != nil {
			return err
		}
	}
	_, err := j.file.Write(line)
	if err == nil {
		err = j.file.Sync()
	}
	if err != nil {
		// Opening again cuts off the part of the line that got through, if this does not.
		_, _, j.file = j.file.Truncate(j.size), j.file.Close(), nil
	}
	return err
}

// create opens the file at the end of its last whole entry. Windows cannot truncate a file opened to append.
func (j *journal) create() error {
	f, err := os.OpenFile(j.path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	if _, err := f.Seek(j.size, io.SeekStart); err != nil || f.Truncate(j.size) != nil {
		return errors.Join(errors.New("cannot find the end of the file"), f.Close())
	}
	safefile.SyncFolder(filepath.Dir(j.path))
	j.file = f
	return nil
}

func (j *journal) close() error {
	if j.file == nil {
		return nil
	}
	return j.file.Close()
}
