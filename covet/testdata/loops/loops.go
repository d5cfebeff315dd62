package loops

import (
	"bufio"
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
)

type Enemy struct {
	Progress save.Progress
	HP       int
	script   wait.Instruction
}

func (e *Enemy) alive() bool { return e.HP > 0 }

func (e *Enemy) turn() wait.Instruction { return save.Step("turn", wait.Frame()) }

func (e *Enemy) act(await co.Await) { await(e.turn()) }

type Game struct {
	Progress save.Progress
	Enemies  map[string]*Enemy
	Party    []*Enemy
	Boss     Enemy
	Wave     int
	lives    int
	lines    []string
	again    bool
}

func (g *Game) check() error { return nil }

func (g *Game) die() { g.lives-- }

var (
	gold  int
	waves = []int{1, 2, 3}
)

func rich() bool { return gold > 100 }

func rest() wait.Instruction { return save.Timer("rest", time.Second) }

func (g *Game) overMaps(await co.Await) {
	count := 0
	for name := range g.Enemies { // want "range over a map.*name the step by the key"
		count++
		await(save.Step(strconv.Itoa(count), wait.Named(name, wait.Frame())))
	}
	for name := range g.Enemies { // want "range over a map"
		await(save.Step(name, wait.Frame()))
		await(rest())
	}
	for _, e := range g.Enemies { // want "range over a map"
		await(wait.Named("enemy", e.turn()))
	}
	for e := range maps.Values(g.Enemies) { // want "range over a map"
		e.act(await)
	}
	for _, e := range g.Enemies { // want "range over a map"
		step := co.Call(e.act)
		await(step)
	}
	nap := func() { await(rest()) }
	for _, name := range slices.Collect(maps.Keys(g.Enemies)) { // want "range over a map"
		println(name)
		nap()
	}
	var turns []wait.Instruction
	for _, e := range g.Enemies { // want "range over a map"
		turns = append(turns, e.turn())
	}
	await(wait.Sequence(turns...))
}

func greet(name string) wait.Instruction { return save.Step("greet "+name, rest()) }

func (g *Game) namedByKeys(await co.Await) {
	for name, e := range g.Enemies {
		await(save.Step(name, e.turn()))
		label := "rest of " + name
		await(save.Timer(label, time.Second))
		await(greet(name))
	}
}

func (g *Game) besideMaps(await co.Await, group *co.Group) {
	for _, name := range slices.Sorted(maps.Keys(g.Enemies)) {
		await(g.Enemies[name].turn())
	}
	for _, e := range g.Party {
		await(e.turn())
	}
	for range g.Enemies {
		await(rest())
	}
	for _, e := range g.Enemies {
		group.Play(save.Run(&e.Progress, e.turn()))
		await(save.Run(&e.Progress, co.Call(e.act)))
		await(group.Play(e.turn()).UntilDone())
		e.script = co.Call(func(await co.Await) { await(rest()) })
		await(wait.Frame())
	}
	await(save.Step("heal", wait.Do(func() {
		for _, e := range g.Enemies {
			e.HP++
		}
	})))
}

func (g *Game) onState(await co.Await, foe *Enemy) {
	for g.Boss.HP > 0 { // want "condition reads g.Boss.HP.*save.While"
		await(rest())
	}
	for foe.alive() { // want "condition reads foe.alive"
		await(foe.turn())
	}
	for turn := 0; turn < 10 && g.lives > 0; turn++ { // want "condition reads g.lives"
		await(rest())
	}
	for i := 0; i < g.lives; i++ { // want "condition reads g.lives"
		await(rest())
	}
	for i := 0; i < len(g.Party); i++ { // want "condition reads g.Party"
		await(rest())
	}
	for gold < 100 { // want "condition reads gold"
		await(rest())
	}
	for !rich() { // want "condition reads rich"
		await(rest())
	}
	for _, e := range g.Party {
		for e.HP > 0 { // want "condition reads e.HP"
			await(e.turn())
		}
	}
	boss := &g.Boss
	for boss.alive() { // want "condition reads boss.alive"
		await(rest())
	}
}

func (g *Game) indirectly(await co.Await, hp map[string]int, foes []*Enemy) {
	fighting := func() bool { return g.Boss.HP > 0 }
	for fighting() { // want "condition reads fighting"
		await(rest())
	}
	for hp["boss"] > 0 { // want "condition reads hp"
		await(rest())
	}
	for len(hp) > 0 { // want "condition reads len.hp"
		await(rest())
	}
	for foes[0].HP > 0 { // want "condition reads foes"
		await(rest())
	}
	lives := &g.lives
	for *lives > 0 { // want "condition reads .lives"
		await(rest())
	}
}

