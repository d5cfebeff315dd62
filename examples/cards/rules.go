package cards

import (
	"math/rand/v2"
	"slices"

	"github.com/coframe/coframe/wait/save"
)

const handSize, energyPerTurn = 5, 3

// A state is the saved game.
type state struct {
	Progress         save.Progress
	Seed             uint64
	Turn, Energy     int
	Hand             [handSize]string // "" where a card has been played
	Hero, Slime, Bat fighter
	Banner           banner
	Fast             bool
}

type fighter struct {
	Health, Block int
	Pose          pose

	// A save leaves these out, and newState sets them.
	name       string `json:"-"`
	fullHealth int    `json:"-"`
	attacks    []int  `json:"-"` // the damage that an enemy deals, turn by turn
	figure     `json:"-"`
}

func newState(seed uint64) state {
	return state{
		Seed:  seed,
		Hero:  fighter{name: "hero", Health: 24, fullHealth: 24, figure: figure{home: point{X: 130, Y: 204}}},
		Slime: fighter{name: "slime", Health: 26, fullHealth: 26, attacks: []int{9, 5}, figure: figure{home: point{X: 400, Y: 204}}},
		Bat:   fighter{name: "bat", Health: 16, fullHealth: 16, attacks: []int{7, 4, 5}, figure: figure{home: point{X: 530, Y: 204}}},
	}
}

type card struct {
	cost    int
	effects []effect // which play in order
}

type effect struct {
	verb   verb
	amount int
}

type verb string

const hit, zap, block, heal verb = "hit", "zap all", "block", "heal"

var (
	cards = map[string]card{
		"Strike": {1, []effect{{hit, 6}}},
		"Guard":  {1, []effect{{block, 6}}},
		"Flurry": {2, []effect{{hit, 5}, {hit, 8}}},
		"Storm":  {2, []effect{{zap, 7}}},
		"Drain":  {1, []effect{{hit, 3}, {heal, 3}}},
	}
	deck = []string{"Strike", "Strike", "Strike", "Guard", "Guard", "Flurry", "Storm", "Drain"}
)

// shuffled depends only on what is saved, so a load in the middle of a deal goes on with the same cards.
func (s *state) shuffled() []string {
	pile := slices.Clone(deck)
	rand.New(rand.NewPCG(s.Seed, uint64(s.Turn))).Shuffle(len(pile), func(i, j int) { pile[i], pile[j] = pile[j], pile[i] })
	return pile
}

func (s *state) fighters() []*fighter { return []*fighter{&s.Hero, &s.Slime, &s.Bat} }
func (s *state) enemies() []*fighter  { return []*fighter{&s.Slime, &s.Bat} }

func (s *state) undecided() bool { return s.Hero.alive() && (s.Slime.alive() || s.Bat.alive()) }

func (s *state) affordable(name string) bool { return name != "" && cards[name].cost <= s.Energy }

func (s *state) canPlay() bool { return s.undecided() && slices.ContainsFunc(s.Hand[:], s.affordable) }

func (f *fighter) alive() bool { return f.Health > 0 }

func (f *fighter) intent(turn int) int { return f.attacks[uint(turn)%uint(len(f.attacks))] }

// take returns how much of the damage got past the block.
func (f *fighter) take(damage int) int {
	blocked := min(damage, f.Block)
	f.Block -= blocked
	f.Health = max(f.Health-(damage-blocked), 0)
	return damage - blocked
}

// recover returns how much there was to heal.
func (f *fighter) recover(amount int) int {
	amount = min(amount, f.fullHealth-f.Health)
	f.Health += amount
	return amount
}
