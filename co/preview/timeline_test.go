package preview_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// bars returns a line for each, with the names of those above it.
func (tl timeline) bars() (lines []string) {
	for _, b := range tl.Activity.Bars {
		line := b.Name + ":"
		for parent := b.Parent; parent >= 0; parent = tl.Activity.Bars[parent].Parent {
			line = tl.Activity.Bars[parent].Name + "/" + line
		}
		for _, span := range b.Spans {
			line += fmt.Sprintf(" %d-%d %s,", span[0], span[1], tl.Activity.Waits[span[2]])
		}
		lines = append(lines, line+" "+b.End)
	}
	return lines
}

func TestTheTimelineShowsBranchesAndNamedSteps(t *testing.T) {
	tl := timelineOf(t, sceneOf(func(st *preview.Stage) {
		x := 0
		slide := tween.To(&x, 9, time.Second, nil)
		st.Play(wait.Sequence(
			wait.Named("deal", wait.Race(wait.Named("card", slide), wait.Loop(wait.Frame()))),
			slide, slide,
		)).Named("table")
	}), "")
	assert.Equal(t, []string{
		"table: 0-60 deal, 60-120 tween.To(9, 1s), 120-180 tween.To(9, 1s), done",
		"table/deal: 0-60 Race(2 branches), done",
		"table/deal/card: 0-60 tween.To(9, 1s), done",
		"table/deal/branch 1: 0-60 Frame(), stopped",
	}, tl.bars())
}

func TestOnlyATaskThatFinishedReadsDone(t *testing.T) {
	s := sceneOf(func(st *preview.Stage) {
		victim := st.Play(wait.Forever()).Named("stopped")
		st.Play(wait.Forever()).Named("running")
		st.Play(wait.Sequence(wait.Seconds(1), wait.Do(victim.Stop), wait.Named("step", wait.Sequence(wait.Seconds(1), wait.Fail(errors.New("lost"))))))
	})
	s.Length = 3 * time.Second
	tl := timelineOf(t, s, "")
	assert.Equal(t, []string{
		"stopped: 0-60 Forever(), stopped",
		"running: 0-121 Forever(), not recorded",
		"task 3: 0-60 Duration(1s), 60-120 step, failed",
		"task 3/step: 60-120 Duration(1s), failed",
	}, tl.bars())
	assert.Equal(t, []int{120, 180}, []int{tl.FailedAt, tl.Last})
}

func TestTheTimelineRecordsAWindowAroundThePlayhead(t *testing.T) {
	busy := sceneOf(func(st *preview.Stage) {
		st.NewGroup().Named("camp").NewGroup().Named("guard").Play(wait.Seconds(19)).Named("sleep")
		st.Play(wait.Sequence(wait.Seconds(10), wait.Do(func() {
			for range 1000 {
				st.Play(wait.Repeat(300, wait.Frames(2)))
			}
		})))
	})
	for _, playhead := range []int{0, 1100} {
		tl := timelineOf(t, busy, fmt.Sprint("t=", float64(playhead)/60))
		window := tl.Activity
		assert.NotRegexp(t, "left out", tl.Notices)
		assert.Equal(t, 1200, tl.Last)
		assert.True(t, window.From <= playhead && (window.To > playhead || window.To < 0), "%d is outside %d to %d", playhead, window.From, window.To)
		assert.Regexp(t, `^sleep: 0-\d+ Duration\(19s\)`, tl.bars()[0], "a wait that began before the window")
		assert.Equal(t, []string{"camp", "guard"}, window.Bars[0].Groups)
		if playhead > 0 {
			last := window.Bars[len(window.Bars)-1]
			assert.Contains(t, last.Spans, [3]int{playhead, playhead + 2, slices.Index(window.Waits, "Frames(2)")})
		}
	}
}

func TestTasksAreFollowedAgainAfterACrowd(t *testing.T) {
	tl := timelineOf(t, sceneOf(func(st *preview.Stage) {
		st.Play(wait.Sequence(wait.Seconds(2), wait.Do(func() { st.Play(wait.Seconds(1)).Named("late") })))
		for range 2500 {
			st.Play(wait.All(wait.Seconds(1), wait.Seconds(1.5)))
		}
	}), "")
	assert.Regexp(t, "left out", tl.Notices)
	assert.Contains(t, tl.bars(), "late: 120-180 Duration(1s), done")
}

