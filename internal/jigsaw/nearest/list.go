package nearest

import "math"

// List holds vectors for an exact search, block by block. It never changes.
type List struct {
	blocks []Block
	length int
}

// NewList holds so many vectors, which must be of one length.
func NewList(length int, vector func(item int) []float32) List {
	l := List{make([]Block, (length+Lanes-1)/Lanes), length}
	for item := range length {
		v := vector(item)
		if item%Lanes == 0 {
			l.blocks[item/Lanes] = make(Block, len(v))
		}
		for d, value := range v {
			l.blocks[item/Lanes][d][item%Lanes] = value
		}
	}
	return l
}

// Nearest returns so many of the wanted items that are closest to a query, best first.
func (l List) Nearest(query []float32, count int, wanted func(item int) bool) []int {
	best, apart := make([]int, 0, count+1), make([]float32, 0, count+1)
	worst := float32(math.Inf(1))
	var distances [Lanes]float32
	for b, block := range l.blocks {
		if block.Distances(query, &distances) >= worst {
			continue
		}
		for lane, d := range distances[:min(Lanes, l.length-b*Lanes)] {
			item := b*Lanes + lane
			if d >= worst || !wanted(item) {
				continue
			}
			k := len(best)
			for best, apart = append(best, item), append(apart, d); k > 0 && apart[k-1] > d; k-- {
				best[k], apart[k] = best[k-1], apart[k-1]
			}
			best[k], apart[k] = item, d
			if len(best) > count {
				best, apart, worst = best[:count], apart[:count], apart[count-1]
			}
		}
	}
	return best
}
