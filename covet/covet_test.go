package covet_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/coframe/coframe/covet"
)

// testdata is a module that uses the real library, from this checkout. Each of its packages has the mistakes
// of one check, marked "want", and then code that only looks like them. A .golden file is its source with the fixes.

func command(dir, name string, args ...string) (output string, err error) {
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func mustRun(t *testing.T, dir, name string, args ...string) string {
	t.Helper()
	out, err := command(dir, name, args...)
	require.NoError(t, err, out)
	return out
}

func TestEachCheckAndItsFixes(t *testing.T) {
	mustRun(t, "testdata", "go", "build", "./...") // analysistest downloads nothing
	analysistest.RunWithSuggestedFixes(t, analysistest.TestData(), covet.Analyzer, "./...")
}

func TestTheCommand(t *testing.T) {
	program := filepath.Join(t.TempDir(), "covet.exe")
	mustRun(t, ".", "go", "build", "-o", program, "./cmd/covet")

	for name, way := range map[string][]string{"alone": {program}, "through go vet": {"go", "vet", "-vettool=" + program}} {
		t.Run("fails only on a mistake "+name, func(t *testing.T) {
			out, err := command("testdata", way[0], append(way[1:], "./durations")...)
			assert.Error(t, err)
			assert.Regexp(t, `durations.go:\d+:\d+: 2 as a duration is 2ns`, out)
			assert.Empty(t, mustRun(t, "testdata", way[0], append(way[1:], "./lookalike/...")...))
		})
	}

	t.Run("leaves code that compiles after -fix", func(t *testing.T) {
		dir := t.TempDir()
		library, err := filepath.Abs("..")
		require.NoError(t, err)
		require.NoError(t, os.CopyFS(dir, os.DirFS("testdata")))
		mustRun(t, dir, "go", "mod", "edit", "-replace", "github.com/coframe/coframe="+library)
		mustRun(t, dir, program, "-fix", "./...")
		fixed, err := os.ReadFile(filepath.Join(dir, "dropped", "dropped.go"))
		require.NoError(t, err)
		assert.Contains(t, string(fixed), "await(d.opened.UntilFired())")
		mustRun(t, dir, "go", "build", "./...")
	})
}
