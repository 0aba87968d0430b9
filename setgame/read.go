// Package setgame reads SET cards from a photo and finds the SETs among them.
//
// [Read] turns a picture into a [Table], which lists its SETs, gives a hint, takes corrections and draws itself.
// [Card], [Deck] and [Sets] are the game's rules, with no pictures involved.
package setgame

import (
	"context"
	"errors"
	"image"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/setgame/features"
	"puzzler/internal/setgame/locate"
	"puzzler/internal/stats"
)

// ErrNoCards is Read's error for a picture without SET cards.
var ErrNoCards = errors.New("no SET cards found")

// Options adjusts Read. The zero value works.
type Options struct {
	// Steps, if not nil, is given a captioned picture of each stage.
	Steps func(title, caption string, img image.Image)
}

const (
	// workingSide is the most pixels along a picture's longer side at which cards are first sought.
	workingSide = 1300
	// Where half a symbol is shorter than smallAlong pixels, or nothing is found, they are sought again at twice that size.
	smallAlong = 14
)

// Read finds and reads the SET cards in a picture. It is safe for concurrent use.
func Read(ctx context.Context, img image.Image, opts Options) (*Table, error) {
	if img == nil {
		return nil, ErrNoCards
	}
	size := img.Bounds().Size()
	factor := (max(size.X, size.Y) + workingSide - 1) / workingSide
	if min(size.X, size.Y) < locate.SmallestSide*max(factor, 1) {
		return nil, ErrNoCards
	}
	reader, err := features.NewReader()
	if err != nil {
		return nil, err
	}
	seen, err := detectInEitherTheme(ctx, locate.NewPhoto(img, factor), reader)
	if err == nil && factor > 1 && seen.tooSmall() {
		seen, err = detectInEitherTheme(ctx, locate.NewPhoto(img, factor/2), reader)
	}
	if err != nil {
		return nil, err
	}
	table := seen.table(img.Bounds().Min)
	if opts.Steps != nil {
		seen.explain(img, table, opts.Steps)
	}
	if len(table.Cards) == 0 {
		return nil, ErrNoCards
	}
	return table, nil
}

// A detection is what is found in a picture at one size.
type detection struct {
	locate.Table
	photo    *locate.Photo
	readings []features.Reading // one for each card
}

// detectInEitherTheme looks for bright symbols on dark cards if there are few of the usual kind.
func detectInEitherTheme(ctx context.Context, photo *locate.Photo, reader *features.Reader) (detection, error) {
	const few = 3
	seen, err := detect(ctx, photo, reader)
	if err != nil || len(seen.Cards) >= few || seen.isCloseUp() {
		return seen, err
	}
	lightened := photo.Lightened()
	if lightened == nil {
		return seen, nil
	}
	dark, err := detect(ctx, lightened, reader)
	if len(dark.Cards) >= few && !dark.grey() {
		return dark, err
	}
	return seen, err
}

func detect(ctx context.Context, photo *locate.Photo, reader *features.Reader) (detection, error) {
	predictions := map[locate.Frame]features.Prediction{}
	found, err := locate.Find(ctx, photo, func(f locate.Frame) (float64, int) {
		g, known := predictions[f]
		if !known {
			g = reader.Predict(features.Flatten(photo, f))
			predictions[f] = g
		}
		return g.IsCard, g.Odds.Best()[features.Number] + 1
	})
	if err != nil {
		return detection{}, err
	}
	cards := make([]features.Prediction, len(found.Cards))
	for i, card := range found.Cards {
		cards[i] = predictions[card.Frame]
	}
	seen := detection{found, photo, reader.ReadAll(cards)}
	if !seen.showsTheGame() {
		seen.Cards, seen.Unread, seen.readings = nil, nil, nil
	}
	return seen, nil
}

func (s detection) tooSmall() bool {
	lengths := make([]float64, len(s.Cards))
	for i, card := range s.Cards {
		lengths[i] = card.Frame.Along.Len()
	}
	return stats.Median(lengths) < smallAlong
}

func (s detection) table(origin image.Point) *Table {
	inPicture := func(outline geom.Polygon) []Point {
		points := make([]Point, len(outline))
		for i, p := range outline {
			points[i] = Point(s.photo.Original(p).Add(geom.Pt(float64(origin.X), float64(origin.Y))))
		}
		return points
	}
	table := &Table{}
	for i, card := range s.Cards {
		doubt := s.doubtAbout(i)
		table.Cards = append(table.Cards, Reading{
			Card: cardOf(s.readings[i].Odds.Best()), Corners: [4]Point(fromTopLeft(inPicture(card.Corners))), Sure: doubt == "", Doubt: doubt,
		})
	}
	for _, corners := range s.Unread {
		table.Unread = append(table.Unread, [4]Point(fromTopLeft(inPicture(corners))))
	}
	table.doubtTwins(nil)
	return table
}

// fromTopLeft starts a clockwise outline at its top left corner.
func fromTopLeft(corners []Point) []Point {
	first := 0
	for i, p := range corners {
		if p.X+p.Y < corners[first].X+corners[first].Y {
			first = i
		}
	}
	return slices.Concat(corners[first:], corners[:first])
}
