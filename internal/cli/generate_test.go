package cli

import (
	"testing"

	"puzzler/internal/simulate/score"
	"puzzler/internal/testkit"
)

func TestAnOrganicCutWithFiguresIsSolved(t *testing.T) {
	testkit.Long(t)
	t.Chdir(t.TempDir())
	runJigsaw(t, "simulate cut --style organic --grid 6x5 --figures 3 --any-angle --seed 1").want(t, 0)
	runJigsaw(t, "solve cut/scans out").want(t, 0)
	truth, err := score.ReadTruth("cut")
	if err != nil {
		t.Fatal(err)
	}
	if marks := score.Solution(jigsawPieces(t, "out/solution.json"), truth); !marks.Perfect() {
		t.Errorf("%+v", marks)
	}
}
