package examples

import (
	"fmt"
	"math/rand/v2"
)

// visits are invented, and name roles only. Their contact details are in ranges kept for fiction.
var visits = []struct{ part, note string }{
	{"P-100", "Stage bearing replaced after a vibration alarm. The shift lead signed off."},
	{"P-200", "Chiller pump leaked at the seal. Send the report to facilities@customer.example."},
	{"P-300", "Alignment sensor cleaned and calibrated. Overlay is back within its limit."},
	{"P-400", "Air filter changed early. Call the duty desk on +1 202 555 0142 before the next visit."},
	{"P-500", "Handler arm dropped a test wafer. Gripper replaced, and the operator was shown the reset."},
}

// serviceNotes has up to two visits for each machine. It is the same on every run.
func serviceNotes(machines []machine) []byte {
	random := rand.New(rand.NewPCG(2026, 2))
	csv, ticket := []byte("ticket,machine_id,day,part_id,repair_minutes,note\n"), 0
	for _, m := range machines {
		for range random.IntN(3) {
			ticket++
			visit := visits[random.IntN(len(visits))]
			csv = fmt.Appendf(csv, "SR-%05d,%s,%s,%s,%d,\"%s\"\n", ticket, m.id(), date(random.IntN(days)), visit.part, 30+random.IntN(300), visit.note)
		}
	}
	return csv
}
