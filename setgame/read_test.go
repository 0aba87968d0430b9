package setgame_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/render"
	"puzzler/internal/simulate/tables"
	"puzzler/internal/testkit"
	"puzzler/setgame"
)

var example = sync.OnceValue(tables.Example)

// read gives an empty table for a picture without cards.
func read(tb testing.TB, img image.Image) *setgame.Table {
	tb.Helper()
	table, err := setgame.Read(tb.Context(), img, setgame.Options{})
	if errors.Is(err, setgame.ErrNoCards) {
		return &setgame.Table{}
	} else if err != nil {
		tb.Fatal(err)
	}
	return table
}

func namesOf(cards []tables.Card) (names []string) {
	for _, c := range cards {
		names = append(names, c.Name())
	}
	return names
}

// A tally scores readings by name.
type tally struct {
	photos, photosRight, certain, wrongCertain int
	cards, cardsRight, wrongSure, unsure       int
}

func (s *tally) add(table *setgame.Table, want []string) (right bool) {
	missing := slices.Clone(want)
	for _, r := range table.Cards {
		if i := slices.Index(missing, r.Card.String()); i >= 0 {
			missing = slices.Delete(missing, i, i+1)
		} else if r.Sure {
			s.wrongSure++
		}
		if !r.Sure {
			s.unsure++
		}
	}
	s.photos, s.cards, s.cardsRight = s.photos+1, s.cards+len(want), s.cardsRight+len(want)-len(missing)
	right = len(missing) == 0 && len(table.Cards) == len(want)
	if right {
		s.photosRight++
	}
	if table.Certain() {
		s.certain++
		if !right {
			s.wrongCertain++
		}
	}
	return right
}

func (s *tally) String() string {
	return fmt.Sprintf("cards right %d/%d, wrong while sure %d, unsure %d; photos right %d/%d, certain %d, wrong while certain %d",
		s.cardsRight, s.cards, s.wrongSure, s.unsure, s.photosRight, s.photos, s.certain, s.wrongCertain)
}

// figures are those of a row in docs/performance.md.
type figures struct{ misread, wrongSure, unsure, photosRight, certain int }

// require fails the test if the score is worse than the published one, or any photo is wrong while certain.
func (s *tally) require(tb testing.TB, want figures) {
	tb.Helper()
	tb.Log(s)
	if s.cards-s.cardsRight > want.misread || s.wrongSure > want.wrongSure || s.unsure > want.unsure || s.photosRight < want.photosRight || s.certain < want.certain || s.wrongCertain > 0 {
		tb.Errorf("want no worse than %+v", want)
	}
}

func TestExampleIsReadInOrderWithItsCorners(t *testing.T) {
	table := read(t, example().Image)
	if !table.Certain() || len(table.Cards) != 12 {
		t.Fatalf("got %+v", table)
	}
	for i, want := range example().Cards {
		got := table.Cards[i]
		if got.Card.String() != want.Name() {
			t.Errorf("card %d is %v, want %s", i, got.Card, want.Name())
		}
		for k, corner := range want.Corners {
			if miss := corner.Dist(geom.Point(got.Corners[k])); miss > 0.07*want.Corners[0].Dist(want.Corners[1]) {
				t.Errorf("corner %d of card %d is %.0f px off", k, i, miss)
			}
		}
	}
	if again := read(t, example().Image); !reflect.DeepEqual(again, table) {
		t.Error("a second reading differs")
	}
}

func TestRenderedTables(t *testing.T) {
	count, want := 2, figures{misread: 2, unsure: 9, certain: 3}
	if testing.Short() {
		t.Skip("slow")
	} else if testkit.IsLong() {
		count, want = 10, figures{misread: 9, unsure: 46, photosRight: 32, certain: 14}
	}
	var score tally
	for _, surface := range []tables.Surface{tables.Dark, tables.Wood, tables.Patterned, tables.White} {
		for i := range count {
			table := tables.Render(tables.Options{Seed: uint64(1000*int(surface) + i), Surface: surface, Size: 1000})
			score.add(read(t, table.Image), namesOf(table.Cards))
		}
	}
	score.require(t, want)
}

