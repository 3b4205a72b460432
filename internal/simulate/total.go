package simulate

import (
	"math/big"
	"strings"

	"github.com/douane-gateway/douane/internal/pg"
)

// amount is a sum that loses no digit.
type amount struct {
	value     big.Rat
	notFinite bool
}

func (a *amount) add(text string) {
	if value, ok := new(big.Rat).SetString(text); ok {
		a.value.Add(&a.value, value)
	} else if text != "" {
		a.notFinite = true
	}
}

func (a *amount) String() string {
	if a.notFinite {
		return "not finite"
	}
	digits, _ := a.value.FloatPrec()
	return a.value.FloatString(digits)
}

// total is one column, added up both ways.
type total struct {
	name          string
	products, raw amount
	tolerance     float64 // relative; only floating-point sums, which depend on their order, have one
}

func newTotal(members family, column int) *total {
	t := &total{name: members[0].Columns[column].Name}
	for _, member := range members {
		switch kind := member.Columns[column].Type; {
		case kind.Is(pg.Float4):
			t.tolerance = max(t.tolerance, 1e-6)
		case kind.Is(pg.Float8), kind.Is(pg.Numeric) && kind.Precision == 0:
			t.tolerance = max(t.tolerance, 1e-9)
		}
	}
	return t
}

func (t *total) agrees() bool {
	gap, allowed := new(big.Rat).Sub(&t.products.value, &t.raw.value), new(big.Rat).SetFloat64(t.tolerance)
	allowed.Mul(allowed, &t.raw.value)
	return !t.products.notFinite && !t.raw.notFinite && gap.Abs(gap).Cmp(allowed.Abs(allowed)) <= 0
}

func (t *total) comparison() Comparison {
	return Comparison{t.name, t.products.String(), t.raw.String(), t.agrees()}
}

func ratio(numerator, denominator *total) *Comparison {
	products, raw := quotient(&numerator.products, &denominator.products), quotient(&numerator.raw, &denominator.raw)
	return &Comparison{numerator.name + " / " + denominator.name, products, raw, numerator.agrees() && denominator.agrees()}
}

func quotient(numerator, denominator *amount) string {
	if numerator.notFinite || denominator.notFinite || denominator.value.Sign() == 0 {
		return "undefined"
	}
	const digits = 9
	text := new(big.Rat).Quo(&numerator.value, &denominator.value).FloatString(digits)
	return strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
}
