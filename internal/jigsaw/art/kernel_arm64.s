//go:build !noasm

#include "textflag.h"

// Go's assembler lacks these. Each takes register numbers, and works on Vn.H8 and Vm.H8.
#define MLA8(m, n, d) WORD $(0x4e609400 | m<<16 | n<<5 | d)  // Vd += Vn * Vm
#define SMAX8(m, n, d) WORD $(0x4e606400 | m<<16 | n<<5 | d) // Vd = max(Vn, Vm)

// The sums of the 128 places are V16 to V31.
#define START(s0, s1) \
	VLD1R (R4), [s0.H8] \
	VLD1R (R4), [s1.H8]

// WEIGH adds a tap to 16 sums. A pair of bytes (a, b) is loaded as the number a + 256b, and weighed by
// first, in V4. Then b is weighed by second - 256*first, in V5, which leaves first*a + second*b.
#define WEIGH(s0, s1) \
	VLD1.P 32(R5), [V0.H8, V1.H8] \
	VUSHR  $8, V0.H8, V2.H8 \
	VUSHR  $8, V1.H8, V3.H8 \
	MLA8(4, 0, s0) \
	MLA8(4, 1, s1) \
	MLA8(5, 2, s0) \
	MLA8(5, 3, s1)

// RAISE raises the next 16 of best to their sums.
#define RAISE(s0, s1) \
	VLD1   (R0), [V0.H8, V1.H8] \
	SMAX8(s0, 0, 0) \
	SMAX8(s1, 1, 1) \
	VST1.P [V0.H8, V1.H8], 32(R0)

// func correlateNEON(best *int16, pixels *byte, taps *int32, count int, start *int16)
TEXT ·correlateNEON(SB), NOSPLIT, $0-40
	MOVD best+0(FP), R0
	MOVD pixels+8(FP), R1
	MOVD taps+16(FP), R2
	MOVD count+24(FP), R3
	MOVD start+32(FP), R4
	START(V16, V17)
	START(V18, V19)
	START(V20, V21)
	START(V22, V23)
	START(V24, V25)
	START(V26, V27)
	START(V28, V29)
	START(V30, V31)

tap:
	MOVW (R2), R5  // offset
	MOVB 4(R2), R6 // first
	MOVB 5(R2), R7 // second
	ADD  $8, R2
	ADD  R1, R5
	SUB  R6<<8, R7
	VDUP R6, V4.H8
	VDUP R7, V5.H8
	WEIGH(16, 17)
	WEIGH(18, 19)
	WEIGH(20, 21)
	WEIGH(22, 23)
	WEIGH(24, 25)
	WEIGH(26, 27)
	WEIGH(28, 29)
	WEIGH(30, 31)
	SUBS $1, R3
	BNE  tap

	RAISE(16, 17)
	RAISE(18, 19)
	RAISE(20, 21)
	RAISE(22, 23)
	RAISE(24, 25)
	RAISE(26, 27)
	RAISE(28, 29)
	RAISE(30, 31)
	RET
