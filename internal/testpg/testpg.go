// Package testpg runs a real PostgreSQL for tests to compare answers with.
package testpg

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// Program gives the path of a program such as psql. Without it the test is
// skipped, or fails when CI=true, so that CI cannot pass by skipping.
func Program(tb testing.TB, name string) string {
	tb.Helper()
	// Debian keeps the server's programs off PATH. Version 15 is the one that douane follows.
	for _, version := range []string{"15", "*"} {
		if found, _ := filepath.Glob(filepath.Join("/usr/lib/postgresql", version, "bin", name)); len(found) > 0 {
			return found[len(found)-1]
		}
	}
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("CI") == "true" {
		tb.Fatalf("CI needs %s: %v", name, err)
	}
	if err != nil {
		tb.Skipf("%s is not installed", name)
	}
	return path
}

// Start runs an empty server until the test ends, with the C locale, UTF-8 and
// UTC. It gives a superuser's connection string, for pgx or libpq.
func Start(tb testing.TB) string {
	tb.Helper()
	initdb, postgres := Program(tb, "initdb"), Program(tb, "postgres")
	// The path from tb.TempDir can be too long for a socket, and is closed to other users.
	dir, err := os.MkdirTemp("", "testpg")
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = os.RemoveAll(dir) })
	owner, err := handOver(dir)
	if err != nil {
		tb.Fatal(err)
	}
	command := func(program string, args ...string) *exec.Cmd {
		cmd := exec.Command(program, append(args, "-D", filepath.Join(dir, "data"))...)
		cmd.Dir, cmd.Env = dir, []string{"LC_ALL=C", "TZ=UTC", "PATH=" + os.Getenv("PATH")}
		cmd.SysProcAttr = &syscall.SysProcAttr{Credential: owner}
		return cmd
	}

	setup := command(initdb, "--locale=C", "--encoding=UTF8", "--username=postgres", "--auth=trust", "--no-sync")
	if output, err := setup.CombinedOutput(); err != nil {
		tb.Fatalf("initdb: %v\n%s", err, output)
	}
	// Only a socket in the private folder: trust is safe there, and no port can clash.
	server := command(postgres, "-k", dir, "-p", "5432", "-c", "listen_addresses=",
		"-c", "fsync=off", "-c", "timezone=UTC", "-c", "log_min_messages=fatal")
	connection := fmt.Sprintf("host='%s' port=5432 user=postgres dbname=postgres sslmode=disable", dir)
	serve(tb, server, connection)
	return connection
}

// handOver gives dir to the user that the server will run as, since it refuses
// to run as root. The result is nil for the present user.
func handOver(dir string) (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return nil, err
	}
	uid, uidErr := strconv.Atoi(nobody.Uid)
	gid, gidErr := strconv.Atoi(nobody.Gid)
	if err := errors.Join(uidErr, gidErr); err != nil {
		return nil, err
	}
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, os.Chown(dir, uid, gid)
}

// serve returns once the server takes connections.
func serve(tb testing.TB, server *exec.Cmd, connection string) {
	tb.Helper()
	var log bytes.Buffer
	server.Stdout, server.Stderr = &log, &log
	if err := server.Start(); err != nil {
		tb.Fatal(err)
	}
	stopped := make(chan struct{})
	go func() {
		_ = server.Wait()
		close(stopped)
	}()
	tb.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGQUIT) // immediate shutdown: the data is not wanted
		<-stopped
	})

	ctx, cancel := context.WithTimeout(tb.Context(), 2*time.Minute)
	defer cancel()
	for {
		conn, err := pgconn.Connect(ctx, connection)
		if err == nil {
			_ = conn.Close(ctx)
			return
		}
		select {
		case <-stopped:
			tb.Fatalf("postgres stopped while starting:\n%s", &log)
		case <-ctx.Done():
			tb.Fatalf("postgres takes no connections: %v", err)
		case <-time.After(20 * time.Millisecond):
		}
	}
}
