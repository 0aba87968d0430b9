package recognise_test

import (
	"slices"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/recognise"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/simulate/scans"
)

// again returns some pieces as a further scan shows them, each turned in its own way where it lies.
func again(pieces []*piece.Piece, scan int, flipped bool) (seen []*piece.Piece) {
	for i, p := range pieces {
		move := geom.Scaling(1, p.Centre.Mul(-1)).Then(geom.NewRigid(float64(i), geom.Point{}).Homography())
		if flipped {
			move = move.Then(geom.Mirror)
		}
		seen = append(seen, p.Mapped(move.Then(geom.Scaling(1, p.Centre))))
		seen[i].Scan = scan
	}
	return seen
}

func TestAPageIsKnownAgainFromEitherFace(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 4, Cols: 5}, nil)
	page := recognise.Scan{Frame: box.Frames()[0]}
	for _, flipped := range []bool{false, true} {
		found, err := recognise.Identify(t.Context(), []recognise.Scan{page, page}, slices.Concat(box.Pieces, again(box.Pieces, 1, flipped)))
		if err != nil {
			t.Fatal(err)
		}
		for i, identity := range found[len(box.Pieces):] {
			if identity.First != i || identity.Flipped != flipped {
				t.Errorf("flipped %v: piece %d is taken for %+v", flipped, i, identity)
			}
		}
	}
}

// With the retake there are 49 pieces and 28 flat sides, as in a puzzle of 7 by 7.
func TestAFaintPieceIsKnownInItsRetake(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 6, Cols: 8}, nil)
	inner := slices.IndexFunc(box.Pieces, func(p *piece.Piece) bool { return p.Flats() == 0 })
	retake := again(box.Pieces[inner:inner+1], len(box.Scans), false)
	clear(box.Pieces[inner].Trust[:len(box.Pieces[inner].Trust)/6])
	retake[0].Trust = slices.Repeat([]float32{1}, len(retake[0].Trust))
	pages := slices.Repeat([]recognise.Scan{{Frame: box.Frames()[0]}}, len(box.Scans)+1)
	found, err := recognise.Identify(t.Context(), pages, slices.Concat(box.Pieces, retake))
	if err != nil || found[len(box.Pieces)].First != inner {
		t.Errorf("the retake of piece %d is taken for %+v (%v)", inner, found[len(box.Pieces)], err)
	}
}

func TestPiecesOfAnotherPuzzleAreNotRecognised(t *testing.T) {
	box, other := jigsawtest.New(t, scans.Options{Rows: 4, Cols: 5}, nil), jigsawtest.New(t, scans.Options{Rows: 3, Cols: 3, Seed: 9}, nil)
	catalogue, err := recognise.NewCatalogue(t.Context(), box.Frames(), box.Pieces)
	if err != nil {
		t.Fatal(err)
	}
	found, err := catalogue.Lookup(t.Context(), box.Frames()[0], append(again(box.Pieces[:6], 0, true), other.Pieces...))
	if err != nil {
		t.Fatal(err)
	}
	for i, matches := range found {
		if own := i < 6; recognise.Sure(matches) != own || own && (matches[0].Piece != i || !matches[0].Flipped) {
			t.Errorf("piece %d: %+v", i, matches[:min(len(matches), 1)])
		}
	}
}

// The pieces of two pages are pictured again, but one of each has changed pages.
func TestPiecesThatChangePagesAreNotTakenForEachOther(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 4, Cols: 4}, nil)
	first, second := again(box.Pieces[:8], 0, false), again(box.Pieces[8:], 1, false)
	retakes := slices.Concat(again(box.Pieces[1:9], 2, false), again(slices.Concat(box.Pieces[9:], box.Pieces[:1]), 3, false))
	found, err := recognise.Identify(t.Context(), slices.Repeat([]recognise.Scan{{Frame: box.Frames()[0]}}, 4), slices.Concat(first, second, retakes))
	if err != nil {
		t.Fatal(err)
	}
	for i, identity := range found[len(box.Pieces):] {
		if want := (i + 1) % len(box.Pieces); identity.First != want {
			t.Errorf("piece %d is taken for %d", want, identity.First)
		}
	}
}
