//go:build !noasm

#include "textflag.h"

// Go's assembler lacks these. Each takes register numbers, and sets Vd.S4 from Vn.S4 and Vm.S4.
#define FMAX4(m, n, d) WORD $(0x4e20f400 | m<<16 | n<<5 | d)
#define FCMEQ4(m, n, d) WORD $(0x4e20e400 | m<<16 | n<<5 | d)
#define FCMGT4(m, n, d) WORD $(0x6ea0e400 | m<<16 | n<<5 | d)

// The mulAdd kernels keep a tile of c in V8 to V31, four registers to a row, while they run along a and down b.
//
//	R0 c    R1 b    R2 depth left    R3 rowStep    R4 columnStep    R5 width (steps in bytes)
//	R6 a row of c   R7 to R12 the rows of a        V0 to V3 a row of b
#define START \
	MOVD c+0(FP), R0 \
	MOVD a+8(FP), R7 \
	MOVD b+16(FP), R1 \
	MOVD depth+24(FP), R2 \
	MOVD rowStep+32(FP), R3 \
	MOVD columnStep+40(FP), R4 \
	MOVD width+48(FP), R5 \
	LSL  $2, R3 \
	LSL  $2, R4 \
	LSL  $2, R5 \
	MOVD R0, R6

#define LOAD(s0, s1, s2, s3) VLD1.P (R6)(R5), [s0.S4, s1.S4, s2.S4, s3.S4]
#define STORE(s0, s1, s2, s3) VST1.P [s0.S4, s1.S4, s2.S4, s3.S4], (R0)(R5)
#define NEXT_OF_B VLD1.P (R1)(R5), [V0.S4, V1.S4, V2.S4, V3.S4]

// ADD_PRODUCT adds the row of b, times the next value of a row of a, to a row of the tile.
#define ADD_PRODUCT(row, factor, s0, s1, s2, s3) \
	VLD1R.P (row)(R4), [factor.S4] \
	VFMLA   V0.S4, factor.S4, s0.S4 \
	VFMLA   V1.S4, factor.S4, s1.S4 \
	VFMLA   V2.S4, factor.S4, s2.S4 \
	VFMLA   V3.S4, factor.S4, s3.S4

// func mulAdd6(c, a, b *float32, depth, rowStep, columnStep, width int)
TEXT ·mulAdd6(SB), NOSPLIT, $0-56
	START
	ADD R3, R7, R8
	ADD R3, R8, R9
	ADD R3, R9, R10
	ADD R3, R10, R11
	ADD R3, R11, R12
	LOAD(V8, V9, V10, V11)
	LOAD(V12, V13, V14, V15)
	LOAD(V16, V17, V18, V19)
	LOAD(V20, V21, V22, V23)
	LOAD(V24, V25, V26, V27)
	LOAD(V28, V29, V30, V31)

loop:
	NEXT_OF_B
	ADD_PRODUCT(R7, V4, V8, V9, V10, V11)
	ADD_PRODUCT(R8, V5, V12, V13, V14, V15)
	ADD_PRODUCT(R9, V6, V16, V17, V18, V19)
	ADD_PRODUCT(R10, V7, V20, V21, V22, V23)
	ADD_PRODUCT(R11, V4, V24, V25, V26, V27)
	ADD_PRODUCT(R12, V5, V28, V29, V30, V31)
	SUBS $1, R2
	BNE  loop

	STORE(V8, V9, V10, V11)
	STORE(V12, V13, V14, V15)
	STORE(V16, V17, V18, V19)
	STORE(V20, V21, V22, V23)
	STORE(V24, V25, V26, V27)
	STORE(V28, V29, V30, V31)
	RET

// func mulAdd4(c, a, b *float32, depth, rowStep, columnStep, width int)
TEXT ·mulAdd4(SB), NOSPLIT, $0-56
	START
	ADD R3, R7, R8
	ADD R3, R8, R9
	ADD R3, R9, R10
	LOAD(V8, V9, V10, V11)
	LOAD(V12, V13, V14, V15)
	LOAD(V16, V17, V18, V19)
	LOAD(V20, V21, V22, V23)

loop:
	NEXT_OF_B
	ADD_PRODUCT(R7, V4, V8, V9, V10, V11)
	ADD_PRODUCT(R8, V5, V12, V13, V14, V15)
	ADD_PRODUCT(R9, V6, V16, V17, V18, V19)
	ADD_PRODUCT(R10, V7, V20, V21, V22, V23)
	SUBS $1, R2
	BNE  loop

	STORE(V8, V9, V10, V11)
	STORE(V12, V13, V14, V15)
	STORE(V16, V17, V18, V19)
	STORE(V20, V21, V22, V23)
	RET

// func mulAdd1(c, a, b *float32, depth, rowStep, columnStep, width int)
TEXT ·mulAdd1(SB), NOSPLIT, $0-56
	START
	LOAD(V8, V9, V10, V11)

loop:
	NEXT_OF_B
	ADD_PRODUCT(R7, V4, V8, V9, V10, V11)
	SUBS $1, R2
	BNE  loop

	STORE(V8, V9, V10, V11)
	RET

// func rectifyVectors(dst, a, b *float32, n int)
TEXT ·rectifyVectors(SB), NOSPLIT, $0-32
	MOVD dst+0(FP), R0
	MOVD a+8(FP), R1
	MOVD b+16(FP), R2
	MOVD n+24(FP), R3
	VEOR V7.B16, V7.B16, V7.B16

loop:
	VLD1.P 32(R1), [V0.S4, V1.S4]
	VLD1.P 32(R2), [V2.S4, V3.S4]
	FMAX4(2, 0, 0)
	FMAX4(3, 1, 1)
	FMAX4(7, 0, 0)
	FMAX4(7, 1, 1)
	VST1.P [V0.S4, V1.S4], 32(R0)
	SUBS   $8, R3
	BNE    loop
	RET

// func routeVectors(dst, delta, sum, out *float32, n int)
TEXT ·routeVectors(SB), NOSPLIT, $0-40
	MOVD dst+0(FP), R0
	MOVD delta+8(FP), R1
	MOVD sum+16(FP), R2
	MOVD out+24(FP), R3
	MOVD n+32(FP), R4
	VEOR V7.B16, V7.B16, V7.B16

loop:
	VLD1.P 16(R1), [V0.S4]
	VLD1.P 16(R2), [V1.S4]
	VLD1.P 16(R3), [V2.S4]
	FCMEQ4(2, 1, 1)               // sum == out
	FCMGT4(7, 2, 2)               // out > 0
	VAND   V1.B16, V0.B16, V0.B16
	VAND   V2.B16, V0.B16, V0.B16
	VST1.P [V0.S4], 16(R0)
	SUBS   $4, R4
	BNE    loop
	RET
