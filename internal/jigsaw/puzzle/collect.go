package puzzle

import (
	"context"
	"fmt"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/recognise"
)

// MostPieces is the largest puzzle that is taken.
const MostPieces = 20_000

// Numbering says how pieces get their numbers. The zero value counts from 1, as text is read.
type Numbering struct {
	Order     string  // one of Orders
	Skip      int     // added to every number
	Partition float64 // factor on the tolerance for "same line"
}

// Puzzle is the pieces of all scans. A piece is known by its index, and shown by its Number.
type Puzzle struct {
	Scans     []*Scan
	Pieces    []*piece.Piece
	Sightings [][]Sighting // for each scan, what it shows
	first     int
	skewLimit float64
	repeats   []Warning // of what was scanned twice
}

// Sighting is a piece as one scan shows it. A piece that was scanned again has several.
type Sighting struct {
	Seen  *piece.Piece
	Piece int             // index in the puzzle
	ToOwn geom.Homography // from this scan's pixels to those of the piece's chosen outline
}

// Collect numbers the pieces of the scans, and makes one piece of any that were scanned more than once.
// Clumps come after the single pieces.
func Collect(ctx context.Context, scans []*Scan, numbering Numbering) (*Puzzle, error) {
	if err := CheckOrder(numbering.Order); err != nil {
		return nil, err
	}
	z := &Puzzle{Scans: scans, Sightings: make([][]Sighting, len(scans)), first: 1 + numbering.Skip}
	var all, seen, clumps []*piece.Piece
	for _, scan := range scans {
		all = append(all, scan.Pieces...)
	}
	irregular := piece.Irregular(all)
	anyShaped := !irregular && slices.ContainsFunc(scans, hasShapedPiece)
	for i, scan := range scans {
		// Beside real scans, a picture with nothing four-sided in it is of something else.
		if anyShaped && !hasShapedPiece(scan) && len(scan.Pieces) > 1 {
			continue
		}
		for _, p := range inOrder(scan.Pieces, numbering.Order, numbering.Partition) {
			own := *p
			own.Scan, own.FreeForm = i, irregular
			if p.Clump {
				clumps = append(clumps, &own)
			} else {
				seen = append(seen, &own)
			}
		}
	}
	if len(seen) > MostPieces {
		return nil, fmt.Errorf("the scans hold %d pieces, and the limit is %d; solve part of them at a time", len(seen), MostPieces)
	}
	pictures := make([]recognise.Scan, len(scans))
	for i, scan := range scans {
		pictures[i].Frame = scan.Frame
		if scan.Source.Hash != "" {
			pictures[i].Content = fmt.Sprint(scan.Source.Hash, " ", scan.Source.Page)
		}
	}
	earlier, err := recognise.Repeats(ctx, pictures, seen)
	if err != nil {
		return nil, err
	}
	z.merge(append(seen, clumps...), earlier)
	z.skewLimit = skewLimitOf(seen)
	return z, nil
}

func hasShapedPiece(scan *Scan) bool {
	return slices.ContainsFunc(scan.Pieces, func(p *piece.Piece) bool { return p.Clump || !p.Shapeless() })
}

// merge gives each piece the number of its first sighting and the outline of its best.
func (z *Puzzle) merge(seen []*piece.Piece, earlier map[int]recognise.Likeness) {
	index, toFirst := make([]int, len(seen)), make([]geom.Homography, len(seen))
	var chosen []int
	again := make([][]int, len(z.Scans))
	for i, p := range seen {
		same, repeated := earlier[i]
		if !repeated {
			index[i], toFirst[i], chosen = len(chosen), geom.Scaling(1, geom.Point{}), append(chosen, i)
			continue
		}
		index[i], toFirst[i] = index[same.Other], same.ToOther.Then(toFirst[same.Other])
		if old := seen[chosen[index[i]]]; old.Poor() && (!p.Poor() || p.Seen() > old.Seen()) {
			chosen[index[i]] = i
		}
		again[p.Scan] = append(again[p.Scan], i)
	}
	for _, i := range chosen {
		z.Pieces = append(z.Pieces, seen[i])
	}
	for i, p := range seen {
		z.Sightings[p.Scan] = append(z.Sightings[p.Scan], Sighting{p, index[i], toFirst[i].Then(toFirst[chosen[index[i]]].Inverse())})
	}
	for scan, repeats := range again {
		if len(repeats) > 0 {
			z.repeats = append(z.repeats, z.warnOfRepeats(scan, repeats, seen, earlier, index))
		}
	}
}

func (z *Puzzle) warnOfRepeats(scan int, repeats []int, seen []*piece.Piece, earlier map[int]recognise.Likeness, index []int) Warning {
	var pieces []int
	origin := seen[earlier[repeats[0]].Other].Scan
	whole := len(repeats) == len(z.Sightings[origin])
	for _, i := range repeats {
		pieces = append(pieces, index[i])
		whole = whole && seen[earlier[i].Other].Scan == origin
	}
	if whole {
		return Warning{Kind: RepeatedScan, Scan: scan, Origin: origin}
	}
	return Warning{Kind: RepeatedPieces, Scan: scan, Pieces: pieces}
}

// Number returns the number that people know a piece by.
func (z *Puzzle) Number(index int) int { return z.first + index }

// Index returns the piece that has a number, or an error that gives the range.
func (z *Puzzle) Index(number int) (int, error) {
	if number < z.first || number >= z.first+len(z.Pieces) {
		return 0, fmt.Errorf("there is no piece %d; the numbers run from %d to %d", number, z.first, z.first+len(z.Pieces)-1)
	}
	return number - z.first, nil
}

// Source returns the scan that a piece's outline comes from.
func (z *Puzzle) Source(index int) Source { return z.Scans[z.Pieces[index].Scan].Source }

// Counts returns how many single pieces are corners, on the border, and inside.
func (z *Puzzle) Counts() (corner, border, inner int) {
	var byFlats [3]int
	for _, p := range z.Pieces {
		if !p.Clump {
			byFlats[min(p.Flats(), 2)]++
		}
	}
	return byFlats[2], byFlats[1], byFlats[0]
}

// Frames returns what is known of each scan besides its pieces.
func (z *Puzzle) Frames() []lens.Frame {
	frames := make([]lens.Frame, len(z.Scans))
	for i, scan := range z.Scans {
		frames[i] = scan.Frame
	}
	return frames
}

// Clumps counts the pieces that are several, already joined.
func (z *Puzzle) Clumps() (count int) {
	for _, p := range z.Pieces {
		if p.Clump {
			count++
		}
	}
	return count
}
