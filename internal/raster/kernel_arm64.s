//go:build !noasm

#include "textflag.h"

// Go's assembler lacks this. It takes register numbers, and adds Vn.S4 times Vm.S4 to Vd.S4.
#define MLA4(m, n, d) WORD $(0x4ea09400 | m<<16 | n<<5 | d)

//	R0 sums    R1 sums left    R2 pix    R3 width    R4 x    R5 y    R6 dx    R7 dy
//
// FETCH takes a step. It puts x and y in a lane of V0 and V1, and the two pixels above and below in V2 and V3.
#define FETCH(lane) \
	LSR   $16, R5, R8 \
	MADD  R3, R2, R8, R8 \
	ADD   R4>>16, R8, R8 \
	MOVHU (R8), R9 \
	MOVHU (R8)(R3), R10 \
	VMOV  R4, V0.S[lane] \
	VMOV  R5, V1.S[lane] \
	VMOV  R9, V2.S[lane] \
	VMOV  R10, V3.S[lane] \
	ADD   R6, R4 \
	ADD   R7, R5

// SECOND_BYTE leaves bits 8 to 15 of each lane.
#define SECOND_BYTE(from, to) \
	VUSHR $8, from.S4, to.S4 \
	VAND  V7.B16, to.B16, to.B16

// SPREAD leaves a<<8 in a and b-a in b, for MLA4 to mix.
#define SPREAD(a, b) \
	VSUB a.S4, b.S4, b.S4 \
	VSHL $8, a.S4, a.S4

// func addWalkNEON(sums *int32, n int, pix *uint8, width int, x, y, dx, dy int32)
TEXT ·addWalkNEON(SB), NOSPLIT, $0-48
	MOVD sums+0(FP), R0
	MOVD n+8(FP), R1
	MOVD pix+16(FP), R2
	MOVD width+24(FP), R3
	MOVW x+32(FP), R4
	MOVW y+36(FP), R5
	MOVW dx+40(FP), R6
	MOVW dy+44(FP), R7
	MOVD $255, R8
	VDUP R8, V7.S4

next:
	FETCH(0)
	FETCH(1)
	FETCH(2)
	FETCH(3)
	SECOND_BYTE(V0, V0)
	SECOND_BYTE(V1, V1)
	SECOND_BYTE(V2, V4)
	SECOND_BYTE(V3, V5)
	VAND   V7.B16, V2.B16, V2.B16
	VAND   V7.B16, V3.B16, V3.B16
	SPREAD(V2, V4)
	SPREAD(V3, V5)
	MLA4(0, 4, 2)
	MLA4(0, 5, 3)
	SPREAD(V2, V3)
	MLA4(1, 3, 2)
	VLD1   (R0), [V6.S4]
	VUSRA  $8, V2.S4, V6.S4
	VST1.P [V6.S4], 16(R0)
	SUB    $4, R1
	CBNZ   R1, next
	RET

// func raiseNEON(levels, ahead *uint8, n int)
TEXT ·raiseNEON(SB), NOSPLIT, $0-24
	MOVD levels+0(FP), R0
	MOVD ahead+8(FP), R1
	MOVD n+16(FP), R2

next:
	VLD1   (R0), [V0.B16]
	VLD1.P 16(R1), [V1.B16]
	VUMAX  V1.B16, V0.B16, V0.B16
	VST1.P [V0.B16], 16(R0)
	SUB    $16, R2
	CBNZ   R2, next
	RET

// NOT_ABOVE leaves in each byte its own bit, from V5, if it is no more than the level in V4.
#define NOT_ABOVE(v) \
	VUMAX V4.B16, v.B16, v.B16 \
	VCMEQ V4.B16, v.B16, v.B16 \
	VAND  V5.B16, v.B16, v.B16

// func bitsAbove(pix *[64]uint8, level uint8) uint64
TEXT ·bitsAbove(SB), NOSPLIT, $0-24
	MOVD  pix+0(FP), R0
	MOVBU level+8(FP), R1
	VDUP  R1, V4.B16
	MOVD  $0x8040201008040201, R1
	VDUP  R1, V5.D2
	VLD1  (R0), [V0.B16, V1.B16, V2.B16, V3.B16]
	NOT_ABOVE(V0)
	NOT_ABOVE(V1)
	NOT_ABOVE(V2)
	NOT_ABOVE(V3)

	// Three rounds of sums in pairs gather each eight bytes into one.
	VADDP V1.B16, V0.B16, V0.B16
	VADDP V3.B16, V2.B16, V2.B16
	VADDP V2.B16, V0.B16, V0.B16
	VADDP V0.B16, V0.B16, V0.B16
	VMOV  V0.D[0], R0
	MVN   R0, R0
	MOVD  R0, ret+16(FP)
	RET