func (g *Game) withExits(await co.Await, foe *Enemy) {
	for {
		if g.Boss.HP <= 0 { // want "loop that ends on g.Boss.HP.*save.While"
			break
		}
		await(rest())
	}
	for {
		await(rest())
		if dead := !foe.alive(); dead { // want "loop that ends on dead"
			return
		}
	}
}

func (g *Game) withOtherExits(await co.Await) {
fight:
	for {
		await(rest())
		switch {
		case rich():
			break
		case g.lives == 0: // want "loop that ends on g.lives"
			break fight
		}
	}
	for range 3 {
		for range 3 {
			if g.lives == 0 { // want "loop that ends on g.lives"
				return
			}
			await(rest())
		}
	}
}

func (g *Game) withItsOwnExits(ctx context.Context, yield func(wait.Instruction) bool) {
	for i := 0; ; i++ {
		if i == 3 || ctx.Err() != nil {
			break
		}
		if ok := yield(rest()); !ok {
			return
		}
		for _, e := range g.Party {
			if e.alive() {
				break
			}
		}
		if g.lives == 0 {
			continue
		}
		if g.lives == 1 {
			if !yield(rest()) {
				return
			}
		}
		if err := g.check(); err != nil {
			return
		}
	}
	for range 3 {
		if len(g.lines) == 0 || !yield(rest()) {
			return
		}
	}
	for {
		var answer int
		if !yield(save.Value("answer", &answer, wait.Do(func() {
			if g.lives == 0 {
				return
			}
		}))) || answer == 1 {
			return
		}
	}
}

func ask(await co.Await, answer *int) {
	for *answer == 0 {
		await(save.Value("answer", answer, wait.Select(answer, wait.Frame())))
	}
}

func captured(rounds int) co.Routine {
	hp := 3
	return func(yield func(wait.Instruction) bool) {
		for hp > 0 && yield(save.Step("hit", wait.Do(func() { hp-- }))) { // want "condition reads hp"
		}
		for i := 0; i < rounds && yield(rest()); i++ {
		}
		for yield(rest()) {
		}
	}
}

type line struct {
	next *line
	last bool
}

func (g *Game) onItsOwn(ctx context.Context, await co.Await, n int, first *line, text string) {
	for i := 0; i < 3; i++ {
		await(rest())
	}
	for ; n > 0; n-- {
		await(rest())
	}
	for i := 0; i < len(waves) && i < min(n, len(g.lines)); i++ {
		await(rest())
	}
	for at := first; !at.last; at = at.next {
		await(rest())
	}
	for scanner := bufio.NewScanner(strings.NewReader(text)); scanner.Scan(); {
		await(rest())
	}
	for strings.HasPrefix(text, " ") && ctx.Err() == nil {
		text = text[1:]
		await(rest())
	}
	for answer := 0; answer != 1; {
		await(save.Value("answer", &answer, wait.Select(&answer, wait.Frame())))
	}
	for !g.again {
		await(save.Value("again", &g.again, wait.Frame()))
	}
	switch turns := any(n).(type) {
	case int:
		for ; turns > 0; turns-- {
			await(rest())
		}
	}
	for g.Wave = 0; g.Wave < 3; g.Wave++ {
		await(rest())
	}
	var at struct{ line int }
	for at.line < len(g.lines) {
		at.line++
		await(rest())
	}
	more := func() bool { return n < len(g.lines) }
	for ; more(); n++ {
		await(rest())
	}
	for i := 0; waves[i] != 3; i++ {
		await(rest())
	}
	for dummy := (&Enemy{HP: 3}); dummy.alive(); dummy.HP-- {
		await(rest())
	}
	await(save.Step("fight", co.Call(func(await co.Await) {
		for g.Boss.alive() {
			await(wait.Frame())
		}
	})))
}

func (g *Game) host(s *co.Scheduler) {
	for s.Len() > 0 && g.lives > 0 {
		s.Play(rest())
	}
}

type Quest struct{ waves, rounds int }

func newQuest(hard bool) *Quest {
	q := &Quest{waves: 3}
	if hard {
		q.waves = 5
	}
	go func() { q.rounds++ }()
	return q
}

func (q *Quest) script(await co.Await, loot map[string]int) {
	for i := 0; i < q.waves && i < len(loot); i++ {
		await(rest())
	}
	for i := 0; i < q.rounds; i++ { // want "condition reads q.rounds"
		await(rest())
	}
}
