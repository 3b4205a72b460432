package proxy

import (
	"errors"
	"net"
	"time"
)

// listener adds what psql-wire lacks: deadlines, and going on after an error.
type listener struct {
	net.Listener
	server *Server
}

func (l *listener) Accept() (net.Conn, error) {
	for {
		accepted, err := l.Listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return nil, err
		}
		if err != nil { // out of file descriptors, most likely
			l.server.options.Logger.Error("cannot accept a connection", "error", err)
			time.Sleep(100 * time.Millisecond)
			continue
		}
		return newConn(accepted, l.server), nil
	}
}