func TestAPhotoOfTheWholeDeckHas1080Sets(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	table := read(t, tables.Render(tables.Options{Seed: 2, Cards: 81, Surface: tables.Dark, Size: 2000}).Image)
	if len(table.Cards) != 81 || len(table.Sets()) != 1080 {
		t.Errorf("%d cards, %d SETs", len(table.Cards), len(table.Sets()))
	}
}

func TestPlayingCardsAreNotSetCards(t *testing.T) {
	count := 2
	if testkit.IsLong() {
		count = 24
	}
	for seed := range count {
		table := tables.Render(tables.Options{Seed: uint64(seed), Cards: 1 + seed*5%12, Suits: tables.AllSuits, Size: 700})
		if got := read(t, table.Image); len(got.Cards) > 0 {
			t.Errorf("seed %d: found %+v", seed, got.Cards)
		}
	}
}

func TestPicturesOfNothing(t *testing.T) {
	noise, random := image.NewGray(image.Rect(0, 0, 500, 400)), rand.New(rand.NewPCG(1, 2))
	for i := range noise.Pix {
		noise.Pix[i] = uint8(random.Uint32())
	}
	pictures := []image.Image{nil, noise}
	for _, size := range []image.Point{{}, {1, 1}, {8, 8}, {9, 70}, {5000, 3}, {5000, 40}, {300, 200}} {
		pictures = append(pictures, image.NewRGBA(image.Rectangle{Max: size}))
	}
	for i, img := range pictures {
		steps := func(string, string, image.Image) {}
		if _, err := setgame.Read(t.Context(), img, setgame.Options{Steps: steps}); !errors.Is(err, setgame.ErrNoCards) {
			t.Errorf("picture %d: %v", i, err)
		}
	}
}

func TestReadStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := setgame.Read(ctx, example().Image, setgame.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCornersOfASubImageAreInItsCoordinates(t *testing.T) {
	want := example().Cards[6]
	table := read(t, render.Fit(example().Image, 0).SubImage(geom.Bounds(want.Corners).Grow(10).Pixels()))
	if len(table.Cards) != 1 || geom.Point(table.Cards[0].Corners[0]).Dist(want.Corners[0]) > 20 {
		t.Errorf("got %+v, want a card at %v", table.Cards, want.Corners)
	}
}

// However much of a row the frame cuts off, the answer is right or it is not certain.
func TestCardsCutByTheFrame(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	whole, row := render.Fit(example().Image, 0), geom.Bounds(example().Cards[9].Corners)
	for _, shown := range []float64{0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9} {
		var score tally
		bottom := row.Min.Lerp(row.Max, shown).Y
		right := score.add(read(t, whole.SubImage(image.Rect(0, 0, whole.Rect.Dx(), int(bottom)))), namesOf(example().Cards))
		if score.wrongCertain+score.wrongSure > 0 || shown > 0.85 && !right {
			t.Errorf("%g of the last row shown: %v", shown, &score)
		}
	}
}

func TestACardWipedBlankIsNotPassedOver(t *testing.T) {
	img, wiped := render.Fit(example().Image, 0), example().Cards[5]
	box := geom.Bounds(wiped.Corners).Grow(-22).Pixels()
	draw.Draw(img, box, image.NewUniform(img.At(box.Min.X+box.Dx()/2, box.Min.Y+15)), image.Point{}, draw.Src)
	if table := read(t, img); table.Certain() || len(table.Cards)+len(table.Unread) != 12 {
		t.Errorf("got %+v", table)
	}
}

func TestACoveredSymbolIsNotPassedOver(t *testing.T) {
	skin, paper := color.RGBA{215, 155, 125, 255}, color.RGBA{236, 231, 219, 255}
	for i, cover := range map[int]color.Color{0: skin, 1: paper, 5: paper, 6: skin} {
		img, card := render.Fit(example().Image, 0), example().Cards[i]
		last := card.Centre.Add(card.Across.Mul(float64(card.Face[0]) / 2))
		along, across := card.Along.Mul(1.25), card.Across.Mul(0.5)
		box := geom.Bounds(geom.Polygon{last.Sub(along).Sub(across), last.Add(along).Add(across)}).Pixels()
		draw.Draw(img, box, image.NewUniform(cover), image.Point{}, draw.Src)
		var score tally
		score.add(read(t, img), namesOf(example().Cards))
		if score.wrongSure+score.wrongCertain > 0 || score.cardsRight < 11 {
			t.Errorf("card %d: %v", i, &score)
		}
	}
}

func TestACardInOtherLightIsNotPassedOver(t *testing.T) {
	img, table := render.Fit(example().Image, 0), raster.New[uint8](example().Image.Bounds().Dx(), example().Image.Bounds().Dy())
	for _, card := range example().Cards {
		raster.Fill(card.Corners, img.Rect).Paint(table, image.Point{}, raster.On)
	}
	for i, onCard := range table.Pix {
		if onCard == 0 {
			clear(img.Pix[4*i:][:3])
		}
	}
	shaded := geom.Bounds(example().Cards[7].Corners).Pixels()
	draw.Draw(img, shaded, tinted(img, 0.22, 0.28, 0.55), shaded.Min, draw.Src)
	if got := read(t, img); len(got.Cards)+len(got.Unread) != 12 {
		t.Errorf("got %+v", got)
	}
}

func TestStripesLostToOverexposureAreInDoubt(t *testing.T) {
	var score tally
	table := tables.Render(tables.Options{Seed: 2022, Surface: tables.Wood, Size: 1000})
	score.add(read(t, table.Image), namesOf(table.Cards))
	if score.wrongSure > 0 || score.cardsRight < 8 {
		t.Error(&score)
	}
}

// In the first a band of orange shadow crosses an open purple symbol. In the others, coloured light makes several cards err alike.
func TestAColourThatTheLightChangesIsInDoubt(t *testing.T) {
	for _, seed := range []uint64{1008, 2032, 3034} {
		var score tally
		table := tables.Render(tables.Options{Seed: seed, Surface: tables.Surface(seed / 1000), Size: 1000})
		score.add(read(t, table.Image), namesOf(table.Cards))
		if score.wrongSure > 0 || score.cardsRight < 9 {
			t.Errorf("seed %d: %v", seed, &score)
		}
	}
}

func TestTheSameCardTwiceIsDoubtful(t *testing.T) {
	img := render.Fit(example().Image, 0)
	from, to := geom.Bounds(example().Cards[5].Corners).Grow(12).Pixels(), geom.Bounds(example().Cards[6].Corners).Grow(12).Pixels()
	draw.Draw(img, to, example().Image, from.Min, draw.Src)
	table := read(t, img)
	if len(table.Cards) != 12 {
		t.Fatalf("got %+v", table)
	}
	for i, r := range table.Cards {
		if r.Sure == (i == 5 || i == 6) {
			t.Errorf("card %d: %+v", i, r)
		}
	}
}

func TestAGreyPhotoHasNoSureCard(t *testing.T) {
	table := read(t, raster.Image(raster.Luma(example().Image, 1)))
	if len(table.Cards)+len(table.Unread) != 12 || slices.ContainsFunc(table.Cards, func(r setgame.Reading) bool { return r.Sure }) {
		t.Errorf("got %+v", table.Cards)
	}
}

func TestStepsShowEveryStage(t *testing.T) {
	var titles []string
	_, err := setgame.Read(t.Context(), example().Image, setgame.Options{Steps: func(title, caption string, img image.Image) {
		titles = append(titles, title)
		if levels := raster.Luma(img, 1).Pix; caption == "" || slices.Min(levels) == slices.Max(levels) {
			t.Errorf("%s has no caption or a blank picture", title)
		}
	}})
	want := []string{"Grey picture", "Ink", "Symbol outlines", "Card outlines", "Flattened cards", "Number", "Colour", "Shading", "Shape", "Cards", "SETs"}
	if err != nil || !slices.Equal(titles, want) {
		t.Errorf("got %q, %v", titles, err)
	}
}
