package simulate

import "testing"

func TestTotalsAgree(t *testing.T) {
	for _, c := range []struct {
		products, raw string
		tolerance     float64
		want          bool
	}{
		{"9007199254740993", "9007199254740992", 0, false}, // the same as floats
		{"1.50", "1.5", 0, true},
		{"", "0", 0, true},
		{"-0.30000000000000004", "-0.3", 1e-9, true},
		{"1.001e+20", "1e+20", 1e-9, false},
		{"nan", "nan", 1e-9, false},
	} {
		both := total{tolerance: c.tolerance}
		both.products.add(c.products)
		both.raw.add(c.raw)
		if both.agrees() != c.want {
			t.Errorf("%q and %q agree: %t, want %t", c.products, c.raw, !c.want, c.want)
		}
	}
}
