// Package child runs programs for tests, and reads what they print.
package child

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Build compiles the program in a folder, which may be another module's, and returns its path.
func Build(t testing.TB, dir string, flags ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "program")
	out, err := exec.Command("go", append([]string{"build", "-C", dir, "-o", path}, flags...)...).CombinedOutput()
	require.NoError(t, err, "%s", out)
	return path
}

// A Process is a running program. It is ended when the test ends.
type Process struct {
	*exec.Cmd
	t      testing.TB
	output *os.File
	lines  *bufio.Scanner
}

// Start runs a program.
func Start(t testing.TB, name string, args ...string) *Process {
	t.Helper()
	r, w, err := os.Pipe()
	require.NoError(t, err)
	p := &Process{exec.Command(name, args...), t, r, bufio.NewScanner(r)}
	p.Stdout, p.Stderr = w, os.Stderr
	require.NoError(t, p.Start())
	require.NoError(t, w.Close())
	t.Cleanup(func() {
		_, _, _ = p.Process.Signal(syscall.SIGTERM), p.Wait(), r.Close() // it may have ended already
	})
	return p
}

// Await returns the next line that holds text.
func (p *Process) Await(text string) string {
	p.t.Helper()
	require.NoError(p.t, p.output.SetReadDeadline(time.Now().Add(time.Minute)))
	for p.lines.Scan() {
		if strings.Contains(p.lines.Text(), text) {
			return p.lines.Text()
		}
	}
	p.t.Fatalf("%s never printed %q: %v", p.Path, text, p.lines.Err())
	return ""
}
