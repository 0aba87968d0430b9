package segment

import (
	"image"
	"math"
	"slices"
	"sync"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

// Areas, in typical pieces.
const (
	leastArea    = 0.1 // more than a crumb
	letterArea   = 0.4 // more than what is written beside pieces
	ordinaryArea = 0.6 // more than most scraps
	largeArea    = 1.4 // which may be several pieces
	hugeArea     = 1.7 // which is, if pieces are all arms, some touch, and it is no figure
)

// takeLone corrects the net's pieces by one rule: a silhouette that is clear all round, and shows no contact, is one thing.
// That is a clump if it is large and the net sees joins in it, and otherwise a piece.
func (s silhouettes) takeLone(img image.Image, pieces []traced, opts Options) (_ []traced, clumps []Clump) {
	const (
		joined = 0.4  // mean chance
		gain   = 1.02 // times the area of the net's outline, which is otherwise as good
	)
	plain := sync.OnceValue(func() bool { return s.net.plainGround() || s.bare() })
	for _, blob := range s.blobs {
		if s.areaOf(blob) < leastArea {
			continue
		}
		within := func(p traced) bool { return s.holds(blob, p.Cutout) }
		parts := slices.DeleteFunc(slices.Clone(pieces), func(p traced) bool { return !within(p) })
		isClump := s.areaOf(blob) > largeArea && !s.branching && (s.net.onlyClumps || s.netsMean(blob, spot.Joined) > joined)
		if slices.ContainsFunc(parts, func(p traced) bool { return p.marked }) || !isClump && s.accountedFor(blob, pieces, parts) ||
			isClump && !plain() || !s.wanted(blob, s.likely(blob, parts, plain), opts) {
			continue
		}
		s.shadowSlope = s.net.shadowSlope
		whole := s.tracePiece(img, region{Blob: blob})
		if !s.isOneThing(blob, whole) || !isClump && len(parts) == 1 && whole.Outline.Area() < gain*parts[0].Outline.Area() {
			continue
		}
		pieces = slices.DeleteFunc(pieces, within)
		inNet := raster.Fill(whole.Outline.Map(s.net.fromScan), s.net.mask.Bounds())
		if isClump {
			s.net.clumps, clumps = append(s.net.clumps, inNet), append(clumps, s.traceClump(img, s.withPrintFilled(blob)))
		} else {
			pieces = append(pieces, traced{region: region{inNet, math.Sqrt(s.netsMean(blob, spot.Card))}, Cutout: whole})
		}
	}
	return pieces, clumps
}

func (s silhouettes) areaOf(blob raster.Blob) float64 { return float64(blob.Area) / (s.size * s.size) }

// accountedFor reports that a blob needs no second look: one of the net's pieces covers it, or it is made up of several that lie against each other.
func (s silhouettes) accountedFor(blob raster.Blob, pieces, parts []traced) bool {
	const believed, most = 0.6, 0.85 // credit; share of the blob
	rough := blob.Outline().Map(s.toScan)
	if slices.ContainsFunc(pieces, func(p traced) bool {
		return s.near(blob, p.Cutout) && follows(rough, p.Outline, s.size*float64(s.factor))
	}) {
		return true
	}
	count, area := 0, 0.0
	for _, part := range parts {
		area += part.area() / (s.net.size * s.net.size)
		if s.net.credit(part.region) >= believed {
			count++
		}
	}
	return count > 1 && s.areaOf(blob) > largeArea && area > most*s.areaOf(blob)
}

// likely reports that a blob is worth tracing. The larger it is, and the less else there is to see, the less the net need believe it,
// unless it is sure of a part: the rest is then something that lies against that piece.
func (s silhouettes) likely(blob raster.Blob, parts []traced, plain func() bool) bool {
	const possible, certain = 0.5, 0.8 // mean chances of card
	card, shortfall := s.netsMean(blob, spot.Card), 1-s.areaOf(blob)/ordinaryArea
	unknown := !slices.ContainsFunc(parts, func(p traced) bool { return p.chance > sureChance })
	return shortfall < 0 && card > certain || s.branching && card > possible || card > certain*shortfall && unknown && plain()
}

// isOneThing judges a blob's outline. The net makes nothing of pieces that are all arms, so there a poor one is better than none.
func (s silhouettes) isOneThing(blob raster.Blob, whole Cutout) bool {
	const seen = 0.7 // mean trust
	size, area := s.size*float64(s.factor), s.areaOf(blob)
	if s.touching && area > hugeArea && windings(blob) > branchingFrom {
		return false
	}
	if area < letterArea && !s.branching && s.isWriting(blob, whole) {
		return false
	}
	passable := s.branching && stats.Mean(whole.Trust) > seen && area < largeArea
	return (passable || whole.unbroken(size)) && whole.Outline.Area() > leastArea*size*size
}

// isWriting reports a blob that is made of strokes, which either enclose some ground or are thin and fill little of their hull.
func (s silhouettes) isWriting(blob raster.Blob, whole Cutout) bool {
	const sparse, thin = 0.6, 0.06 // solidity; thickness in sizes
	return whole.solidity() < sparse && thickness(blob) < thin*s.size || len(holesOf(blob, 1)) > 0
}

// near is a quick test of whether a piece could overlap a blob.
func (s silhouettes) near(blob raster.Blob, piece Cutout) bool {
	const span = 2 // sizes across a piece
	return image.Pt(int(piece.Outline[0].X)/s.factor, int(piece.Outline[0].Y)/s.factor).In(blob.Box.Inset(-int(span * s.size)))
}

// holds reports that most of a piece lies in a blob.
func (s silhouettes) holds(blob raster.Blob, piece Cutout) bool {
	const tried, depth = 16, 2 // points of its outline; px inside it
	if !s.near(blob, piece) {
		return false
	}
	inside := 0
	for n := range tried {
		i := n * len(piece.Outline) / tried
		if blob.Contains(s.fromScan(piece.Outline[i]).Sub(piece.Outline.Outward(i, 2).Mul(depth))) {
			inside++
		}
	}
	return 3*inside > tried
}

// follows reports that a rough outline nowhere reaches far out of another.
func follows(rough, outline geom.Polygon, size float64) bool {
	const reach, stride = 0.1, 6 // sizes, which is past any shadow; points of each outline
	for i := 0; i < len(rough); i += stride {
		near := false
		for k := 0; k < len(outline) && !near; k += stride {
			near = outline[k].Dist2(rough[i]) < reach*size*reach*size
		}
		if !near && !outline.Contains(rough[i]) {
			return false
		}
	}
	return true
}

// unbroken reports an outline that is clear all round, is not convex as a label is, and shows no contact between pieces of some size.
// Unless it is flawless it must have knobs too.
func (c Cutout) unbroken(size float64) bool {
	const (
		clearly, flawless = 0.95, 0.99 // mean trust
		cusp, longest     = 2, 0.6     // radians at one end of a contact; sizes to the notch at its other end
	)
	found, seen := notches(c.Outline, size), stats.Mean(c.Trust)
	contact := slices.ContainsFunc(found, func(n notch) bool {
		return n.turn > cusp && slices.ContainsFunc(found, func(other notch) bool { return n.faces(other, longest*size) })
	})
	return !c.Clipped && !contact && (seen > clearly && c.solidity() < tabbed || seen > flawless && c.solidity() < convex)
}
