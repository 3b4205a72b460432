package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/douane-gateway/douane/internal/testgate"
	"github.com/douane-gateway/douane/internal/testpg"
)

const (
	streamedRows   = 10_000_000
	mostAddedBytes = 300_000_000
	everyReading   = "SELECT * FROM readings"
)

// psql holds the whole result, so this needs about 3 GB for the client.
func TestStreamingAddsLittleMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("streams ten million rows, twice")
	}
	psql := testpg.Program(t, "psql")
	g := testgate.New(t, testgate.Archive(t, "testdata/readings.txtar"))
	g.DuckDB(fmt.Sprintf(`COPY (
		SELECT i AS id, 'M-' || i %% 5000 AS machine, ['NL', 'US', 'JP', 'KR', 'TW', 'CN'][i %% 6 + 1] AS site,
			timestamp '2026-01-01' + to_seconds(i) AS taken, (hash(i) %% 1440)::int AS minutes, hash(i) %% 100000 / 7 AS overlay,
			(hash(i) %% 100000 / 100)::decimal(10, 2) AS cost, i %% 7 = 0 AS alarm
		FROM range(%d) t(i)) TO '$DIR/readings.parquet'`, streamedRows)).Close()
	// The split is left to a process of its own, whose freed memory would hide what streaming adds.
	serve(t, g.Dir).stop()

	measure := func(name string, read func(*testing.T, *process) (rows int)) {
		t.Run(name, func(t *testing.T) {
			p := serve(t, g.Dir)
			before := p.memory("VmRSS")
			rows := read(t, p)
			peak := p.memory("VmHWM")
			t.Logf("%d rows added %d MB: %d MB before, %d MB at the peak", rows, (peak-before)/1e6, before/1e6, peak/1e6)
			if p.stop(); rows != streamedRows || peak-before >= mostAddedBytes {
				t.Errorf("want %d rows in under %d MB", streamedRows, mostAddedBytes/1_000_000)
			}
		})
	}
	measure("psql", func(t *testing.T, p *process) (rows int) {
		cmd := exec.CommandContext(t.Context(), psql, "-XAt", "-d", p.url(g, "insiders"), "-c", everyReading)
		cmd.Stderr = t.Output()
		output, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		for lines := bufio.NewScanner(output); lines.Scan(); {
			rows++
		}
		must(t, cmd.Wait())
		return rows
	})
	measure("a client that stalls", func(t *testing.T, p *process) (rows int) {
		result := p.connect(g, "insiders").ExecParams(t.Context(), everyReading, nil, nil, nil, nil)
		for ; result.NextRow(); rows++ {
			if rows%1_000_000 == 0 {
				p.awaitRest()
			}
		}
		_, err := result.Close()
		must(t, err)
		return rows
	})
}

func (p *process) proc(name string) string {
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.cmd.Process.Pid, name))
	must(p.t, err)
	return string(text)
}

func (p *process) memory(field string) (bytes int) {
	match := regexp.MustCompile(field + `:\s*(\d+) kB`).FindStringSubmatch(p.proc("status"))
	if match == nil {
		p.t.Skipf("this kernel does not report %s", field)
	}
	kibibytes, err := strconv.Atoi(match[1])
	must(p.t, err)
	return kibibytes << 10
}

// awaitRest returns when the process uses no more CPU, and so has read ahead all that it will.
func (p *process) awaitRest() {
	const userTime, systemTime = 13, 14
	for last := ""; ; time.Sleep(100 * time.Millisecond) {
		fields := strings.Fields(p.proc("stat"))
		used := fields[userTime] + " " + fields[systemTime]
		if used == last {
			return
		}
		last = used
	}
}
