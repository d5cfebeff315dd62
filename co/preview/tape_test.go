package preview_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/wait"
)

// A mine is a game in which each dig finds gold, but a dig of depth 13 caves in.
type mine struct {
	state         struct{ Gold int }
	dig           func(depth int)
	begins, ticks int // over all its chapters and replays
	open          int // how many of those have not been cleaned up
}

func (m *mine) begin(c *session.Chapter) error {
	m.begins++
	m.state.Gold = 0
	if err := c.Keep(&m.state); err != nil {
		return err
	}
	var digs co.Queue[int]
	m.dig = tape.Input(c.Tape, "dig", digs.Push)
	c.Play(wait.Loop(wait.Sequence(wait.Frame(), wait.Do(func() {
		m.ticks++
		tape.Value(c.Tape, "lamp", func() bool { return m.ticks >= 60 })
	})))).Named("clock")
	c.NewGroup().Named("miners").Start(co.Script(func(await co.Await) {
		for depth := 0; ; {
			if await(digs.Pop(&depth)); depth == 13 {
				await(wait.Fail(errors.New("caved in")))
			}
			m.state.Gold += depth * int(c.Sheet.Number("ore", 1, 0, 9))
		}
	})).Named("digger")
	return nil
}

// record plays a run of ticks that are not a sixtieth of a second, with digs after some frames.
func (m *mine) record(frames int, digs map[int]int) []byte {
	s, err := session.Open(session.Options{Sheet: []byte(`{"numbers": {"ore": 2}}`)}, m.begin)
	if err != nil {
		panic(err)
	}
	for frame := range frames {
		if depth, ok := digs[frame]; ok {
			m.dig(depth)
		}
		if err := s.Tick(7 * time.Millisecond); err != nil && !strings.Contains(err.Error(), "caved in") {
			panic(err)
		}
	}
	m.begins, m.ticks = 0, 0
	saved := s.Save()
	if err := s.Close(); err != nil {
		panic(err)
	}
	return saved
}

func (m *mine) scene(saved []byte) preview.Scene {
	return preview.Scene{Name: "s", Size: image.Pt(2, 1), Setup: func(st *preview.Stage) error {
		m.open++
		st.Cleanup(func() { m.open-- })
		st.Draw(func(dst *image.RGBA) error { dst.Set(0, 0, color.RGBA{R: uint8(m.state.Gold), A: 255}); return nil })
		return st.Replay(saved, m.begin)
	}}
}

// handler has another scene too, which closes the replay that is kept.
func (m *mine) handler(t *testing.T, saved []byte) http.Handler {
	h := preview.Handler(m.scene(saved), preview.Scene{Name: "other", Size: image.Pt(1, 1), Setup: func(*preview.Stage) error {
		assert.Zero(t, m.open, "a replay is open during another's Setup")
		return nil
	}})
	t.Cleanup(func() { assert.Equal(t, http.StatusOK, get(h, "/?get=frame&scene=other").Code) })
	return h
}

func goldAt(t *testing.T, h http.Handler, frame int, link string) string {
	gold, _, _ := strings.Cut(pixels(t, h, fmt.Sprint(link, "&t=", float64(frame)/60))[1:], " ")
	return gold
}

func ExampleStage_Replay() {
	var game mine
	saved := game.record(120, map[int]int{30: 5}) // or the file that Session.Report has written

	scene := preview.Scene{Name: "A player's run", Size: image.Pt(64, 8), Setup: func(st *preview.Stage) error {
		st.Draw(func(dst *image.RGBA) error { dst.Set(game.state.Gold, 0, color.White); return nil })
		return st.Replay(saved, game.begin)
	}}
	fmt.Println(preview.WriteGIF(new(strings.Builder), scene), game.state.Gold)
	// Output: <nil> 10
}

