//go:build ignore

// This program writes sweepGo in AVX2 and in NEON, from one description. A lane
// is a band, so a register holds two digits in AVX2 and one in NEON.
package main

import (
	"fmt"
	"log"
	"os"
	"regexp"
	"slices"
	"strings"
)

// As in board.go.
const (
	rowBits  = 10
	everyRow = 1 | 1<<rowBits | 1<<(2*rowBits)
	bandMask = (1<<9 - 1) * everyRow

	filledAt, openAt, pairsAt = 160, 176, 192 // bytes into a board
)

// interleaved is how many registers take each step together, so that none waits for its last result.
const interleaved = 3

func main() {
	for _, m := range []*machine{avx2, neon} {
		k := kernel{machine: m}
		k.sweep()
		if err := os.WriteFile("sweep_"+m.arch+".s", []byte(k.source()), 0o600); err != nil {
			log.Fatal(err)
		}
	}
}

// machine spells each operation, with $a and $b for its inputs and $r for its result.
type machine struct {
	arch, register            string
	registers, digits         int // free for values, and held by one
	start, finish             string
	load, store, storeDigit   string
	and, or, xor, andNot      string
	add, sub, left, right     string
	nextBand, otherDigit      string
	leaveIfAny, repeatIfAny   string
	constant, preloadConstant func(index int) string
}

var avx2 = &machine{
	arch: "amd64", register: "Y", registers: 16, digits: 2,
	start: "MOVQ b+0(FP), AX", finish: "VZEROUPPER; RET",
	load: "VMOVDQU $a(AX), $r", store: "VMOVDQU $a, $b(AX)", storeDigit: "VEXTRACTI128 $0, $a, $b(AX)",
	and: "VPAND $b, $a, $r", or: "VPOR $b, $a, $r", xor: "VPXOR $b, $a, $r", andNot: "VPANDN $a, $b, $r",
	add: "VPADDD $b, $a, $r", sub: "VPSUBD $b, $a, $r", left: "VPSLLD $$b, $a, $r", right: "VPSRLD $$b, $a, $r",
	nextBand: "VPSHUFB $b, $a, $r", otherDigit: "VPERM2I128 $1, $a, $a, $r",
	leaveIfAny: "VPTEST $a, $a; JNZ done", repeatIfAny: "VPTEST $a, $a; JNZ again",
	constant: func(i int) string { return fmt.Sprintf("constants<>+%d(SB)", 32*i) },
}

var neon = &machine{
	arch: "arm64", register: "V", registers: 24, digits: 1,
	start: "MOVD b+0(FP), R0; MOVD $constants<>(SB), R1", finish: "RET",
	load: "ADD $$a, R0, R1; VLD1 (R1), [$r.S4]", store: "ADD $$b, R0, R1; VST1 [$a.S4], (R1)", storeDigit: "ADD $$b, R0, R1; VST1 [$a.S4], (R1)",
	and: "VAND $b.B16, $a.B16, $r.B16", or: "VORR $b.B16, $a.B16, $r.B16", xor: "VEOR $b.B16, $a.B16, $r.B16",
	add: "VADD $b.S4, $a.S4, $r.S4", sub: "VSUB $b.S4, $a.S4, $r.S4", left: "VSHL $$b, $a.S4, $r.S4", right: "VUSHR $$b, $a.S4, $r.S4",
	nextBand:        "VTBL $b.B16, [$a.B16], $r.B16",
	leaveIfAny:      "VMOV $a.D[0], R2; VMOV $a.D[1], R3; ORR R2, R3; CBNZ R3, done",
	repeatIfAny:     "VMOV $a.D[0], R2; VMOV $a.D[1], R3; ORR R2, R3; CBNZ R3, again",
	constant:        func(i int) string { return fmt.Sprintf("V%d", 31-i) },
	preloadConstant: func(i int) string { return fmt.Sprintf("VLD1.P 16(R1), [V%d.S4]", 31-i) },
}