func TestTasksThatAreLeftOutCostTheTimelineNothing(t *testing.T) {
	allocations := func(what string, tasks int) float64 {
		s := sceneOf(func(st *preview.Stage) {
			for range tasks {
				st.Play(wait.Repeat(10, wait.Seconds(0.1)))
			}
		})
		s.Length = time.Second
		return testing.AllocsPerRun(1, func() { get(preview.Handler(s), "/?scene=s&t=1&get="+what) })
	}
	recording := func(tasks int) float64 { return allocations("timeline", tasks) - allocations("frame", tasks) }
	assert.InEpsilon(t, recording(3000), recording(12000), 0.05)
}

func TestABadValueCostsOnlyItself(t *testing.T) {
	tl := timelineOf(t, gauge, "number.top=40&color.ink=22cc88&duration.rise=soon&t=x")
	assert.Empty(t, tl.Error)
	assert.Regexp(t, `number.top 120 40 .*duration.rise 1000 1000 .*color.ink 000009ff 22cc88ff`, fmt.Sprint(tl.Knobs))
	assert.Regexp(t, `duration.rise="soon".*ignored.*t="x"`, tl.Notices)
}

func TestManyUnknownKnobsGiveFewNotices(t *testing.T) {
	var link strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&link, "number.n%d=1&", i)
	}
	assert.Len(t, timelineOf(t, gauge, link.String()).Notices, 21)
}

func TestAKnobWithTwoDefaultsGetsANotice(t *testing.T) {
	x := 0.0
	for want, read := range map[string]func(st *preview.Stage, i int){
		`number "a".* 0 \(from.* 1 \(from`: func(st *preview.Stage, i int) { st.Number("a", float64(i), 0, 9) },
		`number "a".*to 5\).*to 6\)`:       func(st *preview.Stage, i int) { st.Number("a", 1, 0, float64(5+i)) },
		`duration "a".* 0s.* 1s`:           func(st *preview.Stage, i int) { st.Duration("a", time.Duration(i)*time.Second) },
		`ease "a".*Linear.*InQuad`:         func(st *preview.Stage, i int) { st.Ease("a", []tween.Ease{nil, tween.InQuad}[i]) },
		`track "x" of "a"`:                 func(st *preview.Stage, i int) { st.Sheet().Clip("a", tween.Keys("x", &x).At(0, float64(i), nil)) },
	} {
		assert.Regexp(t, want, timelineOf(t, sceneOf(func(st *preview.Stage) { read(st, 0); read(st, 1) }), "").Notices)
		assert.NotRegexp(t, "twice", timelineOf(t, sceneOf(func(st *preview.Stage) { read(st, 1); read(st, 1) }), "").Notices)
	}
}

func TestATuningThatOutlastsTheSceneGetsANotice(t *testing.T) {
	for name, after := range map[string]wait.Instruction{"ends": wait.Frames(0), "rests": wait.Forever()} {
		for _, looping := range []bool{false, true} {
			s := sceneOf(func(st *preview.Stage) {
				st.Play(wait.Sequence(wait.Seconds(1), wait.Duration(st.Duration("d", 0)), after))
				if looping {
					st.Play(wait.Loop(wait.Frame()))
				}
			})
			s.Length = 2 * time.Second
			cutOff := func(ms string) bool {
				return strings.Contains(fmt.Sprint(timelineOf(t, s, "duration.d="+ms).Notices), "cut off")
			}
			assert.False(t, cutOff("900"), name)
			assert.True(t, cutOff("2500"), name)
			if name == "ends" || !looping {
				assert.True(t, cutOff("1500"), name)
			}
		}
	}
}

func TestAClipThatLoopsOrIsNotPlayedIsNotCutOff(t *testing.T) {
	s := sceneOf(func(st *preview.Stage) {
		st.Sheet().Clip("unplayed", tween.Lasts(time.Second))
		st.Play(wait.Loop(st.Sheet().Clip("idle", tween.Lasts(time.Second)).FromStart()))
		st.Play(st.Sheet().Clip("once", tween.Lasts(time.Second)).FromStart())
	})
	s.Length = 2 * time.Second
	for clip, want := range map[string]bool{"unplayed": false, "idle": false, "once": true} {
		assert.Equal(t, want, strings.Contains(fmt.Sprint(timelineOf(t, s, "track."+clip+":(lasts)=3000").Notices), "cut off"), clip)
	}
}

