package pg

import "strconv"

// appendPair writes a number below 100 as two digits.
func appendPair(buf []byte, n uint64) []byte { return append(buf, byte('0'+n/10), byte('0'+n%10)) }

// appendPadded writes a number as two digits or more.
func appendPadded(buf []byte, n uint64) []byte {
	if n < 100 {
		return appendPair(buf, n)
	}
	return strconv.AppendUint(buf, n, 10)
}

func appendZeros(buf []byte, count int) []byte {
	for range count {
		buf = append(buf, '0')
	}
	return buf
}

func trimZeros(digits []byte) []byte {
	for len(digits) > 0 && digits[len(digits)-1] == '0' {
		digits = digits[:len(digits)-1]
	}
	return digits
}

// appendDecimal writes digits, which have no leading zeros, divided by ten to
// the power of scale.
func appendDecimal(buf []byte, negative bool, digits []byte, scale int) []byte {
	if negative {
		buf = append(buf, '-')
	}
	whole := len(digits) - scale
	switch {
	case whole <= 0 && scale == 0:
		return append(buf, '0')
	case whole <= 0:
		return append(appendZeros(append(buf, '0', '.'), -whole), digits...)
	case scale <= 0:
		return appendZeros(append(buf, digits...), -scale)
	}
	return append(append(append(buf, digits[:whole]...), '.'), digits[whole:]...)
}

// magnitude is right for the lowest int64 too.
func magnitude(n int64) uint64 {
	if n < 0 {
		return -uint64(n)
	}
	return uint64(n)
}

// floorDivide gives a remainder that is never negative.
func floorDivide(n, divisor int64) (quotient, remainder int64) {
	quotient, remainder = n/divisor, n%divisor
	if remainder < 0 {
		return quotient - 1, remainder + divisor
	}
	return quotient, remainder
}
