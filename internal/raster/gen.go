//go:build ignore

// This program writes the AVX2 kernels.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!noasm")
	addWalk()
	raise()
	bitsAbove()
	Generate()
}

func addWalk() {
	lanes := GLOBL("lanes", RODATA|NOPTR)
	for i := range 8 {
		DATA(4*i, U32(i))
	}
	TEXT("addWalkAVX2", NOSPLIT, "func(sums *int32, n int, pix *uint8, width, x, y, dx, dy int32)")
	Doc("addWalkAVX2 is addWalkGo for a positive multiple of 8 sums. It reads up to two bytes past a pixel that it needs.")
	Pragma("noescape")
	sums, n, upper, lower := Load(Param("sums"), GP64()), Load(Param("n"), GP64()), Load(Param("pix"), GP64()), GP64()
	Load(Param("width"), lower.As32())
	ADDQ(upper, lower)
	width, low := broadcast("width"), YMM()
	VPCMPEQD(width, width, low)
	VPSRLD(Imm(24), low, low)
	x, y, dx, dy := broadcast("x"), broadcast("y"), broadcast("dx"), broadcast("dy")
	for _, way := range [][2]reg.VecVirtual{{x, dx}, {y, dy}} {
		VPADDD(apply(VPMULLD, lanes, way[1]), way[0], way[0])
		VPSLLD(Imm(3), way[1], way[1])
	}
	secondByte := func(v reg.VecVirtual) reg.VecVirtual { return apply(VPAND, low, apply(VPSRLD, Imm(8), v)) }

	Label("next")
	at := apply(VPADDD, apply(VPSRLD, Imm(16), x), apply(VPMULLD, width, apply(VPSRLD, Imm(16), y)))
	right := secondByte(x)
	across := func(row reg.Register) reg.VecVirtual {
		pixels := apply(VPXOR, low, low)
		VPGATHERDD(apply(VPCMPEQD, low, low), Mem{Base: row, Index: at, Scale: 1}, pixels)
		return mix(apply(VPAND, low, pixels), secondByte(pixels), right)
	}
	level := apply(VPSRLD, Imm(8), mix(across(upper), across(lower), secondByte(y)))
	VMOVDQU(apply(VPADDD, Mem{Base: sums}, level), Mem{Base: sums})
	VPADDD(dx, x, x)
	VPADDD(dy, y, y)
	ADDQ(Imm(32), sums)
	SUBQ(Imm(8), n)
	JNZ(LabelRef("next"))
	VZEROUPPER()
	RET()
}

func raise() {
	TEXT("raiseAVX2", NOSPLIT, "func(levels, ahead *uint8, n int)")
	Doc("raiseAVX2 is raiseGo for a positive multiple of 32 levels.")
	Pragma("noescape")
	levels, ahead, n, v := Load(Param("levels"), GP64()), Load(Param("ahead"), GP64()), Load(Param("n"), GP64()), YMM()
	Label("next")
	VMOVDQU(Mem{Base: ahead}, v)
	VMOVDQU(apply(VPMAXUB, Mem{Base: levels}, v), Mem{Base: levels})
	ADDQ(Imm(32), levels)
	ADDQ(Imm(32), ahead)
	SUBQ(Imm(32), n)
	JNZ(LabelRef("next"))
	VZEROUPPER()
	RET()
}

func bitsAbove() {
	TEXT("bitsAboveAVX2", NOSPLIT, "func(pix *[64]uint8, level int32) uint64")
	Pragma("noescape")
	pix, level := Load(Param("pix"), GP64()), YMM()
	VMOVD(Load(Param("level"), GP32()), level.AsX())
	VPBROADCASTB(level.AsX(), level)
	halves := [2]reg.GPVirtual{GP64(), GP64()} // of the pixels that are not above it
	for i, half := range halves {
		VPMOVMSKB(apply(VPCMPEQB, level, apply(VPMAXUB, Mem{Base: pix, Disp: 32 * i}, level)), half.As32())
	}
	SHLQ(Imm(32), halves[1])
	ORQ(halves[1], halves[0])
	NOTQ(halves[0])
	Store(halves[0], ReturnIndex(0))
	VZEROUPPER()
	RET()
}

func broadcast(name string) reg.VecVirtual {
	v := YMM()
	VMOVD(Load(Param(name), GP32()), v.AsX())
	VPBROADCASTD(v.AsX(), v)
	return v
}

// apply gives an instruction a new register for its result.
func apply[Instruction func(...Op) | func(a, b, result Op)](instruction Instruction, a, b Op) reg.VecVirtual {
	result := YMM()
	switch emit := any(instruction).(type) {
	case func(...Op):
		emit(a, b, result)
	case func(a, b, result Op):
		emit(a, b, result)
	}
	return result
}

// mix returns a<<8 + (b-a)*weight.
func mix(a, b, weight reg.VecVirtual) reg.VecVirtual {
	return apply(VPADDD, apply(VPSLLD, Imm(8), a), apply(VPMULLD, weight, apply(VPSUBD, a, b)))
}
