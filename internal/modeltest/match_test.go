package modeltest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m, 1000) }

func TestSchedulerMatchesModel(t *testing.T) {
	cutShort := 0
	rapid.Check(t, func(t *rapid.T) {
		p := drawProgram(t)
		want, got := runModel(p), runLibrary(p)
		if end := slices.Index(want, undetermined); end >= 0 {
			want, got = want[:end], got[:min(end, len(got))]
			cutShort++
		}
		require.Equal(t, strings.Join(want, "\n"), strings.Join(got, "\n"), "%+v", p)
	})
	t.Log(cutShort, "programs were compared only in part")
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
		for _, line := range runLibrary(p) {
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
