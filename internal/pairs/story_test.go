package pairs_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// A story is what a user could see of one play.
type story struct {
	looks []look // as it began, and after each frame
	notes []note
	muted int // how many of those a game would not have sounded, since they came in a skip
}

type note struct {
	Text string
	At   time.Duration
}

// theEnd is noted as the row's task ends, however it does.
const theEnd = "the end"

func (s *story) frame() int { return len(s.looks) - 1 }

func (s *story) last() look { return s.looks[s.frame()] }

// endTime is for a story that has an end.
func (s *story) endTime() time.Duration {
	return s.notes[slices.IndexFunc(s.notes, func(n note) bool { return n.Text == theEnd })].At
}

// texts returns the notes without their times.
func (s *story) texts() (texts []string) {
	for _, n := range s.notes {
		texts = append(texts, n.Text)
	}
	return texts
}

// moments returns the frames at which to interrupt the story: the first two, one in the middle, and the last before its end.
func (s *story) moments() []int {
	last := min(s.frame()-1, 2*framesIn(length, plainRate))
	frames := slices.DeleteFunc([]int{0, 1, last / 2, last}, func(frame int) bool { return frame > last || last < 0 })
	slices.Sort(frames)
	return slices.Compact(frames)
}

// near allows for the nanosecond by which two clocks may round a frame apart.
func near(a, b float64) bool { return math.Abs(a-b) < 1e-3 }

func requireLook(t *testing.T, want, got look, context ...any) {
	if !slices.EqualFunc(want[:], got[:], near) {
		t.Helper()
		require.Equal(t, want, got, context...)
	}
}

func requireLooks(t *testing.T, want, got []look, context ...any) {
	t.Helper()
	for frame := range min(len(want), len(got)) {
		requireLook(t, want[frame], got[frame], "in frame %d %v", frame, context)
	}
	require.Equal(t, len(want), len(got), "frames %v", context)
}

// requireStory requires the same notes at the same times, and the same look after every frame.
func requireStory(t *testing.T, want, got *world, context ...any) {
	t.Helper()
	require.Equal(t, want.notes, got.notes, "%v", context)
	requireLooks(t, want.looks, got.looks, context...)
}
