package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"puzzler/internal/describe"
	"puzzler/internal/testkit"
)

func TestJigsawCorrections(t *testing.T) {
	if testing.Short() {
		t.Skip("left out under -short")
	}
	folder := t.TempDir()
	in, out := filepath.Join(folder, "scans"), filepath.Join(folder, "out")
	run(t, "jigsaw", "simulate", folder, "--pieces", "12", "--piece-size", "70").want(t, 0)
	var found describe.Document
	if err := json.Unmarshal([]byte(run(t, "jigsaw", "scan", in, out, "--json").want(t, 0).stdout), &found); err != nil {
		t.Fatal(err)
	}
	correct := func(flags ...string) outcome {
		return run(t, append([]string{"jigsaw", "correct", in, out}, flags...)...)
	}
	first, last := found.Pieces[0], found.Pieces[11]

	correct("--not-a-piece", "1,12").want(t, 0, "Correction 1: ", "no piece at", "Found 10 pieces")
	run(t, "jigsaw", "scan", in, out).want(t, 0, "Found 10 pieces")
	correct("--missed", fmt.Sprintf("%s:%v,%v", first.File, first.X, first.Y), "--undo", "2").want(t, 0, "Found 12 pieces")
	run(t, "jigsaw", "solve", in, out).want(t, 0, "Solved: 12 pieces")
	table, err := os.ReadFile(filepath.Join(out, "solution.csv"))
	if err != nil || strings.Count(string(table), ",corner,") != 4 || strings.Count(string(table), ",inner,") != 2 {
		t.Errorf("the table has not 4 corners and 2 inner pieces: %v\n%s", err, table)
	}

	correct("--area", "0,0,3,3", "--not-a-piece", "1").want(t, 2, "would leave no pieces")
	correct("--missed", "2,2").want(t, 2, "no outline shows at 2, 2")
	correct("--missed", "99999,2").want(t, 2, "outside the picture")
	correct("--missed", "other.jpg:2,2").want(t, 2, "name of one of the scans")
	correct("--area", "1,2,NaN,4").want(t, 2, "LEFT,TOP,RIGHT,BOTTOM")
	correct("--undo", "77").want(t, 2, "no correction 77")
	correct().want(t, 0, "Found 12 pieces")
	if shown := correct("--area", fmt.Sprintf("0,0,9999,%v", last.Y-35)).want(t, 0, "only from 0, 0"); strings.Contains(shown.stdout, "Found 12") {
		t.Error(shown.stdout)
	}
}

func TestJigsawDemoOfATable(t *testing.T) {
	testkit.Long(t)
	run(t, "jigsaw", "demo", "table", t.TempDir()).want(t, 0, "Found 39 pieces and 1 clump", "Solved: 40 pieces")
}
