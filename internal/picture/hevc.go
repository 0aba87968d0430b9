//go:build !noheic

package picture

import "bytes"

// hevcLevels reads how samples stand for colours from an "hvcC" box. The answer lies near the end of its sequence
// parameter set (ITU-T H.265, 7.3.2.2), so everything before it has to be stepped over.
func hevcLevels(hvcC []byte) videoLevels {
	r := hevcReader{bitReader{data: sequenceParameters(hvcC)}}
	r.skip(16 + 4) // the unit's header, and the video parameter set
	layers := r.bits(3)
	r.skip(1)
	r.skipProfile(layers)
	r.skipNumbers(1)
	const chroma444 = 3
	if r.number() == chroma444 {
		r.skip(1)
	}
	r.skipNumbers(2) // size
	if r.flag() {
		r.skipNumbers(4) // cropping
	}
	r.skipNumbers(2) // depths
	orderBits := r.number() + 4
	if !r.flag() {
		layers = 0
	}
	r.skipNumbers(3*(layers+1) + 6) // buffering, and block sizes
	if scaled := r.flag(); scaled && r.flag() {
		r.skipScalingLists()
	}
	r.skip(2)
	if r.flag() { // uncompressed blocks
		r.skip(8)
		r.skipNumbers(2)
		r.skip(1)
	}
	r.skipReferenceSets()
	if r.flag() { // long-term references
		r.skip(r.number() * (orderBits + 1))
	}
	r.skip(2)
	return r.usability()
}

// sequenceParameters returns the first sequence parameter set, without its escapes.
func sequenceParameters(hvcC []byte) []byte {
	const headerBytes, sequenceUnit = 22, 33
	r := bitReader{data: hvcC, at: 8 * headerBytes}
	for range r.bits(8) {
		kind := r.bits(8) & 0x3f
		for units := r.bits(16); units > 0 && !r.overrun(); units-- {
			size := r.bits(16)
			start := r.at / 8
			r.skip(8 * size)
			if kind == sequenceUnit && !r.overrun() {
				return bytes.ReplaceAll(hvcC[start:start+size], []byte{0, 0, 3}, []byte{0, 0})
			}
		}
	}
	return nil
}

type hevcReader struct{ bitReader }

// number reads an exponential Golomb code. None that is used here is large, so a corrupt one is cut down.
func (r *hevcReader) number() int {
	const mostBits, most = 30, 1 << 10
	zeros := 0
	for zeros < mostBits && !r.flag() {
		zeros++
	}
	return min(1<<zeros-1+r.bits(zeros), most)
}

func (r *hevcReader) skipNumbers(n int) {
	for range n {
		r.number()
	}
}

func (r *hevcReader) skipProfile(layers int) {
	const profileBits, levelBits, mostLayers = 88, 8, 8
	r.skip(profileBits + levelBits)
	if layers == 0 {
		return
	}
	ofLayers := 0
	for range layers {
		ofLayers += profileBits*r.bits(1) + levelBits*r.bits(1)
	}
	r.skip(2*(mostLayers-layers) + ofLayers)
}

func (r *hevcReader) skipScalingLists() {
	for _, size := range []struct{ lists, numbers int }{{6, 16}, {6, 64}, {6, 65}, {2, 65}} {
		for range size.lists {
			if explicit := r.flag(); explicit {
				r.skipNumbers(size.numbers)
			} else {
				r.skipNumbers(1)
			}
		}
	}
}

func (r *hevcReader) skipReferenceSets() {
	pictures := 0 // in the set before
	for set := range r.number() {
		if predicted := set > 0 && r.flag(); predicted {
			r.skip(1)
			r.skipNumbers(1)
			kept := 0
			for range pictures + 1 {
				if used := r.flag(); used || r.flag() {
					kept++
				}
			}
			pictures = kept
			continue
		}
		pictures = r.number() + r.number()
		for i := 0; i < pictures && !r.overrun(); i++ {
			r.skipNumbers(1)
			r.skip(1)
		}
	}
}

// usability reads the start of the video usability information (E.2.1). What it leaves unsaid is video range.
func (r *hevcReader) usability() (levels videoLevels) {
	const explicitAspect = 255
	if present := r.flag(); !present {
		return levels
	}
	if hasAspect := r.flag(); hasAspect && r.bits(8) == explicitAspect {
		r.skip(32)
	}
	if r.flag() { // overscan
		r.skip(1)
	}
	if hasSignalType := r.flag(); !hasSignalType {
		return levels
	}
	r.skip(3)
	levels.fullRange = r.flag()
	if hasColours := r.flag(); hasColours {
		r.skip(16)
		levels.matrix = r.bits(8)
	}
	return levels
}
