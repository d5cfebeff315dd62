package modeltest_test

import (
	"flag"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "3000", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil { // the command line is parsed later, and wins
			panic(err)
		}
	}
	goleak.VerifyTestMain(m)
}

func TestSchedulerMatchesModel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawProgram(t)
		require.Equal(t, strings.Join(runModel(p), "\n"), strings.Join(runLibrary(p), "\n"), "%+v", p)
	})
}

func TestSameThreadChangesNoLog(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawProgram(t)
		require.Equal(t, runLibrary(p), runLibrary(p, co.SameThread()), "%+v", p)
	})
}

func TestEveryLevelThatBeginsIsCleanedUpOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		p := drawProgram(t)
		open := map[string]bool{}
		// Limits this low are reached all the time, and the model does not cover them.
		for _, line := range runLibrary(p, co.MaxDepth(rapid.IntRange(1, 12).Draw(t, "depth")),
			co.MaxSteps(rapid.IntRange(1, 30).Draw(t, "steps"))) {
			line, _, _ = strings.Cut(line, ":")
			switch what, level, _ := strings.Cut(line, " "); what {
			case "begin":
				require.NotContains(t, open, level)
				open[level] = true
			case "resume":
				require.Contains(t, open, level)
			case "cleanup":
				require.Contains(t, open, level)
				delete(open, level)
			}
		}
		require.Empty(t, open, "%+v", p)
	})
}
