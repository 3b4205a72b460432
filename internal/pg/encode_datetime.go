package pg

import (
	"math"
	"strconv"
	"time"
)

const (
	secondsPerDay   = 86_400
	microsPerSecond = 1_000_000
	microsPerDay    = secondsPerDay * microsPerSecond
	daysTo2000      = 10_957 // from the engine's epoch to PostgreSQL's
)

// since2000 moves a date or timestamp to PostgreSQL's epoch and infinities.
func since2000[T int32 | int64](since1970, shift, infinity T) T {
	switch since1970 {
	case infinity:
		return infinity
	case -infinity:
		return -infinity - 1
	}
	// What lies this far before PostgreSQL's range must not wrap into the future.
	return max(since1970, -infinity+shift) - shift
}

func appendDate(buf []byte, days int32) []byte {
	switch days {
	case math.MaxInt32:
		return append(buf, "infinity"...)
	case -math.MaxInt32:
		return append(buf, "-infinity"...)
	}
	buf, era := appendCivilDate(buf, int64(days))
	return append(buf, era...)
}

// appendTimestamp writes no offset when zone is nil.
func appendTimestamp(buf []byte, micros int64, zone *time.Location) []byte {
	switch micros {
	case math.MaxInt64:
		return append(buf, "infinity"...)
	case -math.MaxInt64:
		return append(buf, "-infinity"...)
	}
	seconds, fraction := floorDivide(micros, microsPerSecond)
	var offset int64
	if zone != nil && zone != time.UTC {
		offset = offsetAt(seconds, zone)
	}
	days, seconds := floorDivide(seconds+offset, secondsPerDay)
	buf, era := appendCivilDate(buf, days)
	buf = appendClock(append(buf, ' '), uint64(seconds*microsPerSecond+fraction))
	if zone != nil {
		buf = appendOffset(buf, offset)
	}
	return append(buf, era...)
}

// appendCivilDate leaves the era to its caller, since that comes last of all.
func appendCivilDate(buf []byte, days int64) (_ []byte, era string) {
	year, month, day := time.Unix(days*secondsPerDay, 0).UTC().Date()
	if year <= 0 {
		year, era = 1-year, " BC"
	}
	buf = appendPair(appendPadded(buf, uint64(year/100)), uint64(year%100))
	buf = appendPair(append(buf, '-'), uint64(month))
	return appendPair(append(buf, '-'), uint64(day)), era
}

// appendClock writes hours without limit, for intervals.
func appendClock(buf []byte, micros uint64) []byte {
	seconds, fraction := micros/microsPerSecond, micros%microsPerSecond
	buf = appendPadded(buf, seconds/3600)
	buf = appendPair(append(buf, ':'), seconds/60%60)
	buf = appendPair(append(buf, ':'), seconds%60)
	if fraction == 0 {
		return buf
	}
	buf = appendPair(append(buf, '.'), fraction/10_000)
	buf = appendPair(appendPair(buf, fraction/100%100), fraction%100)
	return trimZeros(buf)
}

func appendOffset(buf []byte, offset int64) []byte {
	sign, seconds := byte('+'), magnitude(offset)
	if offset < 0 {
		sign = '-'
	}
	buf = appendPair(append(buf, sign), seconds/3600)
	if seconds%3600 != 0 {
		buf = appendPair(append(buf, ':'), seconds/60%60)
	}
	if seconds%60 != 0 {
		buf = appendPair(append(buf, ':'), seconds%60)
	}
	return buf
}

func appendInterval(buf []byte, span Span) []byte {
	counts := [...]int32{span.Months / 12, span.Months % 12, span.Days}
	var previous int32 // a positive part shows its sign after a negative one
	for i, unit := range [...]string{" year", " mon", " day"} {
		count := counts[i]
		if count == 0 {
			continue
		}
		buf = appendIntervalSign(buf, previous, count < 0)
		buf = append(strconv.AppendUint(buf, magnitude(int64(count)), 10), unit...)
		if count != 1 {
			buf = append(buf, 's')
		}
		previous = count
	}
	if span.Micros == 0 && previous != 0 {
		return buf
	}
	return appendClock(appendIntervalSign(buf, previous, span.Micros < 0), magnitude(span.Micros))
}

func appendIntervalSign(buf []byte, previous int32, negative bool) []byte {
	if previous != 0 {
		buf = append(buf, ' ')
	}
	switch {
	case negative:
		return append(buf, '-')
	case previous < 0:
		return append(buf, '+')
	}
	return buf
}