// values are operands that go through the same steps. A lone one pairs with each of several.
type values []string

type kernel struct {
	*machine
	lines     []string
	constants [][4]uint32
}

// sweep is one round of sweepGo.
func (k *kernel) sweep() {
	var offsets values
	for digit := 0; digit < 9; digit += k.digits {
		offsets = append(offsets, fmt.Sprint(16*digit))
	}
	var places, crowded []values
	for group := range slices.Chunk(offsets, interleaved) {
		places = append(places, k.lockCandidates(k.do(k.load, group, nil)))
	}

	var filled values
	for _, cells := range places {
		rows := k.wholeRows(k.do(k.and, cells, k.do(k.sub, cells, k.mask(everyRow))))
		crowded, filled = append(crowded, rows), k.union(filled, k.without(cells, rows))
	}
	if k.digits == 2 {
		filled = k.union(filled, k.do(k.otherDigit, filled, nil))
	}
	k.do(k.storeDigit, filled, number(filledAt))

	var once, twice, thrice values
	count := func(cells, doubled, tripled values) {
		thrice = k.union(thrice, slices.Concat(tripled, k.do(k.and, twice, cells), k.both(once, doubled)))
		twice = k.union(twice, slices.Concat(doubled, k.do(k.and, once, cells)))
		once = k.union(once, cells)
	}
	for i := range places {
		places[i] = k.without(places[i], k.do(k.and, crowded[i], filled))
		for cells := range slices.Chunk(places[i], 1) {
			count(cells, nil, nil)
		}
	}
	if k.digits == 2 {
		count(k.do(k.otherDigit, once, nil), k.do(k.otherDigit, twice, nil), k.do(k.otherDigit, thrice, nil))
	}
	k.do(k.storeDigit, twice, number(openAt))
	k.do(k.storeDigit, k.do(k.xor, twice, thrice), number(pairsAt))
	k.do(k.leaveIfAny, k.union(k.do(k.xor, once, k.mask(bandMask)), k.do(k.and, filled, twice)), nil)

	var changed values
	for i, cells := range places {
		at := offsets[interleaved*i:][:len(cells)]
		cells = k.without(cells, k.do(k.and, k.wholeRows(k.without(cells, twice)), twice))
		changed = k.union(changed, k.do(k.xor, cells, k.do(k.load, at, nil)))
		k.do(k.store, cells, at)
	}
	k.do(k.repeatIfAny, changed, nil)
}

func (k *kernel) lockCandidates(cells values) values {
	firstOfTriads := k.mask(0b001_001_001 * everyRow)
	triads := k.do(k.and, k.smear(k.right, cells, 1), firstOfTriads)
	below := k.nextRow(triads)
	fitting := k.do(k.and, k.nextRow(k.fitting(triads, below, k.nextBox)), firstOfTriads)
	cells = k.do(k.and, cells, k.do(k.sub, k.do(k.left, fitting, number(3)), fitting))

	columns := k.smear(k.right, cells, rowBits)
	nextBand := func(v values) values {
		return k.do(k.nextBand, v, k.lanes([4]uint32{0x07060504, 0x0b0a0908, 0x03020100, 0x0f0e0d0c}))
	}
	fitting = k.nextColumn(k.fitting(columns, k.nextColumn(columns), nextBand))
	return k.do(k.and, cells, k.smear(k.left, fitting, rowBits))
}

// fitting returns next(a&next(b) | b&next(a)).
func (k *kernel) fitting(a, b values, next func(values) values) values {
	return next(k.do(k.or, k.do(k.and, a, next(b)), k.do(k.and, b, next(a))))
}

func (k *kernel) nextRow(v values) values {
	return k.do(k.or, k.do(k.right, v, number(rowBits)), k.do(k.left, v, number(2*rowBits)))
}

func (k *kernel) nextBox(v values) values {
	return k.do(k.or, k.do(k.right, v, number(3)), k.do(k.left, v, number(6)))
}

