package proxy

import (
	"context"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"time"

	"github.com/jeroenrinzema/psql-wire/pkg/types"

	"github.com/douane-gateway/douane/internal/pg"
	"github.com/douane-gateway/douane/proxy/internal/session"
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
		_ = accepted.SetDeadline(time.Now().Add(l.server.options.SignInTime))
		c := &conn{Conn: accepted, server: l.server}
		// A moment later, so that a session can say why it ends.
		c.unwatch = context.AfterFunc(l.server.life, func() {
			time.AfterFunc(time.Second, func() { accepted.Close() })
		})
		return c, nil
	}
}

// conn watches a connection's first messages, so that a client whose start-up
// fails is told why.
type conn struct {
	net.Conn
	server   *Server
	unwatch  func() bool
	begun    bool
	unread   []byte
	timedOut bool
	answered bool // or it expects no answer, or none in the clear
}

func (c *conn) Read(p []byte) (n int, err error) {
	if !c.begun {
		c.begun = true
		err = c.begin()
	}
	if err == nil && len(c.unread) > 0 {
		n = copy(p, c.unread)
		c.unread = c.unread[n:]
	} else if err == nil {
		n, err = c.Conn.Read(p)
	}
	c.timedOut = errors.Is(err, os.ErrDeadlineExceeded)
	return n, err
}

// begin declines the encryption that is not on offer. psql-wire would decline
// GSSAPI without end, and drop a cancel request that follows declined TLS.
func (c *conn) begin() error {
	const mostRequests = 2
	for range mostRequests + 1 {
		header := make([]byte, 8)
		if _, err := io.ReadFull(c.Conn, header); err != nil {
			return err
		}
		code := types.Version(binary.BigEndian.Uint32(header[4:]))
		if code != types.VersionGSSENC && (code != types.VersionSSLRequest || c.server.options.TLS != nil) {
			c.unread, c.answered = header, code == types.VersionCancel || code == types.VersionSSLRequest
			return nil
		}
		if _, err := c.Conn.Write([]byte{'N'}); err != nil {
			return err
		}
	}
	return errors.New("too many requests for encryption")
}

// Close is deferred by psql-wire's goroutine for the connection, which makes it
// the one place where a panic in there can be stopped.
func (c *conn) Close() error {
	if recovered := recover(); recovered != nil {
		c.server.options.Logger.Error("a connection failed", "panic", recovered)
	}
	if !c.answered {
		c.answered = true
		reason := pg.Errorf(pg.ProtocolViolation, "invalid startup packet").WithHint("This port speaks the PostgreSQL protocol, version 3.")
		if c.timedOut {
			reason = session.ErrSignInTime
		}
		_ = c.SetWriteDeadline(time.Now().Add(time.Second))
		_, _ = c.Write(session.Fatal(reason)) // it may have gone
	}
	c.unwatch()
	return c.Conn.Close()
}
