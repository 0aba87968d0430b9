//go:build ignore

// This program writes the AVX2 kernels.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	ConstraintExpr("!noasm")
	for _, rows := range []int{6, 4, 1} {
		mulAdd(rows)
	}
	rectify()
	route()
	Generate()
}

func param(name string) reg.Register { return Load(Param(name), GP64()) }

func bytesOf(name string) reg.Register {
	r := param(name)
	SHLQ(Imm(2), r)
	return r
}

// mulAdd keeps a tile of c in registers while it runs along a and down b.
func mulAdd(rows int) {
	TEXT(fmt.Sprint("mulAdd", rows), NOSPLIT, "func(c, a, b *float32, depth, rowStep, columnStep, width int)")
	Doc(fmt.Sprintf("mulAdd%d adds a*b to a %d x 16 tile of c.", rows, rows))
	Pragma("noescape")
	c, a, b, depth := param("c"), param("a"), param("b"), param("depth")
	rowStep, columnStep, width := bytesOf("rowStep"), bytesOf("columnStep"), bytesOf("width")
	lower, row := GP64(), GP64() // lower points at a's fourth row
	LEAQ(Mem{Base: a, Index: rowStep, Scale: 2}, lower)
	ADDQ(rowStep, lower)

	tile := make([][2]reg.VecVirtual, rows)
	MOVQ(c, row)
	for i := range tile {
		for half := range 2 {
			tile[i][half] = YMM()
			VMOVUPS(Mem{Base: row, Disp: 32 * half}, tile[i][half])
		}
		ADDQ(width, row)
	}

	Label("loop")
	left, right := YMM(), YMM()
	VMOVUPS(Mem{Base: b}, left)
	VMOVUPS(Mem{Base: b, Disp: 32}, right)
	for i := range tile {
		at := Mem{Base: []reg.Register{a, lower}[i/3]}
		if i%3 > 0 {
			at.Index, at.Scale = rowStep, uint8(i%3)
		}
		factor := YMM()
		VBROADCASTSS(at, factor)
		VFMADD231PS(left, factor, tile[i][0])
		VFMADD231PS(right, factor, tile[i][1])
	}
	ADDQ(columnStep, a)
	ADDQ(columnStep, lower)
	ADDQ(width, b)
	DECQ(depth)
	JNZ(LabelRef("loop"))

	for i := range tile {
		for half := range 2 {
			VMOVUPS(tile[i][half], Mem{Base: c, Disp: 32 * half})
		}
		ADDQ(width, c)
	}
	VZEROUPPER()
	RET()
}

// eachVector runs body on every eight of n values, last to first.
func eachVector(body func(at func(reg.Register) Mem, zero reg.VecVirtual)) {
	n, zero := param("n"), YMM()
	VXORPS(zero, zero, zero)
	Label("loop")
	body(func(base reg.Register) Mem { return Mem{Base: base, Index: n, Scale: 4, Disp: -32} }, zero)
	SUBQ(Imm(8), n)
	JNZ(LabelRef("loop"))
	VZEROUPPER()
	RET()
}

func rectify() {
	TEXT("rectifyVectors", NOSPLIT, "func(dst, a, b *float32, n int)")
	Doc("rectifyVectors is rectifyGo for a positive multiple of 8 values.")
	Pragma("noescape")
	dst, a, b := param("dst"), param("a"), param("b")
	eachVector(func(at func(reg.Register) Mem, zero reg.VecVirtual) {
		v := YMM()
		VMAXPS(at(a), zero, v)
		VMAXPS(at(b), v, v)
		VMOVUPS(v, at(dst))
	})
}

func route() {
	TEXT("routeVectors", NOSPLIT, "func(dst, delta, sum, out *float32, n int)")
	Doc("routeVectors is routeGo for a positive multiple of 8 values.")
	Pragma("noescape")
	dst, delta, sum, out := param("dst"), param("delta"), param("sum"), param("out")
	eachVector(func(at func(reg.Register) Mem, zero reg.VecVirtual) {
		const equal, less = 0, 1
		v, same, positive := YMM(), YMM(), YMM()
		VMOVUPS(at(out), v)
		VCMPPS(Imm(equal), at(sum), v, same)
		VCMPPS(Imm(less), v, zero, positive)
		VANDPS(same, positive, v)
		VANDPS(at(delta), v, v)
		VMOVUPS(v, at(dst))
	})
}
