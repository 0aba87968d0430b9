package segment

import (
	"context"
	"image"
	"math"
	"slices"
	"sync"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
)

// Areas, in typical pieces.
const (
	crumbArea    = 0.1 // less than any piece
	letterArea   = 0.4 // more than what is written beside pieces
	ordinaryArea = 0.6 // more than most scraps
	largeArea    = 1.4 // which may be several pieces
	hugeArea     = 1.7 // which is, if pieces are all arms, some touch, and it is no figure
)

// lone is a silhouette, with what the net and a person have made of it.
type lone struct {
	raster.Blob
	area        float64  // in typical pieces
	near, parts []traced // the net's pieces that may overlap it, and those that lie in it
	pointed     bool     // a person has said that its middle is a piece's
	clump       bool
}

func (s silhouettes) loneOf(blob raster.Blob, pieces []traced, opts Options) lone {
	const (
		span    = 2    // sizes across a piece
		joined  = 0.4  // mean chance
		middle  = 0.15 // of its own size, from its centroid
		largest = 2.5  // typical areas of a piece that is pointed at: the middle of three that touch is no sign that they are one
	)
	l, reach := lone{Blob: blob, area: s.areaOf(blob)}, blob.Box.Inset(-int(span*s.size))
	for i := range pieces {
		if at := pieces[i].Outline[0]; image.Pt(int(at.X), int(at.Y)).Div(s.factor).In(reach) {
			l.near = append(l.near, pieces[i])
		}
	}
	l.parts = slices.DeleteFunc(slices.Clone(l.near), func(p traced) bool { return !s.holds(blob, p.Cutout) })
	mark, marked := s.verdict(blob, opts)
	l.pointed = marked && mark.Piece && (l.area < largest || s.branching) && s.fromScan(mark.At).Dist(blob.Centroid()) < middle*math.Sqrt(float64(blob.Area))
	l.clump = l.area > largeArea && !s.branching && !l.pointed && (s.net.onlyClumps || s.netsMean(blob, spot.Joined) > joined)
	return l
}

// takeLone corrects the net's pieces by one rule: a silhouette that is clear all round, and shows no contact, is one thing.
// That is a clump if it is large and the net sees joins in it, and otherwise a piece.
func (s silhouettes) takeLone(ctx context.Context, img image.Image, pieces []traced, opts Options) (_ []traced, clumps []Clump) {
	const gain = 1.02 // times the area of the net's outline, which is otherwise as good
	plain := sync.OnceValue(func() bool { return s.net.plainGround() || s.bare(grazed) })
	s.shadowSlope = s.net.shadowSlope
	for _, blob := range s.blobs {
		if ctx.Err() != nil || s.areaOf(blob) < crumbArea {
			continue
		}
		l := s.loneOf(blob, pieces, opts)
		if l.clump && !plain() || s.accountedFor(l) || !s.wanted(blob, s.likely(l, plain), opts) {
			continue
		}
		whole := s.tracePiece(img, region{Blob: blob})
		one := l.pointed && s.branching || s.isOneThing(blob, whole)
		better := l.clump || len(l.parts) != 1 || whole.Outline.Area() > gain*l.parts[0].Outline.Area()
		if !one || !better {
			continue
		}
		pieces = slices.DeleteFunc(pieces, func(p traced) bool { return slices.ContainsFunc(l.parts, p.is) })
		if l.clump {
			clumps = append(clumps, s.traceClump(img, s.withPrintFilled(blob)))
			s.net.claim(clumps[len(clumps)-1])
		} else {
			inNet := raster.Fill(whole.Outline.Map(s.net.fromScan), s.net.mask.Bounds())
			pieces = append(pieces, traced{region{inNet, math.Sqrt(s.netsMean(blob, spot.Card))}, whole, l.pointed})
		}
	}
	return pieces, clumps
}

func (p traced) is(other traced) bool { return p.Outline[0] == other.Outline[0] }

func (s silhouettes) areaOf(blob raster.Blob) float64 { return float64(blob.Area) / (s.size * s.size) }

// accountedFor reports a silhouette that needs no second look: a person has picked a piece out of it,
// one of the net's pieces covers it, or it is made up of things that lie against each other.
func (s silhouettes) accountedFor(l lone) bool {
	const believed, most = 0.6, 0.85 // credit; share of its area
	if !l.pointed && slices.ContainsFunc(l.parts, func(p traced) bool { return p.marked }) {
		return true
	}
	if l.clump {
		return !s.net.onlyClumps && slices.ContainsFunc(l.parts, func(p traced) bool { return s.barelyTouches(p, l.Blob) })
	}
	count, area := 0, 0.0
	for _, part := range l.parts {
		area += part.area() / (s.net.size * s.net.size)
		if s.net.credit(part.region) >= believed {
			count++
		}
	}
	rough := l.Outline().Map(s.toScan)
	return count > 1 && l.area > largeArea && area > most*l.area ||
		slices.ContainsFunc(l.near, func(p traced) bool { return follows(rough, p.Outline, s.size*float64(s.factor)) })
}

// barelyTouches reports a sure piece that has ground nearly all round it. One that is joined has a whole side against the rest.
func (s silhouettes) barelyTouches(p traced, blob raster.Blob) bool {
	const tried, most, beyond = 40, 5, 0.07 // points of its outline, and of those; sizes outside it, which is past a shadow
	against := 0
	for n := range tried {
		i := n * len(p.Outline) / tried
		at := p.Outline[i].Add(p.Outline.Outward(i, 2).Mul(beyond * s.size * float64(s.factor)))
		if blob.Contains(s.fromScan(at)) && !p.Outline.Contains(at) {
			against++
		}
	}
	return against <= most && p.chance > sureChance && p.area() > ordinaryArea*s.net.size*s.net.size
}

// likely reports a silhouette that is worth tracing. The larger it is, and the less else there is to see, the less the net
// need believe it, unless it is sure of a part: the rest is then something that lies against that piece.
func (s silhouettes) likely(l lone, plain func() bool) bool {
	const possible, certain = 0.5, 0.8 // mean chances of card
	card := s.netsMean(l.Blob, spot.Card)
	shortfall := 1 - l.area/ordinaryArea // negative from that area on
	unknown := !slices.ContainsFunc(l.parts, func(p traced) bool { return p.chance > sureChance })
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
	passable := s.branching && whole.Seen() > seen && area < largeArea
	return (passable || whole.unbroken(size)) && whole.Outline.Area() > crumbArea*size*size
}

// isWriting reports a blob that is made of strokes, which either enclose some ground or are thin and fill little of their hull.
func (s silhouettes) isWriting(blob raster.Blob, whole Cutout) bool {
	const sparse, thin = 0.6, 0.06 // solidity; thickness in sizes
	return whole.solidity() < sparse && thickness(blob) < thin*s.size || len(holesIn(blob, 1)) > 0
}

// holds reports that over a third of a piece's outline lies in a blob. The rest may be print of the ground's colour.
func (s silhouettes) holds(blob raster.Blob, piece Cutout) bool {
	const tried, depth = 16, 2 // points of its outline; px inside it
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
	found, seen := notches(c.Outline, size), c.Seen()
	contact := slices.ContainsFunc(found, func(n notch) bool {
		return n.turn > cusp && slices.ContainsFunc(found, func(other notch) bool { return n.faces(other, longest*size) })
	})
	return !c.Clipped && !contact && (seen > clearly && c.solidity() < tabbed || seen > flawless && c.solidity() < convex)
}
