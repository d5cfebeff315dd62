package recipes

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

type Dialogue struct {
	Key   co.Signal
	line  []rune
	typed int
}

func (d *Dialogue) say(await co.Await, line string) {
	d.line, d.typed = []rune(line), 0
	await(wait.Race(tween.Toward(&d.typed, len(d.line), 30), d.Key.UntilFired())) // 30 letters a second
	d.typed = len(d.line)
	await(wait.UnlessSkipped(d.Key.UntilFired()))
}

func (d *Dialogue) Text() string { return string(d.line[:d.typed]) }

func TestAKeyCompletesTheLineAndASecondDismissesIt(t *testing.T) {
	h := cotest.New(t)
	var d Dialogue
	task := h.Play(co.Call(func(await co.Await) { d.say(await, "Grüß dich, traveller.") }))
	h.Advance(300 * time.Millisecond)
	assert.Equal(t, "Grüß dich", d.Text())

	d.Key.Fire()
	h.Advance(time.Second)
	assert.Equal(t, "Grüß dich, traveller.", d.Text())
	assert.False(t, task.Done())
	d.Key.Fire()
	assert.True(t, task.Done())
}
