package sudoku

import (
	"slices"

	"puzzler/internal/sudoku/digits"
	"puzzler/internal/sudoku/layout"
	"puzzler/internal/sudoku/locate"
	"puzzler/internal/sudoku/rules"
)

// readGrid reads a grid's digits and its rules. It reports false if it is no sudoku.
func (s *search) readGrid(pass locate.Pass, mesh *locate.Mesh) (detection, bool) {
	page := s.model.ReadPage(s.img, s.pyramid, mesh)
	if page == nil {
		return s.readCages(pass, mesh)
	}
	look := layout.Measure(s.img, s.pyramid, page.Mesh)
	seen := observation{page: page, entered: entries(page, look, s.img), hidden: look.Hidden()}
	var best detection
	for i, r := range likelyRules(look, page.Mesh.Size, s.kind) {
		f := detection{page: page, pass: pass, traced: mesh}
		f.Reading, f.faults = seen.interpret(r)
		if i == 0 || f.HasSolution() && f.expectedErrors() < best.expectedErrors()-otherRulesCost {
			best = f
		}
		if best.Status == Solved && len(best.Doubtful) == 0 || best.Rules.Diagonals && best.onlyEntriesAreWrong() {
			break
		}
	}
	if best.page == nil {
		return detection{}, false
	}
	best.drawn = look.Shows(best.Rules.regionMap())
	if kind := best.unsupportedKind(look); kind != "" && s.kind == "" {
		return unsupported(kind, pass, page.Mesh), true
	}
	// Digits that clash among thick lines that are not boxes must not be blamed. Another look may find the regions.
	if best.faults > 1 && !best.HasSolution() && !best.drawn && s.kind == "" && look.Irregular() {
		best = unsupported(Other, pass, page.Mesh)
		best.unclear = true
	}
	return best, true
}

// onlyEntriesAreWrong reports whether a player is to blame for a grid with no
// solution. Fewer rules would then only hide the mistake.
func (f *detection) onlyEntriesAreWrong() bool {
	return len(f.Mistakes) > 0 && f.HasSolution() && !slices.ContainsFunc(f.Mistakes, func(cell int) bool { return f.Entered[cell] < 0.5 })
}

// otherRulesCost is the expectedErrors by which rules must do better than those that the picture suggests first.
const otherRulesCost = 0.5

// likelyRules returns the rules that a grid's lines and colours allow, the likeliest first.
func likelyRules(look *layout.Appearance, size int, told Kind) (likely []Rules) {
	diagonals := look.Diagonals()
	for _, regions := range []string{look.Regions(), rules.Boxes(size, false), rules.Boxes(size, true)} {
		if regions == "" {
			continue
		}
		plain := newRules(size, regions)
		options := []Rules{plain.As(told)}
		if diagonals && told == "" {
			options = []Rules{plain.As(Diagonal), plain}
		}
		for _, r := range options {
			if !slices.Contains(likely, r) && (len(likely) == 0 || r.Unsupported == "") {
				likely = append(likely, r)
			}
		}
	}
	return likely
}

func (r Rules) regionMap() string {
	if r.Regions != "" {
		return r.Regions
	}
	return rules.Boxes(r.Side(), false)
}

// unsupportedKind returns the kind that a grid's marks show it to be, if that
// is not solved, or else "". Digits that have one solution need plainer marks.
func (f *detection) unsupportedKind(look *layout.Appearance) Kind {
	if f.hasCages(look) {
		return Killer
	}
	if f.hasExtraRegions(look.ExtraCells()) {
		return Other
	}
	return ""
}

// hasCages tells sums from pencil marks in the same corner, which stand only in
// empty cells, or beside a digit that was written in later.
func (f *detection) hasCages(look *layout.Appearance) bool {
	const fewest, most = 0.2, 0.7 // shares of the printed digits; with more, it is they that reach into the corner
	sums, outlined := look.Cages()
	shared := sums.Minus(f.emptyCells())
	if outlined && f.Status != Solved || shared.Count() > 1 && (outlined || f.Status == Ambiguous) {
		return true
	}
	var printed, beside float64
	for cell, guess := range f.page.Guesses {
		if f.Grid[cell] != 0 && guess.Written < 0.5 {
			printed++
			if shared.Has(cell) {
				beside++
			}
		}
	}
	return beside > max(fewest*printed, float64(f.Rules.Side())/2) && beside < most*printed
}

// hasExtraRegions reports whether shaded cells are laid out as further regions
// are, such as the four windows of a hyper sudoku: not as boxes, lines or givens.
func (f *detection) hasExtraRegions(shaded rules.Cells) bool {
	compiled, err := f.Rules.compile()
	if err != nil || shaded.Empty() || shaded.Count()%compiled.Size != 0 {
		return false
	}
	var wholeUnits, turned rules.Cells
	var counts [10]int
	for _, unit := range compiled.Units {
		if unit.Within(shaded) {
			wholeUnits = wholeUnits.Or(unit.Cells)
		}
	}
	for cell := range shaded.All() {
		turned = turned.With(f.Rules.cells() - 1 - cell)
		counts[f.Solution[cell]]++
	}
	if wholeUnits == shaded || turned != shaded {
		return false
	}
	if f.HasSolution() { // which then has each digit equally often in them
		return slices.Max(counts[:]) == shaded.Count()/compiled.Size && !f.Rules.Diagonals && shaded.Count() > 2*compiled.Size
	}
	return shaded.Meets(f.emptyCells()) && !f.emptyCells().Within(shaded)
}

func (f *detection) emptyCells() (empty rules.Cells) {
	for cell, digit := range f.Grid[:f.Rules.cells()] {
		if digit == 0 {
			empty = empty.With(cell)
		}
	}
	return empty
}

// readCages recognises a killer sudoku that has too few digits to say which way is up.
func (s *search) readCages(pass locate.Pass, mesh *locate.Mesh) (detection, bool) {
	boxes := rules.Boxes(mesh.Size, false)
	for turn := 0; turn < 4 && boxes != ""; turn++ {
		look := layout.Measure(s.img, s.pyramid, mesh.Turned(turn))
		if sums, outlined := look.Cages(); outlined || !sums.Empty() && look.Shows(boxes) {
			return unsupported(Killer, pass, mesh.Turned(turn)), true
		}
	}
	return detection{}, false
}

// considerLarge reports whether more than 9x9 cells are a sudoku.
func (s *search) considerLarge(pass locate.Pass, large *locate.LargeGrid) bool {
	if !s.model.FillsLargeGrid(s.pyramid, large) {
		return false
	}
	kind := Large
	if large.Notched {
		kind = Samurai
	}
	s.keep(unsupported(kind, pass, large.Outline))
	return true
}

func unsupported(kind Kind, pass locate.Pass, mesh *locate.Mesh) detection {
	r := Reading{Result: Puzzle{Rules: newRules(mesh.Size, "").As(kind)}.Solve(), Doubtful: []int{}, Crossings: crossingsOf(mesh)}
	return detection{Reading: r, page: &digits.Page{Mesh: mesh}, pass: pass, traced: mesh}
}
