package solver

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"puzzler/internal/sudoku/rules"
)

const (
	puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
	answer = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)

func gridOf(line string) (g Grid) {
	for i, c := range []byte(line) {
		if c != '.' {
			g[i] = c - '0'
		}
	}
	return g
}

// randomGrid keeps some cells of a shuffled solution, and may spoil a few.
func randomGrid(random *rand.Rand) (g Grid) {
	full, relabel := gridOf(answer), random.Perm(9)
	for _, cell := range random.Perm(81)[:20+random.IntN(30)] {
		g[cell] = uint8(relabel[full[cell]-1] + 1)
	}
	for range random.IntN(3) {
		spoiled := g
		spoiled[random.IntN(81)] = uint8(1 + random.IntN(9))
		if len(rules.Classic.Conflicts(&spoiled)) == 0 || random.IntN(10) == 0 {
			g = spoiled
		}
	}
	return g
}

func completes(solution, g *Grid) bool {
	for cell, digit := range solution {
		if digit == 0 || g[cell] != 0 && g[cell] != digit {
			return false
		}
	}
	return len(rules.Classic.Conflicts(solution)) == 0
}

func solveCarefully(g *Grid) (Grid, int) {
	var b board
	s := searcher{enough: 2, failures: new([81]int)}
	if b.load(g) {
		s.searchCarefully(&b)
	}
	return s.solution, s.found
}

func solveQuickly(g *Grid) (Grid, int) { return SolveUnder(rules.Classic, g) }

func solveGenerally(g *Grid) (Grid, int) { return SolveAmong(rules.Classic, g, new(rules.Candidates)) }

func TestFastSolversAgreeWithThePlainOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var seen [3]int
	for i := range 3000 {
		g := randomGrid(random)
		plain := Backtrack(g, 1e7)
		seen[plain.Solutions]++
		solvers := []func(*Grid) (Grid, int){solveQuickly, solveCarefully, solveGenerally}
		for k, solve := range solvers[:3-2*min(i%5, 1)] {
			if solution, count := solve(&g); count != plain.Solutions || count > 0 && !completes(&solution, &g) {
				t.Fatalf("solver %d on %v: %d solutions, want %d; first %v", k, g, count, plain.Solutions, solution)
			}
		}
	}
	if slices.Min(seen[:]) < 100 {
		t.Errorf("too few of some outcome: %v", seen)
	}
}

// TestKernelAgreesWithItsTwin sweeps each board on the way down a random line of guesses.
func TestKernelAgreesWithItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	var consistent, broken int
	for range 2000 {
		var b board
		b.load(new(randomGrid(random)))
		for {
			twin := b
			sweep(&b)
			sweepGo(&twin)
			// A kernel may stop short of storing the places of a broken board.
			if b.filled != twin.filled || b.open != twin.open || b.pairs != twin.pairs || twin.isConsistent() != b.isConsistent() || b.isConsistent() && b != twin {
				t.Fatalf("kernel %x\ntwin   %x", b, twin)
			}
			if !b.isConsistent() {
				broken++
				break
			}
			consistent++
			if b.open == (bands{}) {
				break
			}
			at := b.choose()
			b.place(bits.TrailingZeros32(b.candidates(at)), at)
		}
	}
	if min(consistent, broken) < 300 {
		t.Errorf("too few boards of one sort: %d consistent, %d broken", consistent, broken)
	}
}

func TestSparseGrids(t *testing.T) {
	for line, want := range map[string]int{
		"":  2,
		"1": 2,
		// Three digits must share two cells of one box, which singles never notice.
		".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........": 0,
		".....6....59.....82....8....45........3........6..3.54...325..6..................": 2,
	} {
		g := gridOf(line)
		if _, count := solveQuickly(&g); count != want {
			t.Errorf("%s: %d solutions, want %d", line, count, want)
		}
		if _, count := solveGenerally(&g); count != want {
			t.Errorf("%s: %d solutions by the general search, want %d", line, count, want)
		}
	}
}

func TestConflicts(t *testing.T) {
	g := gridOf(puzzle)
	g[2], g[40], g[80] = 7, 0, 26 // a second 7 in the first row, and no digit at all
	if got := rules.Classic.Conflicts(&g); !slices.Equal(got, []int{2, 4, 80}) {
		t.Errorf("conflicts %v", got)
	}
	if _, count := solveQuickly(&Grid{26}); count != 0 {
		t.Error("26 was taken for a digit")
	}
}

func TestBacktrackCounts(t *testing.T) {
	if easy := Backtrack(gridOf(puzzle), 100); easy.Guesses != 0 || easy.Solution != gridOf(answer) {
		t.Errorf("singles alone solve this: %+v", easy)
	}
	hard := gridOf("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..")
	if s := Backtrack(hard, 1e6); s.Solutions != 1 || s.Backtracks == 0 || s.Guesses <= s.Backtracks {
		t.Errorf("%+v", s)
	}
	if s := Backtrack(hard, 10); !s.GaveUp || s.Guesses != 10 {
		t.Errorf("%+v", s)
	}
}

func TestFindMistakesBlamesEntriesNotGivens(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	givens, full := gridOf(puzzle), gridOf(answer)
	for round := range 30 {
		g, wrong := givens, []int{}
		var trust [81]float64
		for cell := range g {
			trust[cell] = 1
			if givens[cell] == 0 && random.IntN(2) == 0 {
				g[cell], trust[cell] = full[cell], 0.05
				if len(wrong) <= round%6 && (len(wrong) == 0 || random.IntN(3) == 0) {
					g[cell], wrong = full[cell]%9+1, append(wrong, cell)
				}
			}
		}
		if blame := FindMistakes(rules.Classic, &g, &trust); !slices.Equal(blame.Mistakes, wrong) || !blame.Unique || blame.Solution != full {
			t.Fatalf("blamed %v, want %v", blame.Mistakes, wrong)
		}
	}
}

func TestFindMistakesOwnsUpToATie(t *testing.T) {
	g, trust := Grid{5, 5}, [81]float64{1, 1}
	blame := FindMistakes(rules.Classic, &g, &trust)
	if blame.Mistakes != nil || !slices.Equal(blame.Suspects, []int{0, 1}) || blame.Unique {
		t.Errorf("%+v", blame)
	}
}

func TestLikeliestGrid(t *testing.T) {
	type seen map[int][10]float32
	for name, c := range map[string]struct {
		odds seen
		want map[int]uint8 // where the result differs from the puzzle
	}{
		"a doubtful digit yields to the rules": {odds: seen{0: {3: 0.7, 5: 0.3}}},
		"so do two":                            {odds: seen{0: {3: 0.7, 5: 0.3}, 80: {4: 0.9, 9: 0.1}}},
		"a smudge that breaks them is empty":   {odds: seen{2: {0: 0.4, 1: 0.6}}},
		"a clear digit stays":                  {seen{2: {0: 0.005, 1: 0.995}}, map[int]uint8{2: 1}},
		"a mistake does not stop the rest":     {seen{2: {5: 1}, 80: {4: 0.9, 9: 0.1}}, map[int]uint8{2: 5}},
		"an unlikely digit is not invented":    {seen{2: {1: 0.9, 2: 0.1}}, map[int]uint8{2: 1}},
	} {
		want := gridOf(puzzle)
		var odds [81][10]float32
		for cell, digit := range want {
			odds[cell][digit] = 1
		}
		for cell, o := range c.odds {
			odds[cell] = o
		}
		for cell, digit := range c.want {
			want[cell] = digit
		}
		if got := LikeliestGrid(rules.Classic, &odds); got != want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