func TestTheNoticeNamesWhatIsCutOff(t *testing.T) {
	s := sceneOf(func(st *preview.Stage) {
		st.Play(wait.Loop(wait.Frame())).Named("idle")
		st.Play(wait.Sequence(wait.Seconds(1), wait.Duration(st.Duration("fade", 0)))).Named("door")
	})
	s.Length = 2 * time.Second
	assert.Regexp(t, `the row "door" is still playing`, timelineOf(t, s, "duration.fade=1500").Notices)
	assert.Regexp(t, `"fade" is still playing`, timelineOf(t, s, "duration.fade=2500").Notices)
}

func TestAFailureInDrawIsReportedWhereItBegins(t *testing.T) {
	for _, frame := range []int{0, 1, 2700, 2701, 3599, 3600} {
		s := sceneOf(func(st *preview.Stage) {
			st.Draw(func(*image.RGBA) error {
				if now := int(math.Round(st.Now().Seconds() * 60)); now >= frame {
					return fmt.Errorf("no sprite %d", now)
				}
				return nil
			})
		})
		s.Length = time.Minute
		tl := timelineOf(t, s, "")
		assert.Equal(t, frame, tl.FailedAt)
		assert.Regexp(t, fmt.Sprintf("in Draw: no sprite %d$", frame), tl.Error)
	}
}

func TestASceneThatDiffersBetweenReplaysIsUnsteady(t *testing.T) {
	replays := uint8(0)
	drifting := sceneOf(func(st *preview.Stage) {
		replays++
		var level uint8
		st.Play(wait.Sequence(wait.Seconds(1), tween.Yoyo(&level, 50*replays, time.Second, nil)))
		st.Draw(func(dst *image.RGBA) error { dst.Pix[3] = level; return nil })
	})
	assert.Equal(t, "false\n", get(preview.Handler(drifting), "/?get=steady&scene=s").Body.String())
	assert.Equal(t, "true\n", get(preview.Handler(gauge), "/?get=steady&scene=s").Body.String())
}

func TestEachCallOfASoundIsOnTheTimeline(t *testing.T) {
	h := preview.Handler(sceneOf(func(st *preview.Stage) {
		slash, atTheEnd := st.Sound("slash", []byte("first")), st.Sound("clean-up", nil)
		st.Sound("slash", []byte("second"))()
		st.Cleanup(atTheEnd)
		st.Action("again", slash)
		st.Play(st.Sheet().Clip("c", tween.Cue("sound", slash, 250*time.Millisecond)).FromStart())
	}))
	assert.Equal(t, "[{slash [0 15]} {clean-up []}]", fmt.Sprint(timelineFrom(t, h, "").Sounds))
	assert.Equal(t, "[{slash [0 30 60]} {clean-up []}]", fmt.Sprint(timelineFrom(t, h, "track.c:sound=490|495&at=1:again").Sounds))
	assert.Equal(t, "second", get(h, "/?get=sound&scene=s&name=slash").Body.String())
	assert.Contains(t, get(h, "/?get=sound&scene=s&name=other").Body.String(), `no sound "other"`)
}

func TestAChoiceIsNoKnobAndIsNeverSaved(t *testing.T) {
	path := sheetWith(t, "{}")
	h := preview.Editor(path, keyed)
	tl := timelineFrom(t, h, "choice.sky=noon")
	assert.Equal(t, "[{sky [night day & dusk]}]", fmt.Sprint(tl.Choices))
	assert.NotContains(t, fmt.Sprint(tl.Knobs), "sky")
	assert.Regexp(t, `"sky" has no option "noon"`, tl.Notices)
	saveFromPage(h, `{"choice.sky": {"value": "day & dusk"}}`)
	assert.NotContains(t, textAt(t, path), "sky")
}

func TestCopyAsGoKnowsEveryKindOfTrack(t *testing.T) {
	tl := timelineOf(t, sceneOf(func(st *preview.Stage) { st.Sheet().Clip("c", tween.AngleKeys("turn", new(float64), 360)) }),
		"track.c:turn=0:90:steps(2)&track.c:(lasts)=250")
	assert.Equal(t, `tween.AngleKeys("turn", p, 360).At(0*time.Millisecond, 90, must(tween.ParseEase("steps(2)")))`, tl.Knobs[0].Go)
	assert.Equal(t, "tween.Lasts(250*time.Millisecond)", tl.Knobs[1].Go)
}
