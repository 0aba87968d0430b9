// Package locate finds SET cards in a photo.
//
// It looks for symbols rather than for white rectangles, so that it makes no difference whether cards touch,
// overlap or lie on a white table. Like symbols side by side make a guess at a card, which a Judge accepts or not.
// The card's edges only refine its corners.
package locate

import (
	"cmp"
	"context"
	"slices"

	"puzzler/internal/geom"
)

// A Judge gives the probability that a frame is centred on a SET card, and how many symbols that card has.
type Judge func(Frame) (isCard float64, symbols int)

// Card is a card that was found.
type Card struct {
	Frame   Frame
	IsCard  float64 // the judge's probability
	Symbols int     // as the judge counts them
	Seen    int     // symbols that were found one by one
	Corners geom.Polygon
	Edges   int  // how many of the four were seen
	Hidden  bool // whether the picture's frame, another card or anything else may hide a symbol
	white   white
}

// Table is what was found in a photo.
type Table struct {
	Symbols []Symbol
	Cards   []Card         // in reading order
	Unread  []geom.Polygon // corners of things like a card that could not be read
}

const (
	// A guess that the judge is this sure of is taken at once. Others are compared with rivals.
	convincing = 0.9
	// A lone symbol is also tried without a slant, unless the judge is this sure.
	conclusive = 0.995
	// The best of those is taken if it is at least plausible. Less will do where other cards vouch for its size and its white.
	plausible, plausibleAmongOthers = 0.5, 0.3
	// The score from which symbols are worth one guess, and worth several.
	promisingAlone, promisingWithRivals = 0.15, 0.3
	// mostFailures is how many guesses of one kind may fail, which bounds the time spent on clutter.
	mostFailures = 30
)

type search struct {
	photo *Photo
	judge Judge
	cards found
}

// Find finds the cards in a photo.
func Find(ctx context.Context, photo *Photo, judge Judge) (Table, error) {
	s, table := search{photo: photo, judge: judge}, Table{Symbols: Symbols(photo)}
	rows := rowsOf(table.Symbols)
	for _, pass := range []func([]row){s.takeConvincing, s.takeBestRivals} {
		if err := ctx.Err(); err != nil {
			return Table{}, err
		}
		pass(rows)
	}
	for i := range s.cards {
		s.cards[i].Corners, s.cards[i].Edges = findEdges(photo, s.cards[i])
	}
	s.allowForSmallSymbols()
	s.cards = s.cards.withoutStrays()
	table.Unread = s.leftovers(table.Symbols)
	for i := range s.cards {
		s.cards[i].Hidden = s.mayHideSymbol(i)
	}
	table.Cards = inReadingOrder(s.cards)
	return table, nil
}

// takeConvincing takes each row that is plainly a whole card.
func (s *search) takeConvincing(rows []row) {
	var failures [4]int // by length of row, so that clutter in rows does not starve lone symbols
	for _, r := range rows {
		if failures[len(r.symbols)] >= mostFailures || !s.isPromising(r, promisingAlone) {
			continue
		}
		card, tried := s.try(r.frame(s.cards.slantNear(r.symbols[0].box.Centre)), len(r.symbols))
		if tried && len(r.symbols) == 1 && card.IsCard < conclusive { // The slant may come from a false card.
			unslanted, _ := s.try(r.frame(nil), 1)
			if unslanted.IsCard > card.IsCard {
				card = unslanted
			}
		}
		if card.IsCard >= convincing && card.Symbols == card.Seen {
			s.cards = append(s.cards, card)
		} else if tried {
			failures[len(r.symbols)]++
		}
	}
}

// takeBestRivals allows for symbols that were missed, or whose slant was misjudged.
func (s *search) takeBestRivals(rows []row) {
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(b.score, a.score) })
	failures := 0
	for _, r := range rows {
		if failures >= mostFailures || !s.isPromising(r, promisingWithRivals) {
			continue
		}
		tried, taken := s.takeBest(s.rivals(r), len(r.symbols))
		if !taken {
			failures += tried
		}
	}
}

func (s *search) takeBest(frames []Frame, seen int) (tried int, taken bool) {
	var best Card
	for _, f := range frames {
		card, ok := s.try(f, seen)
		if !ok {
			continue
		}
		tried++
		if card.IsCard > best.IsCard && card.Symbols >= seen && s.cards.agreeWith(card) {
			best = card
		}
	}
	if best.IsCard < plausibleAmongOthers || best.IsCard < plausible && !s.cards.enoughToCompare() {
		return tried, false
	}
	s.cards = append(s.cards, best)
	return tried, true
}

func (s *search) rivals(r row) []Frame {
	f := r.frame(s.cards.slantNear(r.symbols[0].box.Centre))
	switch len(r.symbols) {
	case 1:
		return []Frame{f, f.shifted(0.5), f.shifted(-0.5), f.shifted(1), f.shifted(-1), r.frame(nil)}
	case 2:
		return []Frame{f, f.shifted(0.5), f.shifted(-0.5)}
	}
	return []Frame{f}
}

// try asks the judge about a frame, unless the cards so far rule it out.
func (s *search) try(f Frame, seen int) (card Card, tried bool) {
	card = Card{Frame: f, Seen: seen, Symbols: max(seen, 1), white: whiteOf(s.photo, f)}
	if !s.cards.leaveRoomFor(card) || s.cards.enoughToCompare() && card.white.luma < deepestShadow*s.cards.nearest(f.Centre).white.luma {
		return card, false
	}
	card.IsCard, card.Symbols = s.judge(f)
	return card, true
}

// isPromising reports whether a row is worth a guess: clear of the cards so far, of about their size, and on paper.
// The darker that paper, the further its symbols must score above leastScore.
func (s *search) isPromising(r row, leastScore float64) bool {
	const (
		sameSize             = 1.7       // a ratio
		fullLight, deepShade = 0.8, 0.35 // of the nearest card's white
		unmistakable         = 0.7       // the score of a symbol that is worth a guess even in deep shade
	)
	if slices.ContainsFunc(r.symbols, func(symbol *Symbol) bool { return s.cards.occupy(symbol.box.Centre) }) {
		return false
	}
	if !s.cards.enoughToCompare() {
		return true
	}
	box := r.symbols[0].box
	near := s.cards.nearest(box.Centre)
	if !alike(r.frame(nil).size(), near.Frame.size(), sameSize) {
		return false
	}
	view, ring := s.photo.View(box.size()/4), make([]float32, 0, 8)
	for _, p := range box.Box(1.15, 1.35).Resample(cap(ring)) {
		ring = append(ring, view.Luma(p)+noiseFloor)
	}
	slices.Sort(ring)
	paper := min(1, float64(ring[1]/near.white.luma)/fullLight)
	return paper*paper*r.score/float64(len(r.symbols)) >= leastScore*(2-paper)*0.75 || paper > deepShade && r.symbols[0].score > unmistakable
}
