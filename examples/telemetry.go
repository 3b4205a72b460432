package examples

import (
	"fmt"
	"math/rand/v2"
	"time"
)

// installed is the invented fleet. Each machine reports once a day for a quarter.
var installed = []struct {
	country, customer, model string
	machines                 int
}{
	{"NL", "Basalt", "LX-200", 35}, {"NL", "Basalt", "LX-300", 25},
	{"US", "Basalt", "LX-200", 50}, {"US", "Basalt", "LX-300", 30},
	{"JP", "Basalt", "LX-200", 40},
	{"KR", "Cobalt", "LX-200", 60}, {"KR", "Cobalt", "LX-300", 60},
	{"TW", "Cobalt", "LX-200", 210}, {"TW", "Cobalt", "LX-300", 175}, {"TW", "Cobalt", "LX-400", 5},
	{"TW", "Flint", "LX-200", 10},
	{"CN", "Onyx", "LX-200", 280},
}

const (
	days          = 90
	minutesPerDay = 1440
)

// telemetry is the same on every run.
func telemetry() []byte {
	random, first := rand.New(rand.NewPCG(2026, 1)), time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	csv := []byte("machine_id,day,site_country,customer,model,uptime_minutes,scheduled_minutes,overlay_nm\n")
	serial := 0
	for _, group := range installed {
		usualDowntime := 60 + random.Float64()*120
		for range group.machines {
			serial++
			overlay := 1.5 + random.Float64()
			for day := range days {
				scheduled := minutesPerDay
				if (day+serial)%14 == 0 {
					scheduled -= 240 // planned maintenance
				}
				uptime := max(0, scheduled-int(random.ExpFloat64()*usualDowntime))
				overlay += random.NormFloat64() * 0.02
				csv = fmt.Appendf(csv, "M-%04d,%s,%s,%s,%s,%d,%d,%.2f\n", serial, first.AddDate(0, 0, day).Format(time.DateOnly),
					group.country, group.customer, group.model, uptime, scheduled, overlay)
			}
		}
	}
	return csv
}
