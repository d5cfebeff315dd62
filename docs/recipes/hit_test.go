package recipes

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

type Duel struct {
	Reach    float64
	EnemyHP  int
	Swooshes int
}

func (d *Duel) attack(await co.Await, sheet *tune.Sheet) {
	lunge := sheet.Clip("hero/lunge",
		tween.Keys("reach", &d.Reach).At(0, 0, nil).At(300*time.Millisecond, 60, tween.InBack).At(time.Second, 0, tween.OutQuad),
		tween.Cue("hit", func() { d.Swooshes++ }, 300*time.Millisecond),
	)
	await(lunge.Section("", "hit"))
	d.EnemyHP -= 6
	await(wait.Duration(100 * time.Millisecond)) // the pose holds
	await(lunge.Section("hit", ""))
}

func TestAHitLandsOnceWhateverTheArtistDoesToItsCue(t *testing.T) {
	for keys, want := range map[string]struct {
		at       time.Duration
		swooshes int
	}{
		`[{"at": "300ms"}]`: {300 * time.Millisecond, 1}, `[{"at": "500ms"}]`: {500 * time.Millisecond, 1},
		`[]`: {300 * time.Millisecond, 0}, `[{"at": "100ms"}, {"at": "200ms"}]`: {100 * time.Millisecond, 2},
	} {
		sheet, err := tune.Parse([]byte(`{"clips": {"hero/lunge": {"hit": ` + keys + `}}}`))
		require.NoError(t, err)
		h, d := cotest.New(t), Duel{EnemyHP: 10}
		h.Start(co.Script(func(await co.Await) { d.attack(await, sheet) }))
		h.Advance(want.at - 50*time.Millisecond)
		assert.Equal(t, 10, d.EnemyHP, keys)
		h.Advance(50 * time.Millisecond)
		assert.Equal(t, 4, d.EnemyHP, keys)
		h.Finish(2 * time.Second)
		assert.Equal(t, Duel{EnemyHP: 4, Swooshes: want.swooshes}, d, keys)
	}
}

func TestAHitLandsOnceWhereverItIsSkipped(t *testing.T) {
	var d Duel
	cotest.SkipEverywhere(t, 2*time.Second, func(g *co.Group) {
		d = Duel{EnemyHP: 10}
		g.Start(co.Script(func(await co.Await) { d.attack(await, nil) }))
	}, func() { assert.Equal(t, Duel{EnemyHP: 4, Swooshes: 1}, d) })
}
