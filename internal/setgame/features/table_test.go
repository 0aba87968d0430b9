package features

import "testing"

// readingOf is a card that is plain in all but its colour.
func readingOf(number int, colour [3]float64, ink [3]float32) Reading {
	odds := Odds{{0.001, 0.001, 0.001}, colour, {0.998, 0.001, 0.001}, {0.998, 0.001, 0.001}}
	odds[Number][number] = 0.998
	return Reading{Alone: odds, Odds: odds, Evidence: Evidence{Ink: ink}}
}

var redInk, maroonInk = [3]float32{1, 0.35, 0.2}, [3]float32{0.45, 0.2, 0.4}

func TestADoubtfulCardGivesWayToItsTwin(t *testing.T) {
	readings := []Reading{readingOf(0, [3]float64{0.998, 0.001, 0.001}, redInk), readingOf(0, [3]float64{0.7, 0.01, 0.29}, maroonInk)}
	excludeTwins(readings)
	if readings[0].Odds[Color][0] < 0.99 || readings[1].Odds[Color][2] < 0.8 {
		t.Errorf("got %v and %v", readings[0].Odds[Color], readings[1].Odds[Color])
	}
}

func TestCardsOfLikeHueSettleAColour(t *testing.T) {
	readings := []Reading{
		readingOf(0, [3]float64{0.998, 0.001, 0.001}, redInk),
		readingOf(1, [3]float64{0.001, 0.001, 0.998}, maroonInk),
		readingOf(2, [3]float64{0.6, 0.01, 0.39}, maroonInk),
	}
	compareInks(readings)
	if odds := readings[2].Odds[Color]; odds[2] < 0.8 {
		t.Errorf("got %v", odds)
	}
}

func TestTheShippedModelFitsTheSpec(t *testing.T) {
	net, err := shipped()
	if err != nil || net.Kind != Spec().Kind || net.Input != Spec().Input {
		t.Fatalf("got %+v, %v", net, err)
	}
}
