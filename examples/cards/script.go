package cards

import (
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

// battle is the whole game, in order. After a load it runs again from here, and leaves out the steps that had
// ended. So each change to the state is a step of its own, and each decision is an If, a While or a Value.
func (g *game) battle(await co.Await) {
	await(save.If("opening", func() bool { return g.Turn == 0 }, wait.Sequence(
		wait.Skippable(time.Minute, g.confirmed.UntilFired(), save.Clip("intro", g.intro().FromStart())),
		save.Step("deal", co.Call(g.deal)),
	)))
	await(save.While("turn", g.undecided, co.Call(g.turn)))

	outcome := "victory"
	if !g.Hero.alive() {
		outcome = "defeat"
	}
	await(save.Clip("ending", g.announce("ending", outcome, outcome).FromStart()))
}

func (g *game) turn(await co.Await) {
	await(save.While("card", g.canPlay, co.Call(g.playCard)))
	await(change("discard", func() {
		g.Hand, g.Energy = [handSize]string{}, 0
		g.fanOut()
	}))
	await(save.If("warning", g.undecided, save.Clip("banner", g.announce("banner", "Enemy turn", "growl").FromStart())))
	for _, enemy := range g.enemies() {
		await(g.attack(enemy, &g.Hero, enemy.intent(g.Turn)))
	}
	await(save.If("deal", g.undecided, co.Call(g.deal)))
}

func (g *game) deal(await co.Await) {
	for slot, name := range g.shuffled()[:handSize] {
		await(save.Step("card", wait.Sequence(
			change("draw", func() {
				g.Hand[slot] = name
				g.showDrawn(slot)
			}),
			save.Timer("gap", g.sheet.Duration("hand/gap", 90*time.Millisecond)),
		)))
	}
	await(change("ready", func() { g.Turn, g.Energy, g.Hero.Block = g.Turn+1, energyPerTurn, 0 }))
}

// A pick is the player's move. One with no card ends the turn.
type pick struct {
	Card        string
	Slot, Enemy int
}

func (g *game) playCard(await co.Await) {
	var p pick
	await(save.Value("pick", &p, g.picked.UntilFired(&p)))
	if p.Card == "" {
		await(change("pass", func() { g.Energy = 0 }))
		return
	}
	g.holdUp(p.Slot) // in no step, so that a load shows the card again
	await(change("pay", func() { g.Energy -= cards[p.Card].cost }))
	for _, e := range cards[p.Card].effects {
		await(save.Step("effect", g.perform(e, g.enemies()[p.Enemy])))
	}
	await(change("spend", func() {
		g.Hand[p.Slot] = ""
		g.holdUp(noSlot)
	}))
}

func (g *game) perform(e effect, target *fighter) wait.Instruction {
	hero := &g.Hero
	switch e.verb {
	case hit:
		return g.attack(hero, target, e.amount)
	case zap:
		return wait.Sequence(save.Clip("cast", g.cast("zap").FromStart()), g.zap(&g.Slime, e.amount), g.zap(&g.Bat, e.amount))
	case block:
		return act(g.cast("clang"), func() {
			hero.Block += e.amount
			g.showGain(e.amount, blue)
		})
	default:
		return act(g.cast("chime"), func() { g.showGain(hero.recover(e.amount), green) })
	}
}

func (g *game) attack(from, to *fighter, damage int) wait.Instruction {
	return save.If(from.name, func() bool { return from.alive() && to.alive() }, wait.Sequence(
		act(g.lunge(from, to), func() { g.showHit(to, to.take(damage)) }),
		g.faintIfBeaten(to),
	))
}

func (g *game) zap(enemy *fighter, damage int) wait.Instruction {
	return save.If(enemy.name, enemy.alive, wait.Sequence(
		save.Step("flight", g.throwSparks(enemy)),
		change("hit", func() { g.showHit(enemy, enemy.take(damage)) }),
		g.faintIfBeaten(enemy),
	))
}

func (g *game) faintIfBeaten(f *fighter) wait.Instruction {
	return save.If("beaten", func() bool { return !f.alive() }, save.Clip("faint", g.faint(f).FromStart()))
}

// act plays a clip, and calls land at its cue "hit". The artist says when that is, but no edit and no load
// can make it happen twice, or not at all.
func act(clip *tween.Clip, land func()) wait.Instruction {
	return wait.Sequence(
		save.Clip("wind up", clip.Section("", "hit")),
		change("hit", land),
		save.Clip("follow through", clip.Section("hit", "")),
	)
}

func change(name string, f func()) wait.Instruction { return save.Step(name, wait.Do(f)) }
