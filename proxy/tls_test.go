package proxy_test

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgproto3"

	"github.com/douane-gateway/douane/internal/audit"
	"github.com/douane-gateway/douane/internal/config"
	"github.com/douane-gateway/douane/internal/gate"
	"github.com/douane-gateway/douane/internal/testgate"
	"github.com/douane-gateway/douane/proxy"
)

const withTLS = "tls: {cert: cert.pem, key: key.pem}"

// putCertificate writes a new certificate, and gives the settings of a client that trusts it alone.
func putCertificate(t *testing.T, g *testgate.Gateway) *tls.Config {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	must(t, err)
	template := &x509.Certificate{
		NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	template.Subject.CommonName = "gateway"
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	must(t, err)
	private, err := x509.MarshalPKCS8PrivateKey(key)
	must(t, err)
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})
	g.Put(testgate.Files{"cert.pem": string(certificate), "key.pem": string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private}))})
	trust := &tls.Config{RootCAs: x509.NewCertPool(), ServerName: "127.0.0.1"}
	trust.RootCAs.AppendCertsFromPEM(certificate)
	return trust
}

func verifiedURL(g *testgate.Gateway) string {
	return strings.Replace(g.URL(g.Token(outsider)), "=disable", "=verify-full&sslrootcert="+filepath.Join(g.Dir, "cert.pem"), 1)
}

func dialTLS(t *testing.T, address string, trust *tls.Config) *wire {
	t.Helper()
	plain := dialWire(t, address)
	askForEncryption(t, plain, &pgproto3.SSLRequest{}, "S")
	secure := tls.Client(plain.Conn, trust)
	must(t, secure.Handshake())
	return newWire(t, secure)
}

func TestTLS(t *testing.T) {
	t.Parallel()
	g := newGateway(t, withTLS)
	trust := putCertificate(t, g)
	c, err := testgate.Dial(t, verifiedURL(g.Start()))
	must(t, err)
	wantUsable(t, g.Connect(outsider)) // loopback may go without

	result := startEndless(t, g, c)
	cancel(t, dialTLS(t, g.Server.SQLAddress, trust), c.PID(), c.SecretKey())
	wantError(t, (<-result).Err, "57014", "user request")
	// Long enough for the connection to be watched, which must leave TLS in working order.
	wantError(t, c.Run("SET statement_timeout = 500; "+endless).Err, "57014", "timeout")

	trust = putCertificate(t, g)
	must(t, g.Reload())
	g.Put(testgate.Files{"key.pem": "no key"})
	if err := g.Reload(); err == nil || !strings.Contains(err.Error(), "douane.yaml:2: tls:") {
		t.Errorf("a bad key gave %v", err)
	}
	wantUsable(t, c)
	client := &http.Client{Transport: &http.Transport{TLSClientConfig: trust}}
	wantText(t, get(t, client, "https://"+g.Server.HTTPAddress+"/healthz"), "200")
	wantText(t, psql(t, verifiedURL(g), "-c", `\conninfo`, "-c", "SELECT 'answered'"), "SSL", "answered\n")
}

// farListener is on loopback, and reports its clients as being elsewhere.
type farListener struct{ net.Listener }

type farConn struct{ net.Conn }

func (l farListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return farConn{conn}, err
}

func (farConn) RemoteAddr() net.Addr { return &net.TCPAddr{IP: net.IPv4(192, 0, 2, 7), Port: 1} }

func TestOffLoopbackNeedsTLS(t *testing.T) {
	t.Parallel()
	g, logger := newGateway(t, ""), slog.New(slog.DiscardHandler)
	trust := putCertificate(t, g)
	certificate, err := tls.LoadX509KeyPair(filepath.Join(g.Dir, "cert.pem"), filepath.Join(g.Dir, "key.pem"))
	must(t, err)
	folder, err := config.Load(g.Dir)
	must(t, err)
	opened, err := gate.Open(t.Context(), folder, gate.Options{Logger: logger})
	must(t, err)
	t.Cleanup(func() { opened.Close() })
	server, err := proxy.New(opened, proxy.Options{TLS: &tls.Config{Certificates: []tls.Certificate{certificate}}, SignInTime: patience, Logger: logger})
	must(t, err)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	go func() { _ = server.Serve(farListener{listener}) }()
	t.Cleanup(func() { server.Shutdown(context.Background()) })

	plain := dialWire(t, listener.Addr().String())
	plain.send(startup())
	if got := plain.untilReady(); got != "ErrorResponse FATAL 28000 TLS is required\nclosed" {
		t.Errorf("without TLS: %s", got)
	}
	awaitRecord(t, g, audit.SignInRefused, "192.0.2.7")

	secure := dialTLS(t, listener.Addr().String(), trust)
	secure.send(startup(), &pgproto3.PasswordMessage{Password: g.Token(outsider)})
	wantText(t, secure.untilReady(), "AuthenticationOk", "ReadyForQuery I")
}
