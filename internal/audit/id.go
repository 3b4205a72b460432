package audit

import (
	"crypto/rand"
	"encoding/binary"
	"time"

	"github.com/google/uuid"
)

// idClock makes version 7 UUIDs that only ever increase. The uuid package's own
// generator cannot be told where an earlier process stopped.
type idClock struct {
	tick uint64 // 48 bits of milliseconds, then a 12-bit counter
}

func idClockAfter(last string) (idClock, error) {
	if last == "" {
		return idClock{}, nil
	}
	id, err := uuid.Parse(last)
	high := binary.BigEndian.Uint64(id[:8])
	return idClock{tick: high>>16<<12 | high&0xfff}, err
}

func (c *idClock) next(now time.Time) string {
	c.tick = max(c.tick+1, uint64(max(now.UnixMilli(), 0))<<12)
	var id uuid.UUID
	binary.BigEndian.PutUint64(id[:8], c.tick>>12<<16|0x7000|c.tick&0xfff)
	// 62 random bits keep gateways apart, and ids from being guessed.
	rand.Read(id[8:])
	id[8] = id[8]&0x3f | 0x80
	return id.String()
}
