package e2e_test

import (
	"fmt"
	"image"
	"image/draw"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/wait"
)

func TestAPlayersRunOfHalfAnHour(t *testing.T) {
	const frames = 30 * 60 * 60
	var begins, ticks atomic.Int64
	var width int
	var press func(int)
	begin := func(c *session.Chapter) error { //nolint:unparam // a session asks for this signature
		begins.Add(1)
		width = 0
		press = tape.Input(c.Tape, "press", func(by int) { width += by })
		c.Play(wait.Loop(wait.Sequence(wait.Frame(), wait.Do(func() { ticks.Add(1) })))).Named("clock")
		wolves := c.NewGroup().Named("wolves")
		for range 8 {
			wolves.Start(co.Script(func(await co.Await) {
				for {
					await(wait.Frames(4))
				}
			})).Named("wolf")
		}
		return nil
	}
	s, err := session.Open(session.Options{}, begin)
	require.NoError(t, err)
	for frame := range frames {
		if frame%7200 == 3 {
			press(10)
		}
		require.NoError(t, s.Tick(time.Second/60))
	}
	saved := s.Save()
	require.NoError(t, s.Close())

	b, _ := show(t, "?scene=Run&t=240", preview.Scene{Name: "Run", Size: image.Pt(400, 40), Setup: func(st *preview.Stage) error {
		st.Draw(func(dst *image.RGBA) error {
			draw.Draw(dst, image.Rect(0, 0, width, 40), image.White, image.Point{}, draw.Src)
			return nil
		})
		return st.Replay(saved, begin)
	}})
	b.awaitBar(20)
	b.picture()
	b.awaitText("#rows", `press.*clock.*wolves.*wolfFrames\(4\).*tape_test\.go:\d+`)

	beginsBefore, ticksBefore := begins.Load(), ticks.Load()
	for step := range 8 {
		b.press(kb.ArrowRight)
		b.await(`document.querySelector("#picture").dataset.frame`, fmt.Sprint(14401+step))
	}
	b.awaitBar(30)
	b.awaitText(`[data-id="inputs press"] output`, "^frame 14404: 10$")
	assert.Equal(t, []int64{0, 8}, []int64{begins.Load() - beginsBefore, ticks.Load() - ticksBefore})

	b.press(" ")
	b.await(`document.querySelector("#picture").dataset.frame > 14600`, "true")
	b.press(" ")
	assert.LessOrEqual(t, begins.Load()-beginsBefore, int64(1), "playing goes on with the open replay, though stopping may go back a frame")

	b.press(kb.End)
	b.awaitBar(150)
	b.awaitText(`[data-id="inputs press"] output`, "^frame 100804: 10$") // in another window
}
