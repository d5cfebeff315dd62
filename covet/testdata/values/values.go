package values

import (
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

type Hero struct{ HP, XP int }

type Game struct {
	Progress                      save.Progress
	Gold, Gems, Keys, Rank        int
	X                             float64
	Bag                           []string
	Hero, Rival                   Hero
	Answer, Bet, Roll, Tip, Round int
	secret                        int
	Draft                         int `json:"-"`
}

func (g *Game) promote() { g.Rank = 2 }

func (g *Game) reward() wait.Instruction { return save.Step("reward", wait.Do(g.promote)) }

func (g *Game) changedByALaterStep(await co.Await) {
	await(save.Value("loot", &g.Gold, wait.Do(func() { g.Gold = 10 }))) // want "g.Gold is saved by itself and changes later, at values.go:36"
	await(save.Value("rank", &g.Rank, wait.Frame()))                    // want "g.Rank is saved by itself"
	await(save.Value("x", &g.X, wait.Frame()))                          // want "g.X is saved by itself"
	await(save.Value("hero", &g.Hero, wait.Frame()))                    // want "g.Hero is saved by itself"
	await(save.Step("walk", tween.To(&g.X, 1, time.Second, nil)))
	await(g.reward())
	await(save.Step("pay", wait.Do(func() { g.Gold += 100; g.Hero.HP = 1 })))
}

func (g *Game) buy(item string) {
	g.Gems--
	g.Bag = append(g.Bag, item)
	g.Rival.XP++
	g.secret++
	g.Draft++
}

func (g *Game) openDoor(await co.Await) { await(save.Step("door", wait.Do(func() { g.Keys-- }))) }

func (g *Game) changedElsewhere() wait.Instruction {
	return wait.Sequence(
		save.Value("gems", &g.Gems, wait.Frame()),   // want "g.Gems is saved by itself"
		save.Value("bag", &g.Bag, wait.Frame()),     // want "g.Bag is saved by itself"
		save.Value("xp", &g.Rival.XP, wait.Frame()), // want "g.Rival.XP is saved by itself"
		save.Value("keys", &g.Keys, wait.Frame()),   // want "g.Keys is saved by itself"
	)
}

func (g *Game) click(answer int) { g.Answer = answer }

func (g *Game) raise() { g.Bet += 5 }

func newGame() *Game {
	g := new(Game)
	g.Tip++
	return g
}

func (g *Game) leftAlone(await co.Await) {
	await(save.Value("answer", &g.Answer, wait.Until(func() bool { return g.Answer != 0 })))
	await(save.Value("again", &g.Answer, wait.Select(&g.Answer, wait.Frame())))

	await(save.Step("before", wait.Do(func() { g.Roll++ })))
	await(save.Value("roll", &g.Roll, wait.Frame()))
	await(save.Value("bet", &g.Bet, wait.Do(g.raise)))

	await(save.Value("tip", &g.Tip, wait.Frame()))
	g.Tip++ // a load does this again

	await(save.Step("round", save.Value("round", &g.Round, wait.Frame())))
	await(save.Step("next", wait.Do(func() { g.Round++ })))

	var own int
	await(save.Value("own", &own, wait.Frame()))
	await(save.Value("secret", &g.secret, wait.Frame()))
	await(save.Value("draft", &g.Draft, wait.Frame()))
	await(save.Step("use", wait.Do(func() { own++; show(&g.Roll) })))
}

func show(*int) {}
