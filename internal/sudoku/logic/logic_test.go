package logic

import (
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"puzzler/internal/sudoku/rules"
	"puzzler/internal/sudoku/solver"
	"puzzler/internal/testkit"
)

func gridOf(line string) (g rules.Grid) {
	for i, c := range []byte(line) {
		if c != '.' {
			g[i] = c - '0'
		}
	}
	return g
}

func boardOf(r *rules.Rules, grid rules.Grid) *Board {
	solution, _ := solver.SolveUnder(r, &grid)
	return NewBoard(r, &grid, &solution, new(rules.Candidates), true)
}

// isSound reports whether a deduction does something, agrees with the solution, and relies on nothing that is still there.
func (b *Board) isSound(d *deduction) bool {
	for _, m := range d.remove.list() {
		if int(b.solution[m.Cell]) == m.Digit || !b.options[m.Cell].Has(m.Digit) {
			return false
		}
	}
	return d.needs.and(b.places).empty() && (!d.remove.empty() || int(b.solution[d.place.Cell]) == d.place.Digit && b.open.Has(d.place.Cell))
}

// minimalPuzzle returns a random puzzle from which no digit can be left out.
func minimalPuzzle(r *rules.Rules, random *rand.Rand) rules.Grid {
	var g rules.Grid
	for i, digit := range random.Perm(r.Size) {
		g[i] = uint8(digit + 1)
	}
	g, _ = solver.SolveUnder(r, &g)
	for _, cell := range random.Perm(r.Size * r.Size) {
		fewer := g
		fewer[cell] = 0
		if _, count := solver.SolveUnder(r, &fewer); count == 1 {
			g = fewer
		}
	}
	return g
}

func everyKind(t *testing.T) (all []*rules.Rules) {
	t.Helper()
	for _, kind := range []struct {
		size      int
		regions   string
		diagonals bool
	}{
		{4, "", false}, {6, "", false}, {6, rules.Boxes(6, true), true}, {8, "", false}, {9, "", false}, {9, "", true},
		{9, irregular, false},
	} {
		r, err := rules.New(kind.size, kind.regions, kind.diagonals)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, r)
	}
	return all
}

const irregular = "111222333111222333114222363144555366444555666447555696477888996777888999777888999"

// TestEveryDeductionIsSound tries every technique wherever singles run out,
// and not only the one that a path would take.
func TestEveryDeductionIsSound(t *testing.T) {
	random, puzzles := rand.New(rand.NewPCG(1, 1)), 1
	if testkit.IsLong() {
		puzzles = 5
	}
	for _, r := range everyKind(t) {
		for range puzzles {
			b := boardOf(r, minimalPuzzle(r, random))
			for stuck := 0; !b.open.Empty(); {
				next := b.easiest()
				if next.level > Easy && stuck < 2 {
					stuck++
					checkAllTechniques(t, b)
				}
				if !b.isSound(next) {
					t.Fatalf("%v: %s", b.grid, b.describe(next).Text)
				}
				b.apply(next)
			}
		}
	}
}

func checkAllTechniques(t *testing.T, b *Board) {
	t.Helper()
	for _, find := range slices.Concat(ladder[:]...) {
		tried := 0
		find(b, func(d *deduction) bool {
			if text := b.describe(d).Text; !b.isSound(d) || strings.Contains(text, "%!") {
				t.Fatalf("%s in %v: %s", d.technique, b.grid, text)
			}
			tried++
			return tried < 50
		})
	}
}

// TestAHintHasJustTheStepsThatItNeeds replays each hint, and again without each of its steps.
func TestAHintHasJustTheStepsThatItNeeds(t *testing.T) {
	random, dropped := rand.New(rand.NewPCG(2, 2)), 0
	stands := func(b Board, path []*deduction) bool {
		for _, d := range path {
			if !d.needs.and(b.places).empty() {
				return false
			}
			b.apply(d)
		}
		return true
	}
	for range 30 {
		for b := boardOf(rules.Classic, minimalPuzzle(rules.Classic, random)); !b.open.Empty(); {
			path := b.deduceUntil(func(d *deduction) bool { return d.place.Digit != 0 })
			hint := b.needed(path)
			dropped += len(path) - len(hint)
			if !stands(*b, hint) {
				t.Fatalf("%v: a needed step was left out of %v", b.grid, b.describeAll(hint))
			}
			for i := range len(hint) - 1 {
				if stands(*b, slices.Delete(slices.Clone(hint), i, i+1)) {
					t.Fatalf("%v: step %d is not needed in %v", b.grid, i, b.describeAll(hint))
				}
			}
			for _, d := range path {
				b.apply(d)
			}
		}
	}
	if dropped == 0 {
		t.Error("no hint had a step to leave out")
	}
}

func TestTheWayToOneCellEndsThere(t *testing.T) {
	b := boardOf(rules.Classic, minimalPuzzle(rules.Classic, rand.New(rand.NewPCG(3, 3))))
	for cell := range 20 {
		steps := b.To(cell)
		if filled := b.grid[cell] != 0; filled != (len(steps) == 0) || !filled && steps[len(steps)-1].Place[0] != (Mark{cell, int(b.solution[cell])}) {
			t.Errorf("cell %d: %v", cell, steps)
		}
	}
}

func loadList(tb testing.TB, name string, every int) (grids []rules.Grid) {
	tb.Helper()
	data, err := os.ReadFile(testkit.Data(tb, "sudoku", "lists", name))
	if err != nil {
		tb.Fatal(err)
	}
	for lines := range slices.Chunk(strings.Fields(string(data)), every) {
		grids = append(grids, gridOf(lines[0]))
	}
	return grids
}

// explains reports whether a puzzle's path is free of guesses, and fails if a step is unsound.
func explains(tb testing.TB, grid rules.Grid) bool {
	tb.Helper()
	b, guessed := boardOf(rules.Classic, grid), false
	for _, d := range b.deduceUntil(func(*deduction) bool { return false }) {
		if !b.isSound(d) || b.describe(d).Text == "" {
			tb.Fatalf("%v: %s", grid, b.describe(d).Text)
		}
		guessed = guessed || d.technique == "guess"
		b.apply(d)
	}
	return !guessed
}

func TestPublicListsAreExplained(t *testing.T) {
	testkit.Long(t)
	const every = 10
	for _, name := range []string{"17clue.txt", "top1465.txt"} {
		for i, grid := range loadList(t, name, every) {
			if !explains(t, grid) {
				t.Errorf("%s: puzzle %d needs a guess", name, 1+i*every)
			}
		}
	}
}

// BenchmarkPath compares explaining every step, in words, with finding the solution alone.
func BenchmarkPath(b *testing.B) {
	for name, every := range map[string]int{"17clue": 10, "top1465": 10, "hardest1106": 10} {
		b.Run(name, func(b *testing.B) {
			grids, explained := loadList(b, name+".txt", every), 0
			const solves = 20
			solving := testkit.CPU(func() {
				for i := range solves * len(grids) {
					solver.SolveUnder(rules.Classic, &grids[i/solves])
				}
			}).Seconds() / solves
			explaining := testkit.CPU(func() {
				for b.Loop() {
					explained = 0
					for _, grid := range grids {
						if explains(b, grid) {
							explained++
						}
					}
				}
			}).Seconds() / float64(b.N)
			b.ReportMetric(1e3*explaining/float64(len(grids)), "cpu-ms/puzzle")
			b.ReportMetric(explaining/solving, "x-solving")
			b.ReportMetric(100*float64(explained)/float64(len(grids)), "%explained")
		})
	}
}
