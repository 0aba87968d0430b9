package puzzle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/stats"
)

// Orders are the ways to number the pieces of a scan: first along a line, then from line to line.
var Orders = []string{"lrtb", "rltb", "lrbt", "rlbt", "tblr", "tbrl", "btlr", "btrl"}

var headings = map[string]geom.Point{"lr": {X: 1}, "rl": {X: -1}, "tb": {Y: 1}, "bt": {Y: -1}}

// CheckOrder returns an error unless order is one of Orders, or empty for the first.
func CheckOrder(order string) error {
	if order != "" && !slices.Contains(Orders, order) {
		return fmt.Errorf("unknown order %q; use one of %s", order, strings.Join(Orders, ", "))
	}
	return nil
}

// inOrder returns the pieces of one scan as a person would count them. Partition scales the tolerance for "same line".
func inOrder(pieces []*piece.Piece, order string, partition float64) []*piece.Piece {
	const lineTolerance = 0.6 // sizes by which a piece may stand off the line of its neighbour
	order = cmp.Or(order, Orders[0])
	along, down := headings[order[:2]], headings[order[2:]]
	var sizes []float64
	for _, p := range pieces {
		sizes = append(sizes, p.Unit)
	}
	tolerance := lineTolerance * stats.Median(sizes) * cmp.Or(partition, 1)
	place := func(p *piece.Piece) geom.Point { return geom.Pt(p.Centre.Dot(along), p.Centre.Dot(down)) }
	return geom.ReadingOrder(pieces, place, func(*piece.Piece) float64 { return tolerance })
}
