package setgame_test

import (
	"image"
	"image/color"
	"testing"

	"puzzler/internal/render"
	"puzzler/setgame"
)

func count(img *image.RGBA, within image.Rectangle, c color.RGBA) (n int) {
	for y := within.Min.Y; y < within.Max.Y; y++ {
		for x := within.Min.X; x < within.Max.X; x++ {
			if img.RGBAAt(x, y) == c {
				n++
			}
		}
	}
	return n
}

func around(card int) image.Rectangle {
	p := place(card)
	return image.Rect(int(p[0].X), int(p[0].Y), int(p[2].X), int(p[2].Y)).Inset(-12)
}

func TestEachSetHasItsColourOnJustItsCards(t *testing.T) {
	table := tableOf(t, "1-red-open-oval", "2-red-open-oval", "3-red-open-oval", "1-green-open-oval", "1-purple-open-oval", "2-green-solid-diamond")
	drawn := table.Draw(image.NewGray(image.Rect(0, 0, 640, 160)), setgame.DrawOptions{})
	for set, members := range []string{"xxx...", "x..xx."} {
		for card, member := range members {
			if n := count(drawn, around(card), render.Colour(set)); n > 200 != (member == 'x') {
				t.Errorf("card %d has %d pixels of SET %d", card, n, set)
			}
		}
	}
}

func TestEveryViewMarksDoubt(t *testing.T) {
	table := tableOf(t, "1-red-open-oval", "2-green-solid-oval?")
	table.Unread = [][4]setgame.Point{place(2)}
	table = corrected(t, table, map[int]setgame.Card{3: card(t, "3-purple-striped-oval")}) // has no place to be drawn
	for _, view := range []setgame.View{setgame.ShowSets, setgame.ShowCards, setgame.ShowHint} {
		drawn := table.Draw(image.NewGray(image.Rect(0, 0, 340, 160)), setgame.DrawOptions{View: view})
		for card, marked := range []bool{false, true, true} {
			if n := count(drawn, around(card), render.Yellow); n > 0 != marked {
				t.Errorf("view %d, card %d: %d pixels of warning", view, card, n)
			}
		}
	}
}

func TestManySetsGetAPanelEach(t *testing.T) {
	var names []string
	for _, c := range setgame.Deck()[:9] { // twelve SETs
		names = append(names, c.String())
	}
	drawn := tableOf(t, names...).Draw(image.NewGray(image.Rect(0, 0, 940, 160)), setgame.DrawOptions{})
	if size := drawn.Rect.Size(); size.X < 4*400 || size.Y < 3*68 {
		t.Errorf("%v is no sheet of 4 by 3 panels", size)
	}
}