func TestATapesTimelineHasTheGamesTasksInputsAndFailures(t *testing.T) {
	var m mine
	h := m.handler(t, m.record(200, map[int]int{30: 5, 90: 13}))
	tl := timelineFrom(t, h, "number.ore=9")
	assert.Equal(t, 200, tl.Last)
	assert.Equal(t, []event{{"lamp", "false", 1}, {"dig", "5", 31}, {"lamp", "true", 60}, {"dig", "13", 91}}, tl.Activity.Inputs)
	assert.Equal(t, "clock: 0-201 Frame(), not recorded", tl.bars()[0], "play goes on past the failure")
	assert.Regexp(t, `^digger: .*Pop.* failed$`, tl.bars()[1])
	assert.Equal(t, []string{"miners"}, tl.Activity.Bars[1].Groups)
	require.Len(t, tl.Failures, 1)
	assert.Equal(t, []int{91, 91}, []int{tl.Failures[0].Frame, tl.FailedAt})
	assert.Contains(t, tl.Error, "caved in")
	assert.Regexp(t, `^task "digger"`, tl.Failures[0].Text)
	assert.Empty(t, tl.Knobs)

	assert.Equal(t, "10", goldAt(t, h, 150, "number.ore=9"), "the sheet is the tape's")
	assert.Regexp(t, fmt.Sprintf(`"lines":\{"%d":"[^"]*begin[^"]*\(tape_test.go:\d+\)"`, tl.Activity.Bars[1].Task),
		notesOf(t, get(h, "/?get=frames&scene=s&frames=40").Body.Bytes()))
}

func TestAStepForwardInATapeCostsOneTick(t *testing.T) {
	var m mine
	h := m.handler(t, m.record(200, map[int]int{102: 5}))
	for frame := 100; frame <= 108; frame++ {
		assert.Equal(t, map[bool]string{false: "0", true: "10"}[frame > 102], goldAt(t, h, frame, ""), frame)
	}
	get(h, "/?get=frames&scene=s&frames=109,110")
	assert.Equal(t, []int{1, 110, 1}, []int{m.begins, m.ticks, m.open})

	assert.Equal(t, "0", goldAt(t, h, 50, ""), "a step back")
	goldAt(t, h, 60, "choice.sky=dusk")
	assert.Equal(t, []int{3, 1}, []int{m.begins, m.open}, "and another link, begin again")
}

func TestATapeMayLastLongerThanAScene(t *testing.T) {
	const frames = 11 * 60 * 60
	var m mine
	h := m.handler(t, m.record(frames, map[int]int{frames - 10: 5}))
	assert.Equal(t, "0", goldAt(t, h, frames-20, ""))
	assert.Equal(t, "10", goldAt(t, h, 2*frames, ""))
	assert.Equal(t, frames, m.ticks)
}

func TestATapeIsRecordedAsAGIF(t *testing.T) {
	var m mine
	film, err := gif.DecodeAll(get(m.handler(t, m.record(60, map[int]int{29: 5})), "/?get=gif&scene=s").Body)
	require.NoError(t, err)
	assert.Equal(t, []int{50, 50}, film.Delay)
	assert.Zero(t, m.open)
}

func TestReplayRefuses(t *testing.T) {
	var m mine
	saved := m.record(3, nil)
	for want, setup := range map[string]func(*preview.Stage) error{
		"in Setup: preview.Stage.Replay: ": func(st *preview.Stage) error { return st.Replay([]byte("a photo"), m.begin) },
		"no level": func(st *preview.Stage) error {
			return st.Replay(saved, func(*session.Chapter) error { return errors.New("no level") })
		},
		"begin is nil":         func(st *preview.Stage) error { return st.Replay(saved, nil) },
		"start tasks in begin": func(st *preview.Stage) error { st.Play(wait.Forever()); return st.Replay(saved, m.begin) },
		"call Replay once":     func(st *preview.Stage) error { _ = st.Replay(saved, m.begin); return st.Replay(saved, m.begin) },
	} {
		w := get(preview.Handler(preview.Scene{Name: "s", Size: image.Pt(1, 1), Setup: setup}), "/?get=frame&scene=s")
		assert.Contains(t, w.Body.String(), want)
	}
}
