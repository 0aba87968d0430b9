package solver

import "puzzler/internal/sudoku/rules"

// mostGuesses bounds the general search. Puzzles take under a thousand; only
// nearly empty grids whose regions allow no solution come near it.
const mostGuesses = 50_000

// SolveUnder returns the first solution, and how many there are, stopping at 2.
// Under other rules than the classic ones it finds none if it runs out of guesses.
func SolveUnder(r *rules.Rules, g *Grid) (solution Grid, count int) { return solveUnder(r, g, 2) }

func solveUnder(r *rules.Rules, g *Grid, enough int) (Grid, int) {
	if r == rules.Classic {
		return solveClassic(g, enough)
	}
	return solveGeneral(r, g, new(rules.Candidates), enough)
}

// SolveAmong is SolveUnder with each cell held to its candidates.
func SolveAmong(r *rules.Rules, g *Grid, candidates *rules.Candidates) (solution Grid, count int) {
	return solveGeneral(r, g, candidates, 2)
}

func solveGeneral(r *rules.Rules, g *Grid, candidates *rules.Candidates, enough int) (Grid, int) {
	if len(r.Conflicts(g)) > 0 {
		return Grid{}, 0
	}
	s := generalSearch{Rules: r, enough: enough, failures: make([][10]int, len(r.Units))}
	start := position{open: r.Cells}
	for cell := range r.Cells.All() {
		for digit := range r.Digits.All() {
			if candidates[cell] == 0 || candidates[cell].Has(digit) || g[cell] != 0 {
				start.places[digit] = start.places[digit].With(cell)
			}
		}
	}
	for cell, digit := range g {
		if digit != 0 {
			s.place(&start, cell, int(digit))
		}
	}
	s.search(start)
	if s.guesses > mostGuesses && s.found == 1 && enough > 1 {
		s.found++ // not shown to be the only one
	}
	return s.solution, s.found
}

// position is where each digit is or may be, and which cells are still empty.
type position struct {
	places [10]rules.Cells
	open   rules.Cells
}

// generalSearch fills singles, and guesses where the choices are fewest for
// the failures met there so far: the dom/wdeg rule of constraint solving.
type generalSearch struct {
	*rules.Rules
	solution               Grid
	found, enough, guesses int
	failures               [][10]int // by unit and digit
	cellFailures           [len(Grid{})]int
}

func (s *generalSearch) place(p *position, cell, digit int) {
	for other := range p.places {
		p.places[other] = p.places[other].Without(cell)
	}
	p.places[digit] = p.places[digit].Minus(s.Peers[cell]).With(cell)
	p.open = p.open.Without(cell)
}

func (s *generalSearch) search(p position) {
	for s.found < s.enough && s.guesses <= mostGuesses && s.fillSingles(&p) {
		if p.open.Empty() {
			s.record(&p)
			return
		}
		s.guesses++
		cell, digit := s.choose(&p)
		trial := p
		s.place(&trial, cell, digit)
		s.search(trial)
		p.places[digit] = p.places[digit].Without(cell)
	}
}

func (s *generalSearch) record(p *position) {
	s.found++
	if s.found > 1 {
		return
	}
	for digit, cells := range p.places {
		for cell := range cells.All() {
			s.solution[cell] = uint8(digit)
		}
	}
}

// fillSingles reports false if a cell has no digit left, or a digit no place in a unit.
func (s *generalSearch) fillSingles(p *position) bool {
	for before := (rules.Cells{}); before != p.open; {
		before = p.open
		var once, twice rules.Cells
		for _, cells := range p.places {
			once, twice = once.Or(cells), twice.Or(once.And(cells))
		}
		if bare := p.open.Minus(once); !bare.Empty() {
			s.cellFailures[bare.First()]++
			return false
		}
		for digit := range s.Digits.All() {
			for cell := range p.places[digit].And(p.open).Minus(twice).All() {
				if p.places[digit].Has(cell) {
					s.place(p, cell, digit)
				}
			}
			for u := range s.Units {
				switch cells := p.places[digit].And(s.Units[u].Cells); {
				case cells.Empty():
					s.failures[u][digit]++
					return false
				case cells.Meets(p.open) && cells.Count() == 1:
					s.place(p, cells.First(), digit)
				}
			}
		}
	}
	return true
}

func (s *generalSearch) choose(p *position) (cell, digit int) {
	best := 0.0
	offer := func(choices, failures, c, d int) {
		if urgency := float64(1+failures) / float64(choices*choices); urgency > best {
			best, cell, digit = urgency, c, d
		}
	}
	for c := range p.open.All() {
		var digits rules.Digits
		for d, cells := range p.places {
			if cells.Has(c) {
				digits |= 1 << d
			}
		}
		offer(digits.Count(), s.cellFailures[c], c, digits.First())
	}
	for u := range s.Units {
		for d := range s.Digits.All() {
			if cells := p.places[d].And(s.Units[u].Cells); cells.Meets(p.open) {
				offer(cells.Count(), s.failures[u][d], cells.First(), d)
			}
		}
	}
	return cell, digit
}
