package pg

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strconv"
)

// The sign word of a binary numeric.
const (
	numericPositive      = 0x0000
	numericNegative      = 0x4000
	numericNaN           = 0xC000
	numericInfinity      = 0xD000
	numericMinusInfinity = 0xF000
)

func encodeNumericText(buf []byte, v *Vector, row int) []byte {
	var scratch [40]byte
	var n int64
	switch {
	case v.Int64s != nil:
		n = v.Int64s[row]
	case v.Float64s != nil:
		return appendFloatAsNumeric(buf, v.Float64s[row])
	case v.Int128s != nil:
		wide := v.Int128s[row]
		return appendDecimal(buf, wide.High < 0, appendMagnitude128(scratch[:0], wide), v.Scale)
	case v.Int32s != nil:
		n = int64(v.Int32s[row])
	default:
		n = int64(v.Int16s[row])
	}
	return appendDecimal(buf, n < 0, strconv.AppendUint(scratch[:0], magnitude(n), 10), v.Scale)
}

func appendMagnitude128(buf []byte, n Int128) []byte {
	high, low := uint64(n.High), n.Low
	if n.High < 0 {
		var borrow uint64
		low, borrow = bits.Sub64(0, low, 0)
		high, _ = bits.Sub64(0, high, borrow)
	}
	if high == 0 {
		return strconv.AppendUint(buf, low, 10)
	}
	// high is at most 2^63, which is below the divisor, so the quotient fits.
	upper, lower := bits.Div64(high, low, 1e19)
	var scratch [19]byte
	lowerDigits := strconv.AppendUint(scratch[:0], lower, 10)
	buf = appendZeros(strconv.AppendUint(buf, upper, 10), len(scratch)-len(lowerDigits))
	return append(buf, lowerDigits...)
}

// encodeNumericBinary goes through the text, so that both forms hold the same
// digits. It uses the end of buf as room to work in.
func encodeNumericBinary(buf []byte, v *Vector, row int) []byte {
	start := len(buf)
	buf = encodeNumericText(buf, v, row)
	end := len(buf)
	buf = appendBinaryNumeric(buf, buf[start:end])
	return append(buf[:start], buf[end:]...)
}

// appendBinaryNumeric regroups plain decimal text in base 10000.
func appendBinaryNumeric(buf, text []byte) []byte {
	const infinityScale = 32 // meaningless, but what PostgreSQL sends
	switch string(text) {
	case "NaN":
		return appendNumericHeader(buf, 0, 0, numericNaN, 0)
	case "Infinity":
		return appendNumericHeader(buf, 0, 0, numericInfinity, infinityScale)
	case "-Infinity":
		return appendNumericHeader(buf, 0, 0, numericMinusInfinity, infinityScale)
	}
	sign := uint16(numericPositive)
	if text[0] == '-' {
		sign, text = numericNegative, text[1:]
	}
	point, scale := bytes.IndexByte(text, '.'), 0
	if point < 0 {
		point = len(text)
	} else {
		scale = len(text) - point - 1
	}
	// powerAt is the power of ten that the digit at an index stands for.
	powerAt := func(i int) int {
		if i < point {
			return point - 1 - i
		}
		return point - i
	}
	first, last := 0, len(text)-1
	for first <= last && text[first] <= '0' {
		first++
	}
	if first > last {
		return appendNumericHeader(buf, 0, 0, numericPositive, scale)
	}
	for text[last] <= '0' {
		last--
	}
	weight := powerAt(first) >> 2
	buf = appendNumericHeader(buf, weight-powerAt(last)>>2+1, weight, sign, scale)
	var group int16
	for i := first; i <= last; i++ {
		if i == point {
			continue
		}
		place := powerAt(i) & 3
		group += int16(text[i]-'0') * placeValues[place]
		if place == 0 || i == last {
			buf, group = appendInt16(buf, group), 0
		}
	}
	return buf
}

var placeValues = [...]int16{1, 10, 100, 1000}

func appendNumericHeader(buf []byte, groups, weight int, sign uint16, scale int) []byte {
	buf = appendInt16(appendInt16(buf, int16(groups)), int16(weight))
	return appendInt16(binary.BigEndian.AppendUint16(buf, sign), int16(scale))
}
