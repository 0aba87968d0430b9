//go:build ignore

// This program generates the AVX2 kernel that compares a vector with a block.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lanes = 32
	width = 8 // floats in a register
)

func main() {
	ConstraintExpr("amd64,!noasm")
	TEXT("squaredDistancesAVX2", NOSPLIT, "func(query, block, out *float32, dimensions int) float32")
	Pragma("noescape")
	Doc("squaredDistancesAVX2 is squaredDistancesPortable, eight lanes at a time.")
	query, block := Mem{Base: Load(Param("query"), GP64())}, Mem{Base: Load(Param("block"), GP64())}
	out := Mem{Base: Load(Param("out"), GP64())}

	sums := make([]reg.VecVirtual, lanes/width)
	for i := range sums {
		sums[i] = YMM()
		VXORPS(sums[i], sums[i], sums[i])
	}
	left := Load(Param("dimensions"), GP64())
	Label("dimension")
	q := YMM()
	VBROADCASTSS(query, q)
	for i, sum := range sums {
		d := YMM()
		VSUBPS(block.Offset(4*width*i), q, d)
		VMULPS(d, d, d)
		VADDPS(d, sum, sum)
	}
	ADDQ(U32(4), query.Base)
	ADDQ(U32(4*lanes), block.Base)
	DECQ(left)
	JNZ(LabelRef("dimension"))

	for i, sum := range sums {
		VMOVUPS(sum, out.Offset(4*width*i))
	}
	for _, sum := range sums[1:] {
		VMINPS(sum, sums[0], sums[0])
	}
	least, other := sums[0].AsX(), XMM()
	VEXTRACTF128(U8(1), sums[0], other)
	VMINPS(other, least, least)
	for _, swap := range []U8{0x4e, 0xb1} {
		VPERMILPS(swap, least, other)
		VMINPS(other, least, least)
	}
	VZEROUPPER()
	Store(least, ReturnIndex(0))
	RET()
	Generate()
}
