package recipes

import (
	"encoding/json"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
)

type Bout struct {
	Progress    save.Progress
	Hero, Rival int
	blows       co.Queue[int]
}

func (b *Bout) script() wait.Instruction {
	var blow int
	standing := func() bool { return b.Rival > 0 }
	return save.While("bout", standing, wait.Sequence(
		save.Value("choose", &blow, b.blows.Pop(&blow)),
		save.Timer("swing", time.Second),
		save.Step("strike", wait.Do(func() { b.Rival -= blow })),
		save.If("reply", standing, wait.Sequence(save.Timer("swing", time.Second), wait.Do(func() { b.Hero-- }))),
	))
}

func resumeBout(g *co.Group, saved []byte) (*Bout, error) {
	b := new(Bout)
	if err := json.Unmarshal(saved, b); err != nil {
		return nil, err
	}
	g.Play(save.Run(&b.Progress, b.script()))
	return b, nil
}

func tryBlow(saved []byte, blow int) (*Bout, error) {
	s := co.New()
	g := s.NewGroup()
	b, err := resumeBout(g, saved)
	if err == nil {
		b.blows.Push(blow)
		g.Skip(time.Minute) // until it waits for the next move
	}
	return b, errors.Join(err, s.Close())
}

func takeBack(world *co.Group, saved []byte) (*Bout, error) {
	world.StopAll()
	return resumeBout(world, saved)
}

func TestAMoveIsTriedOnACopyAndTakenBack(t *testing.T) {
	h := cotest.New(t)
	world := h.NewGroup()
	bout, err := resumeBout(world, []byte(`{"Hero": 5, "Rival": 5}`))
	require.NoError(t, err)
	score := func(b *Bout, err error) [2]int {
		require.NoError(t, err)
		return [2]int{b.Hero, b.Rival}
	}
	bout.blows.Push(2)
	h.Advance(2 * time.Second)
	saved, err := json.Marshal(bout)
	require.NoError(t, err)

	assert.Equal(t, [2]int{3, 2}, score(tryBlow(saved, 1)))
	assert.Equal(t, [2]int{4, 0}, score(tryBlow(saved, 3)))
	assert.Equal(t, [2]int{4, 3}, score(bout, nil), "the real game has not moved")

	bout.blows.Push(1)
	h.Advance(1500 * time.Millisecond)
	bout, err = takeBack(world, saved)
	assert.Equal(t, [2]int{4, 3}, score(bout, err))
	bout.blows.Push(3)
	h.Finish(time.Second)
	assert.Equal(t, [2]int{4, 0}, score(bout, nil))
}
