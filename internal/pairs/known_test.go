package pairs_test

import (
	"regexp"
	"testing"
)

// knownFailures match the cases whose faults are being mended. One that passes must leave the list.
var knownFailures = []*known{
	{cases: "KindNothing"},
	{cases: "wait.Unscaled_from_the_middle"},
	{cases: "/TakenOverAgainAndAgain"},
	{cases: "Spring.Follow/LosingARaceToATimer"},
	{cases: "Backward_of_no_length_in_a_loop"},
	{cases: "save.Timer_that_ties_with_another/SavedAndLoaded"},
	{cases: "wait.(Named|Unscaled)/AsAStepThatStopsItsTask"},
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
func (e expectingFailure) FailNow()              { e.SkipNow() }

func allowingKnown(t *testing.T, check func(tester)) {
	for _, k := range knownFailures {
		if regexp.MustCompile(k.cases).MatchString(t.Name()) {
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
			t.Errorf("%q passes now: take it out of knownFailures", k.cases)
		}
	}
}
