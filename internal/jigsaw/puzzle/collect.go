package puzzle

import (
	"context"
	"fmt"
	"slices"

	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/recognise"
)

const (
	// MostPieces is the largest puzzle that is taken.
	MostPieces    = 20_000
	mostSightings = 2 * MostPieces // for both faces
)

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
	// Recalled holds, for each scan that is gone, those of its pieces that other scans show.
	Recalled   map[Source][]Sighting
	TurnedOver []int // rising: the pieces that were pictured only from the other face than the rest
	first      int
	skewLimit  float64
}

// Collect numbers the pieces of the scans, and makes one piece of any that were seen more than once.
// Clumps come after the single pieces. Scans that are gone add no piece: they only say where theirs are now.
func Collect(ctx context.Context, scans []*Scan, numbering Numbering, gone ...*Scan) (*Puzzle, error) {
	if err := CheckOrder(numbering.Order); err != nil {
		return nil, err
	}
	z := &Puzzle{Scans: slices.Concat(scans, gone), Recalled: map[Source][]Sighting{}, first: 1 + numbering.Skip}
	seen := inNumberedOrder(scans, gone, numbering)
	if len(seen) > mostSightings {
		return nil, fmt.Errorf("the scans show %d pieces, and the limit is %d; solve part of them at a time", len(seen), mostSightings)
	}
	pictures := make([]recognise.Scan, len(z.Scans))
	for i, scan := range z.Scans {
		pictures[i] = recognise.Scan{Frame: scan.Frame, Gone: i >= len(scans)}
		if scan.Source.Hash != "" {
			pictures[i].Content = fmt.Sprint(scan.Source.Hash, " ", scan.Source.Page)
		}
	}
	identities, err := recognise.Identify(ctx, pictures, seen)
	if err != nil {
		return nil, err
	}
	all := make([]known, len(seen))
	for i := range all {
		all[i] = known{seen[i], identities[i]}
	}
	z.Sightings = make([][]Sighting, len(z.Scans))
	oneFaced := z.merge(all, len(scans))
	if len(z.Pieces) > MostPieces {
		return nil, fmt.Errorf("the scans hold %d pieces, and the limit is %d; solve part of them at a time", len(z.Pieces), MostPieces)
	}
	if err := z.turnOverStrays(ctx, oneFaced); err != nil {
		return nil, err
	}
	for i, scan := range gone {
		z.Recalled[scan.Source] = z.Sightings[len(scans)+i]
	}
	z.Scans, z.Sightings, z.skewLimit = scans, z.Sightings[:len(scans)], skewLimitOf(z.Pieces[:len(z.Pieces)-z.Clumps()])
	return z, nil
}

// inNumberedOrder returns a copy of each scan's pieces, which knows its scan.
func inNumberedOrder(scans, gone []*Scan, numbering Numbering) []*piece.Piece {
	var all, singles, clumps []*piece.Piece
	for _, scan := range scans {
		all = append(all, scan.Pieces...)
	}
	irregular := piece.Irregular(all)
	anyShaped := !irregular && slices.ContainsFunc(scans, hasShapedPiece)
	for i, scan := range slices.Concat(scans, gone) {
		// Beside real scans, a picture with nothing four-sided in it is of something else, and one of the finished puzzle is the box.
		if anyShaped && !hasShapedPiece(scan) && len(scan.Pieces) > 1 || len(scans) > 1 && len(scan.Pieces) == 1 && scan.Pieces[0].Finished() {
			continue
		}
		for _, p := range inOrder(scan.Pieces, numbering.Order, numbering.Partition) {
			own := *p
			own.Scan, own.FreeForm = i, irregular
			if p.Clump {
				clumps = append(clumps, &own)
			} else {
				singles = append(singles, &own)
			}
		}
	}
	return append(singles, clumps...)
}

func hasShapedPiece(scan *Scan) bool {
	return slices.ContainsFunc(scan.Pieces, func(p *piece.Piece) bool { return p.Clump || !p.Shapeless() })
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
