//go:build ignore

// This program writes the AVX2 kernel.
package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!noasm")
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
	Generate()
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
