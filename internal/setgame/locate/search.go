// Package locate finds SET cards in a photo.
//
// It looks for symbols rather than for white rectangles, so that it makes no difference whether cards touch,
// overlap or lie on a white table. Like symbols side by side make a guess at a card, which a Judge accepts or not.
// The card's edges only refine its corners.
package locate

import (
	"cmp"
	"context"
	"math"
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
	Edges   int // how many of the four were seen
	white   [3]float32
	Hidden  bool // whether the picture's frame or another card may hide a symbol
}

// Table is what was found in a photo.
type Table struct {
	Symbols []Symbol
	Cards   []Card         // in reading order
	Unread  []geom.Polygon // things like a card that could not be read
}

const (
	// A guess that the judge is this sure of is taken at once. Others are compared with rivals.
	convincing = 0.9
	// The best of those is taken if it is at least plausible.
	plausible = 0.5
	// patience is how many guesses may fail in each pass, which bounds the time spent on clutter.
	patience = 60
	// quorum is how many cards it takes to settle what a card looks like in this photo.
	quorum = 3
	// deepestShadow is the least brightness of a card beside the nearest other.
	deepestShadow = 0.38
)

type search struct {
	photo *Photo
	judge Judge
	cards []Card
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
	s.dropStrays()
	for i := range s.cards {
		s.cards[i].Corners, s.cards[i].Edges = findEdges(photo, s.cards[i].Frame)
	}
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
		if failures[len(r.symbols)] >= patience/2 || !s.isOpen(r) {
			continue
		}
		if card := s.try(r.frame(s.slantNear(r.symbols[0].box.Centre)), len(r.symbols)); card.IsCard >= convincing && card.Symbols == card.Seen && s.hasRoom(card) {
			s.cards = append(s.cards, card)
		} else {
			failures[len(r.symbols)]++
		}
	}
}

// takeBestRivals allows for symbols that were missed, or whose slant was misjudged.
func (s *search) takeBestRivals(rows []row) {
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(b.score, a.score) })
	failures := 0
	for _, r := range rows {
		if failures >= patience || !s.isOpen(r) {
			continue
		}
		frames := s.rivals(r)
		if !s.takeBest(frames, len(r.symbols)) {
			failures += len(frames)
		}
	}
}

func (s *search) takeBest(frames []Frame, seen int) bool {
	var best Card
	for _, f := range frames {
		if card := s.try(f, seen); card.IsCard > best.IsCard && card.Symbols >= seen && s.hasRoom(card) && s.belongs(card) {
			best = card
		}
	}
	if best.IsCard >= plausible {
		s.cards = append(s.cards, best)
	}
	return best.IsCard >= plausible
}

func (s *search) rivals(r row) []Frame {
	f := r.frame(s.slantNear(r.symbols[0].box.Centre))
	switch len(r.symbols) {
	case 1:
		return []Frame{f, f.shifted(0.5), f.shifted(-0.5), f.shifted(1), f.shifted(-1), r.frame(nil)}
	case 2:
		return []Frame{f, f.shifted(0.5), f.shifted(-0.5)}
	}
	return []Frame{f}
}

func (s *search) try(f Frame, seen int) Card {
	isCard, symbols := s.judge(f)
	return Card{Frame: f, IsCard: isCard, Symbols: symbols, Seen: seen, white: cardWhite(s.photo.View(f.size()/8), f)}
}

// isOpen reports whether a row is still worth a guess: clear of the cards so far, and of about their size.
func (s *search) isOpen(r row) bool {
	for _, symbol := range r.symbols {
		if s.taken(symbol.box.Centre) {
			return false
		}
	}
	if len(s.cards) < quorum {
		return true
	}
	first := r.symbols[0].box
	near := s.nearest(first.Centre)
	view, brightest := s.photo.View(first.size()/4), float32(0)
	for _, p := range first.Box(1.1, 1.2) {
		brightest = max(brightest, view.Luma(p))
	}
	return alike(first.size()*math.Sqrt(2*pitchPerHeight), near.Frame.size(), 1.7) && brightest+noiseFloor > deepestShadow*near.white[0]
}

// belongs reports whether a find that the judge was not sure of has the white and the proportions of the cards nearby.
func (s *search) belongs(card Card) bool {
	if len(s.cards) < quorum {
		return true
	}
	near := s.nearest(card.Frame.Centre)
	onTable := func(v geom.Point) float64 {
		along, across := near.Frame.coordinates(near.Frame.Centre.Add(v))
		return math.Hypot(along, across*pitchPerAlong)
	}
	dimmest := float32(0.7)
	if card.IsCard >= convincing {
		dimmest = deepestShadow
	}
	return card.white[0] > dimmest*near.white[0] && alike(onTable(card.Frame.Along), 1, 1.45) && alike(onTable(card.Frame.Across), pitchPerAlong, 1.45)
}

// taken reports whether a point lies among the symbols of a card, or so near them that no other card's could.
func (s *search) taken(p geom.Point) bool {
	return slices.ContainsFunc(s.cards, func(c Card) bool {
		u, v := c.Frame.coordinates(p)
		return math.Abs(u) < 1.25 && math.Abs(v) < 0.9+0.3*float64(c.Symbols-1)
	})
}

// hasRoom reports whether a card's middle is clear of the cards so far, and theirs of it.
func (s *search) hasRoom(card Card) bool {
	alone := search{cards: []Card{card}}
	if s.taken(card.Frame.Centre) || slices.ContainsFunc(s.cards, func(c Card) bool { return alone.taken(c.Frame.Centre) }) {
		return false
	}
	shared := 0
	for _, p := range card.Frame.Box(0.9, 1.1).Resample(8) {
		if s.taken(p) {
			shared++
		}
	}
	return shared < 3
}

// nearest must not be called without cards.
func (s *search) nearest(p geom.Point) *Card {
	best := &s.cards[0]
	for i := range s.cards {
		if s.cards[i].Frame.Centre.Dist2(p) < best.Frame.Centre.Dist2(p) {
			best = &s.cards[i]
		}
	}
	return best
}

// slantNear returns the frame of the nearest card that has a row of symbols, or nil.
func (s *search) slantNear(p geom.Point) *Frame {
	var best *Frame
	for _, card := range s.cards {
		if card.Seen > 1 && (best == nil || card.Frame.Centre.Dist2(p) < best.Centre.Dist2(p)) {
			best = &card.Frame
		}
	}
	return best
}

// dropStrays drops finds that are far smaller or larger than the other cards, such as those pictured on the box.
func (s *search) dropStrays() {
	all := slices.Clone(s.cards)
	s.cards = slices.DeleteFunc(s.cards, func(card Card) bool {
		peers := 0
		for _, other := range all {
			if alike(card.Frame.size(), other.Frame.size(), 1.8) {
				peers++
			}
		}
		return 3*peers < len(all)
	})
}

// mayHideSymbol reports whether the place of one more symbol is outside the picture or under another card.
func (s *search) mayHideSymbol(i int) bool {
	card := s.cards[i]
	if card.Symbols == 3 {
		return false
	}
	for _, side := range []float64{-1, 1} {
		// A quarter of that symbol would be enough to notice it.
		place := card.Frame.At(0, side*(float64(card.Symbols+1)/2-0.17))
		if !s.photo.Shows(place) {
			return true
		}
		for j, other := range s.cards {
			if j != i && other.Corners.Contains(place) {
				return true
			}
		}
	}
	return false
}
