//go:build ignore

// This program generates the AVX2 kernel of the sweep.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	span     = 128 // places
	register = 32  // bytes
	tapSize  = 8   // bytes
)

func main() {
	ConstraintExpr("amd64,!noasm")
	TEXT("correlateAVX2", NOSPLIT, "func(best *int16, pixels *byte, taps *int32, count int, start *int16)")
	Pragma("noescape")
	Doc("correlateAVX2 is correlatePortable, sixteen places at a time.")
	best, pixels := Mem{Base: Load(Param("best"), GP64())}, Load(Param("pixels"), GP64())
	taps, count := Mem{Base: Load(Param("taps"), GP64())}, Load(Param("count"), GP64())
	start := Mem{Base: Load(Param("start"), GP64())}

	sums := make([]reg.VecVirtual, 2*span/register)
	for i := range sums {
		sums[i] = YMM()
		VPBROADCASTW(start, sums[i])
	}
	Label("tap")
	at, weights := GP64(), YMM()
	MOVLQSX(taps, at)
	ADDQ(pixels, at)
	VPBROADCASTD(taps.Offset(4), weights)
	for i, sum := range sums {
		pairs := YMM()
		VMOVDQU(Mem{Base: at, Disp: register * i}, pairs)
		VPMADDUBSW(weights, pairs, pairs)
		VPADDW(pairs, sum, sum)
	}
	ADDQ(U32(tapSize), taps.Base)
	DECQ(count)
	JNZ(LabelRef("tap"))

	for i, sum := range sums {
		VPMAXSW(best.Offset(register*i), sum, sum)
		VMOVDQU(sum, best.Offset(register*i))
	}
	VZEROUPPER()
	RET()
	Generate()
}
