package pg

import (
	"bytes"
	"math"
	"math/bits"
	"strconv"
)

// appendFloat writes the shortest digits that identify f among floats of its size.
func appendFloat(buf []byte, f float64, bitSize int) []byte {
	switch {
	case math.IsNaN(f):
		return append(buf, "NaN"...)
	case math.IsInf(f, 1):
		return append(buf, "Infinity"...)
	case math.IsInf(f, -1):
		return append(buf, "-Infinity"...)
	}
	plainFrom, plainBelow, mantissaBits := 1e-4, 1e15, 53
	if bitSize == 32 {
		plainFrom, plainBelow, mantissaBits = float64(float32(1e-4)), 1e6, 24
	}
	size := math.Abs(f)
	if bitSize == 32 && size == 0x1p-12 { // the one tie that strconv's shortest form does not round to even
		return strconv.AppendFloat(buf, f, 'f', 11, bitSize)
	}
	if size == 0 || plainFrom <= size && size < plainBelow {
		return strconv.AppendFloat(buf, f, 'f', -1, bitSize)
	}
	start := len(buf)
	buf = strconv.AppendFloat(buf, f, 'e', -1, bitSize)
	// Go accepts digits that lie exactly between two floats, as 1e+23 does, and
	// PostgreSQL takes more. That can happen only where floats skip integers.
	for size >= float64(uint64(1)<<mantissaBits) {
		digits, count, exponent := splitScientific(buf[start:])
		if !isHalfway(digits, exponent, size, mantissaBits) {
			break
		}
		buf = strconv.AppendFloat(buf[:start], f, 'e', count, bitSize)
	}
	return buf
}

// splitScientific reads strconv's 'e' format as an integer of count digits,
// times ten to the power of exponent. It ignores the sign.
func splitScientific(text []byte) (digits uint64, count, exponent int) {
	e := bytes.IndexByte(text, 'e')
	for _, c := range text[:e] {
		if c >= '0' {
			digits, count = digits*10+uint64(c-'0'), count+1
		}
	}
	for _, c := range text[e+2:] {
		exponent = exponent*10 + int(c-'0')
	}
	if text[e+1] == '-' {
		exponent = -exponent
	}
	return digits, count, exponent - (count - 1)
}

// isHalfway tells whether digits times ten to the power of exponent is midway
// between f and a neighbour. It compares each as an odd number and a power of two.
func isHalfway(digits uint64, exponent int, f float64, mantissaBits int) bool {
	fraction, power := math.Frexp(f)
	doubled := uint64(math.Ldexp(fraction, mantissaBits+1))
	twos := bits.TrailingZeros64(digits)
	if exponent < 0 || twos+exponent != power-mantissaBits-1 {
		return false
	}
	odd := digits >> twos
	for range exponent {
		if odd *= 5; odd > doubled+1 {
			return false
		}
	}
	return odd == doubled-1 || odd == doubled+1
}

// appendFloatAsNumeric hides the last bits of noise that float arithmetic
// leaves, so that 0.1 + 0.2 shows as the 0.3 that exact arithmetic gives.
func appendFloatAsNumeric(buf []byte, f float64) []byte {
	const goodDigits, noise = 15, 4e-16
	switch {
	case f == 0:
		return append(buf, '0')
	case math.IsNaN(f) || math.IsInf(f, 0):
		return appendFloat(buf, f, 64)
	case math.Abs(f) >= 1.797693134862315e308: // 15 digits could round past the largest float
		return strconv.AppendFloat(buf, f, 'f', -1, 64)
	}
	var scratch [32]byte
	text := strconv.AppendFloat(scratch[:0], f, 'e', goodDigits-1, 64)
	if rounded, err := strconv.ParseFloat(string(text), 64); err != nil || math.Abs((rounded-f)/f) > noise {
		return strconv.AppendFloat(buf, f, 'f', -1, 64)
	}
	number, count, exponent := splitScientific(text)
	digits := trimZeros(strconv.AppendUint(scratch[:0], number, 10))
	return appendDecimal(buf, f < 0, digits, len(digits)-count-exponent)
}