func (k *kernel) nextColumn(v values) values {
	return k.do(k.or, k.do(k.and, k.do(k.right, v, number(1)), k.mask(0b011_011_011)), k.do(k.and, k.do(k.left, v, number(2)), k.mask(0b100_100_100)))
}

func (k *kernel) wholeRows(cells values) values {
	carried := k.do(k.and, k.do(k.add, cells, k.mask(bandMask)), k.mask(everyRow<<9))
	return k.do(k.sub, carried, k.do(k.right, carried, number(9)))
}

// smear joins v to itself shifted once and twice.
func (k *kernel) smear(shift string, v values, by int) values {
	return k.do(k.or, k.do(k.or, v, k.do(shift, v, number(by))), k.do(shift, v, number(2*by)))
}

func (k *kernel) without(a, b values) values {
	if k.andNot == "" { // Go's assembler does not know NEON's
		return k.do(k.xor, a, k.do(k.and, a, b))
	}
	return k.do(k.andNot, a, b)
}

func (k *kernel) both(a, b values) values {
	if b == nil {
		return nil
	}
	return k.do(k.and, a, b)
}

// union joins any number of values into one.
func (k *kernel) union(a, b values) values {
	all := slices.Concat(a, b)
	for len(all) > 1 {
		all = append(all[2:], k.do(k.or, all[:1], all[1:2])...)
	}
	return all
}

func number(n int) values { return values{fmt.Sprint(n)} }

func (k *kernel) mask(m uint32) values { return k.lanes([4]uint32{m, m, m}) }

func (k *kernel) lanes(c [4]uint32) values {
	if !slices.Contains(k.constants, c) {
		k.constants = append(k.constants, c)
	}
	return values{k.constant(slices.Index(k.constants, c))}
}

// do writes an operation once for each of a. It names each result @N, after its line.
func (k *kernel) do(operation string, a, b values) (results values) {
	for i, first := range a {
		second, result := "", fmt.Sprint("@", len(k.lines))
		if b != nil {
			second = b[i%len(b)]
		}
		k.lines = append(k.lines, strings.NewReplacer("$a", first, "$b", second, "$r", result).Replace(operation))
		results = append(results, result)
	}
	return results
}

// allocate gives each result a register until its last use: a linear scan, which never needs to spill.
func (k *kernel) allocate() {
	results, lastUse := regexp.MustCompile(`@\d+`), map[string]int{}
	for i, line := range k.lines {
		for _, name := range results.FindAllString(line, -1) {
			lastUse[name] = i
		}
	}
	busyUntil, registerOf := make([]int, k.registers), map[string]string{}
	for i, line := range k.lines {
		name := fmt.Sprint("@", i)
		if strings.Contains(line, name) {
			free := slices.IndexFunc(busyUntil, func(last int) bool { return last <= i })
			busyUntil[free], registerOf[name] = lastUse[name], fmt.Sprint(k.register, free)
		}
		k.lines[i] = results.ReplaceAllStringFunc(line, func(name string) string { return registerOf[name] })
	}
}

func (k *kernel) source() string {
	k.allocate()
	var data strings.Builder
	start, size := k.start, 0
	for i, c := range k.constants {
		for _, lane := range slices.Repeat(c[:], k.digits) {
			fmt.Fprintf(&data, "DATA constants<>+%d(SB)/4, $%#x\n", size, lane)
			size += 4
		}
		if k.preloadConstant != nil {
			start += "; " + k.preloadConstant(i)
		}
	}
	return strings.ReplaceAll(fmt.Sprintf(layout, &data, size, start, strings.Join(k.lines, "; "), k.finish), "; ", "\n\t")
}

const layout = `// Code generated by gen.go. DO NOT EDIT.

//go:build !noasm

#include "textflag.h"

%sGLOBL constants<>(SB), RODATA|NOPTR, $%d

// func sweepVector(b *board)
TEXT ·sweepVector(SB), NOSPLIT, $0-8
	%s

again:
	%s

done:
	%s
`
