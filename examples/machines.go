package examples

import (
	"fmt"
	"time"
)

// installed is the invented fleet.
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

type machine struct {
	serial                   int
	country, customer, model string
}

func (m machine) id() string { return fmt.Sprintf("M-%04d", m.serial) }

func allMachines() (machines []machine) {
	for _, group := range installed {
		for range group.machines {
			machines = append(machines, machine{len(machines) + 1, group.country, group.customer, group.model})
		}
	}
	return machines
}

// date spells a day, counted from the start of the quarter that the data covers.
func date(day int) string {
	return time.Date(2026, time.January, 1+day, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
}

func masterData(machines []machine) []byte {
	csv := []byte("machine_id,customer,site_country,model,installed_on\n")
	for _, m := range machines {
		csv = fmt.Appendf(csv, "%s,%s,%s,%s,%s\n", m.id(), m.customer, m.country, m.model, date(-30-m.serial*37%2500))
	}
	return csv
}
