//go:build !wasm

package co_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoThreadLockKillsTheProcess(t *testing.T) {
	child := filepath.Join(t.TempDir(), "threads.exe")
	out, err := exec.Command("go", "build", "-o", child, "./testdata/threads").CombinedOutput()
	require.NoError(t, err, "%s", out)
	cgo, err := exec.Command("go", "env", "CGO_ENABLED").Output()
	require.NoError(t, err)
	run := func(args ...string) string {
		out, _ := exec.Command(child, args...).CombinedOutput() // the output tells how it ended
		return string(out)
	}
	const well = "ran: true left: 0\n"

	for _, host := range []string{"init", "main", "cgo", "frame"} {
		t.Run(host, func(t *testing.T) {
			if host == "cgo" && strings.TrimSpace(string(cgo)) != "1" {
				t.Skip("needs a C compiler")
			}
			assert.Equal(t, well, run(host))
			assert.Contains(t, run(host, "same-thread"), "OS thread locking must match", "the host does break Go's rule")
		})
	}
	t.Run("SameThread under one steady lock", func(t *testing.T) { assert.Equal(t, well, run("steady", "same-thread")) })
}
