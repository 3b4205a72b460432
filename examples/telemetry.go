package examples

import (
	"fmt"
	"math/rand/v2"
)

const (
	days          = 90
	minutesPerDay = 1440
)

// telemetry gives each country's file, in which each machine reports once a day.
// It is the same on every run.
func telemetry(machines []machine) map[string][]byte {
	random := rand.New(rand.NewPCG(2026, 1))
	files, usualDowntime := map[string][]byte{}, map[string]float64{}
	for _, m := range machines {
		csv := files[m.country]
		if csv == nil {
			csv = []byte("machine_id,day,site_country,model,uptime_minutes,scheduled_minutes,overlay_nm\n")
			usualDowntime[m.country] = 60 + random.Float64()*120
		}
		id, overlay := m.id(), 1.5+random.Float64()
		for day := range days {
			scheduled := minutesPerDay
			if (day+m.serial)%14 == 0 {
				scheduled -= 240 // planned maintenance
			}
			uptime := max(0, scheduled-int(random.ExpFloat64()*usualDowntime[m.country]))
			overlay += random.NormFloat64() * 0.02
			csv = fmt.Appendf(csv, "%s,%s,%s,%s,%d,%d,%.2f\n", id, date(day), m.country, m.model, uptime, scheduled, overlay)
		}
		files[m.country] = csv
	}
	return files
}
