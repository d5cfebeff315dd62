package main

import (
	"bytes"
	"context"
	"strings"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/cotest"
)

func TestAKeySkipsTheTyping(t *testing.T) {
	h := cotest.New(t)
	st := newStory(h.Scheduler)
	h.Advance(10 * letterTime)
	assert.Contains(t, st.view(), "  The lighth\n")

	st.press("space")
	assert.Contains(t, st.view(), dialogue[0])
	_, busy := h.NextTick()
	assert.False(t, busy, "a finished line needs no ticks")

	st.press("space")
	h.Advance(time.Minute)
	assert.Contains(t, st.view(), dialogue[1])
}

func TestALongAbsenceIsCutToAQuarterSecond(t *testing.T) {
	h := cotest.New(t)
	m := &model{scheduler: h.Scheduler, story: newStory(h.Scheduler), alarm: time.NewTimer(time.Hour), last: time.Now()}
	m.Update(wake{})
	want := h.Now() + m.sleep + time.Second/4

	m.last = m.last.Add(-time.Minute)
	m.Update(wake{})
	assert.Equal(t, want, h.Now())
}

func TestTheProgramRunsToItsEnd(t *testing.T) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	var last string
	filling := false
	watch := tea.WithFilter(func(m tea.Model, msg tea.Msg) tea.Msg {
		last = m.View().Content
		filling = filling || strings.Contains(last, "█░")
		return msg
	})
	var screen bytes.Buffer
	require.NoError(t, run(tea.WithContext(ctx), tea.WithInput(strings.NewReader("abcd")), tea.WithOutput(&screen), tea.WithWindowSize(80, 24), watch))
	assert.True(t, filling)
	assert.Regexp(t, `(?s)fetch the map.*100%.*done`, last)
	assert.Contains(t, screen.String(), "done")
}
