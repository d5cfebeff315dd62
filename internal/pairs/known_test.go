package pairs_test

import (
	"flag"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

// knownFailures match the cases whose faults are being mended. One that passes must leave the list.
var knownFailures = []*known{
	{cases: "TestARandomProgramOfTimers"},
	{cases: "TestARandomScriptLoadsAsItPlays$"},
	{cases: "WhenSavedInsideATick"},
	{cases: "TestSkippablesChangeNothing"},
	{cases: "/TakenOverAgainAndAgain"},
	{cases: "Spring.Follow/LosingARaceToATimer"},
	{cases: "Backward_of_no_length_in_a_loop"},
}

type known struct {
	cases       string
	run, failed bool
}

type expectingFailure struct {
	*testing.T
	*known
}

func (e expectingFailure) Errorf(string, ...any) { e.failed = true }
func (e expectingFailure) Failed() bool          { return e.failed }
func (e expectingFailure) FailNow()              { e.SkipNow() }

func allowingKnown(t *testing.T, check func(tester)) {
	for _, k := range knownFailures {
		if *without == "" && regexp.MustCompile(k.cases).MatchString(t.Name()) {
			k.run = true
			check(expectingFailure{t, k})
			return
		}
	}
	check(t)
}

func requireKnownFailures(t *testing.T) {
	for _, k := range knownFailures {
		if k.run && !k.failed {
			k.run = false
			t.Errorf("%q passes now: take it out of knownFailures", k.cases)
		}
	}
}

func allowingKnownProperty(t *testing.T, property func(*rapid.T)) {
	t.Cleanup(func() { requireKnownFailures(t) })
	allowingKnown(t, func(t tester) {
		if _, known := t.(expectingFailure); known {
			was := flag.Lookup("rapid.shrinktime").Value.String()
			require.NoError(t, flag.Set("rapid.shrinktime", "0"))
			defer func() { require.NoError(t, flag.Set("rapid.shrinktime", was)) }()
		}
		rapid.Check(t.(rapid.TB), property)
	})
}
