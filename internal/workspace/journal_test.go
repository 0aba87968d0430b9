package workspace

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"syscall"
	"testing"

	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/inner"
	"puzzler/jigsaw"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// journalOf opens a journal file that holds some text, and returns it with its warnings.
func journalOf(tb testing.TB, text []byte) (j *journal, warnings string) {
	tb.Helper()
	path := filepath.Join(tb.TempDir(), journalName)
	check(tb, os.WriteFile(path, text, 0o666))
	j, err := openJournal(path, func(text string) { warnings += text })
	check(tb, err)
	tb.Cleanup(func() { _ = j.close() })
	return j, warnings
}

func fixtureJournal() []byte { return must(os.ReadFile(filepath.Join(fixture, journalName))) }

func reread(j *journal) contents { return must(parseJournal(must(os.ReadFile(j.path)))) }

func TestATornLastLineCostsOnlyItself(t *testing.T) {
	whole := fixtureJournal()
	start := bytes.LastIndexByte(whole[:len(whole)-1], '\n') + 1
	before := must(parseJournal(whole[:start]))
	for _, torn := range [][]byte{whole[:start+1], whole[:start+20], whole[:len(whole)-2], append(whole[:start+9:start+9], make([]byte, 4096)...)} {
		j, warnings := journalOf(t, torn)
		if !reflect.DeepEqual(j.contents, before) || warnings != "" {
			t.Fatalf("cut at %d: %+v %s", len(torn), j.contents, warnings)
		}
		must(j.add(entry{Say: "no"}))
		if after := reread(j); len(after.entries) != len(before.entries)+1 || len(after.damaged) > 0 {
			t.Fatalf("cut at %d, and added to: %+v", len(torn), after)
		}
	}
}

func TestAJournalAsAnEditorSavesItReadsTheSame(t *testing.T) {
	clean := string(fixtureJournal())
	want := must(parseJournal([]byte(clean))).entries
	for name, text := range map[string]string{
		"CRLF and a byte order mark": "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		"no last newline":            strings.TrimSuffix(clean, "\n"),
		"blank lines":                strings.ReplaceAll(clean, "\n", "\n\n"),
	} {
		j, warnings := journalOf(t, []byte(text))
		must(j.add(entry{Say: "no"}))
		if got := reread(j).entries; warnings != "" || !reflect.DeepEqual(got[:len(got)-1], want) {
			t.Errorf("%s: %+v %s", name, got, warnings)
		}
	}
}

func TestADamagedLineIsReportedAndKept(t *testing.T) {
	text := append([]byte("{\"form\n"), fixtureJournal()...)
	j, warnings := journalOf(t, text)
	if !strings.Contains(warnings, "line 1 is damaged") || !reflect.DeepEqual(j.entries, must(parseJournal(fixtureJournal())).entries) {
		t.Errorf("%q: %+v", warnings, j.entries)
	}
	must(j.add(entry{Say: "no"}))
	if !bytes.HasPrefix(must(os.ReadFile(j.path)), text) {
		t.Error("the journal was rewritten")
	}
}

func TestANewerFormatIsRefused(t *testing.T) {
	if _, err := parseJournal([]byte(`{"format":3,"id":"of another type"}` + "\n")); err == nil || !strings.Contains(err.Error(), "newer puzzler") {
		t.Error(err)
	}
}

// fullDisk takes part of a line, or all of it without making it durable.
type fullDisk struct {
	journalFile
	room int
}

func (d fullDisk) Write(p []byte) (int, error) {
	if len(p) <= d.room {
		return d.journalFile.Write(p)
	}
	n, _ := d.journalFile.Write(p[:d.room])
	return n, syscall.ENOSPC
}

func (fullDisk) Sync() error { return syscall.ENOSPC }

func TestAFullDiskIsAnErrorAndLosesNothing(t *testing.T) {
	for _, room := range []int{0, 30, 1000} {
		w := open(t, small().Write(t, t.TempDir()), t.TempDir(), Options{})
		s := w.sit()
		s.sayYes(2)
		before, asked := must(os.ReadFile(w.journal.path)), s.ask()
		w.journal.file = fullDisk{w.journal.file, room}
		if err := s.Answer(asked, jigsaw.Yes); err == nil || !strings.Contains(err.Error(), "was not saved: "+syscall.ENOSPC.Error()) {
			t.Fatal(err)
		}
		if !bytes.Equal(must(os.ReadFile(w.journal.path)), before) || s.ask() != asked {
			t.Fatal("the answer that was not saved had an effect")
		}
		s.sayYes(1)
		if c := reread(w.journal); len(c.entries) != 3 || len(c.damaged) > 0 {
			t.Errorf("once there is room: %+v", c)
		}
	}
}

// Whatever a journal holds, it can be applied, and adding to it keeps all that it said.
func FuzzJournal(f *testing.F) {
	f.Add(fixtureJournal())
	f.Add(fixtureJournal()[:300])
	f.Add([]byte(`{"format":1,"id":9223372036854775807,"say":"yes"}`))
	f.Add([]byte("\x00\n" + `{"format":1,"id":1,"say":"corners","sides":[{}],"corners":[[1e308,0]]}` + "\n{"))
	w := open(f, filepath.Join(fixture, "scans"), f.TempDir(), Options{})
	plan := must(w.Solve(f.Context()))
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := parseJournal(data)
		if err != nil {
			return
		}
		file := &memoryFile{Buffer: *bytes.NewBuffer(bytes.Clone(data[:c.size]))}
		w.journal = &journal{file: file, contents: c}
		must(w.journal.add(entry{Say: "no"}))
		if again := must(parseJournal(file.Bytes())); !reflect.DeepEqual(again, w.journal.contents) {
			t.Fatalf("in memory %+v\non disk %+v", w.journal.contents, again)
		}
		w.applyCornerEdits()
		steps, _ := stepsOf(w.seen(), w.journal)
		w.Upright(plan)
		_, _, err = guide.New(inner.Of(plan), steps).Next(t.Context())
		check(t, err)
	})
}

type memoryFile struct{ bytes.Buffer }

func (*memoryFile) Sync() error          { return nil }
func (*memoryFile) Close() error         { return nil }
func (*memoryFile) Truncate(int64) error { return nil }
