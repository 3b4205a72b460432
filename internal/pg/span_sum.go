package pg

import "math"

// spanSum adds up an interval's terms with PostgreSQL's rounding and bounds.
type spanSum struct {
	years, months, days, micros int64
	overflow                    bool
}

// add spills a fraction into smaller fields: that of a year into whole months
// only, that of a month into days of which it has 30.
func (s *spanSum) add(q quantity) {
	s.accumulate(&s.years, q.whole, q.unit.years, math.MaxInt32)
	s.accumulate(&s.months, q.whole, q.unit.months, math.MaxInt32)
	s.accumulate(&s.days, q.whole, q.unit.days, math.MaxInt32)
	s.accumulate(&s.micros, q.whole, q.unit.micros, math.MaxInt64)

	months := math.RoundToEven(q.fraction * float64(q.unit.years) * 12)
	days, partOfDay := math.Modf(q.fraction * float64(q.unit.months*30+q.unit.days))
	micros, partOfMicro := math.Modf(partOfDay*microsPerDay + q.fraction*float64(q.unit.micros))
	if math.Abs(partOfMicro) > 0.5 {
		micros += math.Copysign(1, partOfMicro)
	}
	s.accumulate(&s.months, int64(months), 1, math.MaxInt32)
	s.accumulate(&s.days, int64(days), 1, math.MaxInt32)
	s.accumulate(&s.micros, int64(micros), 1, math.MaxInt64)
}

// accumulate adds count times size to a field whose largest value is limit.
func (s *spanSum) accumulate(field *int64, count, size, limit int64) {
	if size == 0 {
		return
	}
	lowest, term := -limit-1, count*size
	if count > limit/size || count < lowest/size || term > 0 && *field > limit-term || term < 0 && *field < lowest-term {
		s.overflow = true
		return
	}
	*field += term
}

func (s *spanSum) negate() {
	s.overflow = s.overflow || min(s.years, s.months, s.days) == math.MinInt32 || s.micros == math.MinInt64
	s.years, s.months, s.days, s.micros = -s.years, -s.months, -s.days, -s.micros
}
