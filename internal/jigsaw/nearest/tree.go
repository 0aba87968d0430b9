package nearest

import "slices"

// Dimensions is the length of the vectors in a Tree.
const Dimensions = 16

// Vector is a point to be found.
type Vector [Dimensions]float32

// Tree is a k-d tree whose leaves are blocks. It never changes.
type Tree struct {
	nodes  []node
	leaves [][Dimensions][Lanes]float32
	items  []int32 // the index of the vector in each lane of each leaf
}

// node splits at a value along one dimension. A child below zero is the complement of a leaf's index.
type node struct {
	dimension int32
	value     float32
	children  [2]int32
}

// NewTree indexes some vectors.
func NewTree(vectors []Vector) *Tree {
	t := &Tree{items: make([]int32, len(vectors)), leaves: make([][Dimensions][Lanes]float32, 0, (len(vectors)+Lanes-1)/Lanes)}
	for i := range t.items {
		t.items[i] = int32(i)
	}
	if len(vectors) > 0 {
		t.build(vectors, t.items, make([]float32, len(vectors)))
	}
	return t
}

// build splits the items near their median, so that every leaf but the last is full, and returns their node.
func (t *Tree) build(vectors []Vector, items []int32, keys []float32) int32 {
	if len(items) <= Lanes {
		t.leaves = t.leaves[:len(t.leaves)+1]
		leaf := &t.leaves[len(t.leaves)-1]
		for lane := range Lanes {
			for d, v := range &vectors[items[min(lane, len(items)-1)]] {
				leaf[d][lane] = v
			}
		}
		return ^int32(len(t.leaves) - 1)
	}
	dimension, half := widest(vectors, items), (len(items)+Lanes-1)/Lanes/2*Lanes
	for i, item := range items {
		keys[i] = vectors[item][dimension]
	}
	partition(items, keys[:len(items)], half)
	index := len(t.nodes)
	t.nodes = append(t.nodes, node{dimension: int32(dimension), value: keys[half]})
	low := t.build(vectors, items[:half], keys)
	high := t.build(vectors, items[half:], keys)
	t.nodes[index].children = [2]int32{low, high}
	return int32(index)
}

// widest returns the dimension along which a sample of the items varies most.
func widest(vectors []Vector, items []int32) int {
	const sample = 48
	var sum, squares [Dimensions]float64
	count := 0.0
	for i := 0; i < len(items); i += len(items)/sample + 1 {
		for d, v := range &vectors[items[i]] {
			sum[d], squares[d] = sum[d]+float64(v), squares[d]+float64(v)*float64(v)
		}
		count++
	}
	for d := range squares {
		squares[d] -= sum[d] * sum[d] / count
	}
	return max(slices.Index(squares[:], slices.Max(squares[:])), 0)
}

// partition puts the item with the nth least key at n, with none greater before it and none less after (quickselect).
func partition(items []int32, keys []float32, n int) {
	for low, high := 0, len(items)-1; low < high; {
		pivot, i, j := keys[(low+high)/2], low, high
		for i <= j {
			for keys[i] < pivot {
				i++
			}
			for keys[j] > pivot {
				j--
			}
			if i <= j {
				keys[i], keys[j], items[i], items[j] = keys[j], keys[i], items[j], items[i]
				i, j = i+1, j-1
			}
		}
		switch {
		case n <= j:
			high = j
		case n >= i:
			low = i
		default:
			return
		}
	}
}

// Searcher searches a tree. It holds scratch space, so each goroutine needs its own.
type Searcher struct {
	*Tree
	queue []branch // a binary heap, nearest first
}

type branch struct {
	node  int32
	apart float32 // about the squared distance to it
}

// Search looks in at most so many leaves, the nearest first (best-bin-first). It offers each vector that is
// within a squared distance to found, which returns the squared distance that is still of interest.
func (s *Searcher) Search(query *Vector, leaves int, within float32, found func(item int, apart float32) float32) {
	if len(s.leaves) == 0 {
		return
	}
	s.queue = append(s.queue[:0], branch{})
	if len(s.nodes) == 0 {
		s.queue[0].node = ^0
	}
	var distances [Lanes]float32
	for ; leaves > 0 && len(s.queue) > 0 && s.queue[0].apart < within; leaves-- {
		at := s.pop()
		for at.node >= 0 {
			n := &s.nodes[at.node]
			off, near := query[n.dimension]-n.value, 0
			if off > 0 {
				near = 1
			}
			if far := at.apart + float32(off*off); far < within {
				s.push(branch{n.children[1-near], far})
			}
			at.node = n.children[near]
		}
		leaf := int(^at.node)
		if Block(s.leaves[leaf][:]).Distances(query[:], &distances) >= within {
			continue
		}
		for lane, item := range s.items[leaf*Lanes : min((leaf+1)*Lanes, len(s.items))] {
			if distances[lane] < within {
				within = found(int(item), distances[lane])
			}
		}
	}
}

func (s *Searcher) push(b branch) {
	i := len(s.queue)
	s.queue = append(s.queue, b)
	for ; i > 0 && s.queue[(i-1)/2].apart > b.apart; i = (i - 1) / 2 {
		s.queue[i] = s.queue[(i-1)/2]
	}
	s.queue[i] = b
}

func (s *Searcher) pop() branch {
	q := s.queue
	top, last, i := q[0], q[len(q)-1], 0
	for child := 1; child < len(q)-1; child = 2*i + 1 {
		if child+2 < len(q) && q[child+1].apart < q[child].apart {
			child++
		}
		if q[child].apart >= last.apart {
			break
		}
		q[i], i = q[child], child
	}
	q[i], s.queue = last, q[:len(q)-1]
	return top
}
