package session

import (
	"bufio"
	"errors"
	"os"
	"time"
)

// watchDelay spares quick statements the cost of being watched.
const watchDelay = 250 * time.Millisecond

// watchForDeparture calls gone if the client leaves. A statement that has no row
// to send yet would otherwise run on for nobody. Nothing may read from the
// connection until stop returns.
func (s *Session) watchForDeparture(gone func()) (stop func()) {
	input, done := s.reader.Buffer.(*bufio.Reader), make(chan struct{})
	_ = s.conn.SetReadDeadline(time.Time{})
	timer := time.AfterFunc(watchDelay, func() {
		defer close(done)
		var err error
		for err == nil { // past the messages that wait their turn
			_, err = input.Peek(input.Buffered() + 1)
		}
		if !errors.Is(err, os.ErrDeadlineExceeded) && !errors.Is(err, bufio.ErrBufferFull) {
			gone()
		}
	})
	return func() {
		if !timer.Stop() {
			_ = s.conn.SetReadDeadline(time.Now())
			<-done
		}
	}
}
