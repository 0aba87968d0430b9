//go:build !noasm

#include "textflag.h"

// Go's assembler lacks these. Each takes register numbers, and sets Vd.S4 from Vn.S4 and Vm.S4.
#define FADD4(m, n, d) WORD $(0x4e20d400 | m<<16 | n<<5 | d)
#define FSUB4(m, n, d) WORD $(0x4ea0d400 | m<<16 | n<<5 | d)
#define FMUL4(m, n, d) WORD $(0x6e20dc00 | m<<16 | n<<5 | d)
#define FMIN4(m, n, d) WORD $(0x4ea0f400 | m<<16 | n<<5 | d)
#define FMINV4(n, d) WORD $(0x6eb0f800 | n<<5 | d) // Fd is the least of Vn.S4

// ADD_SQUARE adds the square of v less the query, which is in V8, to sum. A fused multiply-add would round differently.
#define ADD_SQUARE(v, sum) \
	FSUB4(8, v, v) \
	FMUL4(v, v, v) \
	FADD4(v, sum, sum)

#define CLEAR(v) VEOR v.B16, v.B16, v.B16

// func squaredDistancesNEON(query, block, out *float32, dimensions int) float32
TEXT ·squaredDistancesNEON(SB), NOSPLIT, $0-36
	MOVD query+0(FP), R0
	MOVD block+8(FP), R1
	MOVD out+16(FP), R2
	MOVD dimensions+24(FP), R3
	CLEAR(V0)
	CLEAR(V1)
	CLEAR(V2)
	CLEAR(V3)
	CLEAR(V4)
	CLEAR(V5)
	CLEAR(V6)
	CLEAR(V7)

dimension:
	VLD1R.P 4(R0), [V8.S4]
	VLD1.P  64(R1), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1.P  64(R1), [V20.S4, V21.S4, V22.S4, V23.S4]
	ADD_SQUARE(16, 0)
	ADD_SQUARE(17, 1)
	ADD_SQUARE(18, 2)
	ADD_SQUARE(19, 3)
	ADD_SQUARE(20, 4)
	ADD_SQUARE(21, 5)
	ADD_SQUARE(22, 6)
	ADD_SQUARE(23, 7)
	SUBS    $1, R3
	BNE     dimension

	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], 64(R2)
	VST1   [V4.S4, V5.S4, V6.S4, V7.S4], (R2)
	FMIN4(4, 0, 0)
	FMIN4(5, 1, 1)
	FMIN4(6, 2, 2)
	FMIN4(7, 3, 3)
	FMIN4(2, 0, 0)
	FMIN4(3, 1, 1)
	FMIN4(1, 0, 0)
	FMINV4(0, 0)
	FMOVS  F0, ret+32(FP)
	RET
