package proxy_test

import (
	"encoding/binary"
	"encoding/json"
	"net"
	"strconv"
	"strings"
	"testing"

	"github.com/cockroachdb/datadriven"
	"github.com/jackc/pgx/v5/pgproto3"

	"github.com/douane-gateway/douane/internal/testpg"
)

// A transcript sends a message a line, and shows the replies:
//
//	Query SQL              Parse {JSON}, and so on for the other types
//	Run SQL                Parse, Bind and Execute, all unnamed
//	Message T "body"       any body, as a Go string, under a true length
//	Padded T N             a body of N spaces and a NUL
//	Bytes "bytes"          anything at all
//	HangUp                 closes the sending side
//
// `send` has signed in, and `connect` has not. They read one ReadyForQuery for
// each Query and Sync; ready=N and until=TYPE change that. A closed connection is
// opened again.
func runTranscripts(t *testing.T, dir, url, address string, terse bool) {
	datadriven.Walk(t, dir, func(t *testing.T, path string) {
		var w *wire
		datadriven.RunTest(t, path, func(t *testing.T, d *datadriven.TestData) string {
			if d.Cmd == "connect" {
				w = dialWire(t, address)
			} else if w == nil || w.closed {
				w = signInWire(t, url)
			}
			w.terse = terse
			var sent []byte
			ready, until := 0, ""
			for line := range strings.Lines(d.Input) {
				kind, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
				if kind == "Query" || kind == "Sync" {
					ready++
				}
				sent = append(sent, encodeLine(t, kind, rest)...)
			}
			_, err := w.Write(sent)
			if must(t, err); strings.HasSuffix(d.Input, "HangUp") {
				must(t, w.Conn.(*net.TCPConn).CloseWrite())
			}
			if d.MaybeScanArgs(t, "until", &until) {
				return w.until(until, 1)
			}
			d.MaybeScanArgs(t, "ready", &ready)
			return w.until("ReadyForQuery", max(ready, 1))
		})
	})
}

func encodeLine(t *testing.T, kind, rest string) []byte {
	unquote := func(text string) []byte {
		plain, err := strconv.Unquote(text)
		must(t, err)
		return []byte(plain)
	}
	frame := func(body []byte) []byte {
		return append(binary.BigEndian.AppendUint32([]byte{rest[0]}, uint32(len(body)+4)), body...)
	}
	var messages []pgproto3.FrontendMessage
	switch kind {
	case "HangUp":
	case "Bytes":
		return unquote(rest)
	case "Message":
		return frame(unquote(rest[2:]))
	case "Padded":
		size, err := strconv.Atoi(rest[2:])
		must(t, err)
		return frame([]byte(strings.Repeat(" ", size) + "\x00"))
	case "Query":
		messages = append(messages, &pgproto3.Query{String: rest})
	case "Run":
		messages = append(messages, &pgproto3.Parse{Query: rest}, &pgproto3.Bind{}, &pgproto3.Execute{})
	default:
		messages = append(messages, map[string]pgproto3.FrontendMessage{
			"Parse": &pgproto3.Parse{}, "Bind": &pgproto3.Bind{}, "Describe": &pgproto3.Describe{}, "Execute": &pgproto3.Execute{},
			"Close": &pgproto3.Close{}, "Flush": &pgproto3.Flush{}, "Sync": &pgproto3.Sync{}, "Startup": startup(),
		}[kind])
		if rest != "" {
			must(t, json.Unmarshal([]byte(rest), messages[0]))
		}
	}
	var encoded []byte
	for _, message := range messages {
		var err error
		encoded, err = message.Encode(encoded)
		must(t, err)
	}
	return encoded
}

func startup() *pgproto3.StartupMessage {
	return &pgproto3.StartupMessage{ProtocolVersion: pgproto3.ProtocolVersion30, Parameters: map[string]string{"user": "anyone"}}
}

// PostgreSQL comes last, so that -rewrite records its replies.
func TestRepliesArePostgreSQLs(t *testing.T) {
	t.Parallel()
	t.Run("douane", func(t *testing.T) {
		g := newGateway(t, "").Start()
		runTranscripts(t, "testdata/postgres", g.URL(g.Token(outsider)), "", true)
	})
	t.Run("postgres", func(t *testing.T) {
		runTranscripts(t, "testdata/postgres", testpg.Start(t), "", true)
	})
}

func TestOwnReplies(t *testing.T) {
	t.Parallel()
	g := newGateway(t, "").Start()
	bystander := g.Connect(outsider)
	runTranscripts(t, "testdata/douane", g.URL(g.Token(outsider)), g.Server.SQLAddress, false)
	if wantUsable(t, bystander); g.Log() != "" {
		t.Errorf("clients' mistakes reached the operator:\n%s", g.Log())
	}
}
