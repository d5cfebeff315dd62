package pairs_test

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	sessions "github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/chapter"
	"github.com/coframe/coframe/wait"
)

// inSessions has all that a tape can repeat, but for posts, which a session's game cannot make.
var inSessions = dialect{strings.ReplaceAll(realTime.leaves, "post+", ""), realTime.wrappers, realTime.parents}.plus(dialect{
	leaves: "set+ended set+ended set+ended play play play reload+set checkpoint once once",
})

// A sessionGame plays a random program in each chapter of a session.
type sessionGame struct {
	*animatedScene
	t        require.TestingT
	session  *sessions.Session
	program  []node
	chapters int // how often begin has been called
	kept     keptScene
	onces    atomic.Int32 // how many have run their functions
}

type keptScene struct {
	Props *props
	// Doors are kept so that each hash covers them. Each chapter begins with new ones.
	Doors *[2]*anim.Animator
}

func (g *sessionGame) begin(ch *sessions.Chapter) error {
	c := newAnimatedScene(g.t)
	require.NoError(g.t, c.s.Close())
	c.s = chapter.Of(ch.Tape).Scheduler
	c.groups[0] = ch.NewGroup()
	c.groups[1] = c.groups[0].NewGroup()
	c.groups[2] = c.groups[1].NewGroup()
	c.routines, c.detail = []node{{Kind: "tween", ID: 1}, {Kind: "clip", M: 1}}, func() string { return c.everything() + c.poses() }
	g.animatedScene, g.kept = c, keptScene{&c.props, &c.doors}
	g.chapters++
	if err := ch.Keep(&g.kept); err != nil {
		return err
	}
	c.taped(ch.Tape, uint64(g.chapters))
	c.begin(nil)
	for i, n := range g.program {
		c.tasks = append(c.tasks, nil)
		c.tasks[i] = c.groups[i].Play(g.build(ch, n))
	}
	return nil
}

func (g *sessionGame) build(ch *sessions.Chapter, n node) wait.Instruction {
	c := g.animatedScene
	defer c.enter(n)()
	switch {
	case n.Kids != nil:
		kids := make([]wait.Instruction, len(n.Kids))
		for i, kid := range n.Kids {
			kids[i] = g.build(ch, kid)
		}
		return c.buildParent(n, kids)
	case n.Kind == "checkpoint":
		return wait.Sequence(wait.Duration(4*n.duration()), ch.Checkpoint())
	case n.Kind == "once":
		var err error
		buy := tape.Once(ch.Tape, "buy", &c.Gold, func(context.Context) (int, error) { return int(g.onces.Add(1)), nil })
		return wait.Sequence(wait.Try(&err, buy), c.do(func() { c.note(n.name(), err) }))
	}
	return c.build(n)
}

// story is all that has happened in this chapter, and how the game stands.
func (g *sessionGame) story() string {
	return fmt.Sprintf("%s\nframe %d: %s", strings.Join(g.log, "\n"), g.session.Frame(), g.detail())
}

func (g *sessionGame) catchUp() {
	for g.session.Behind() > 0 {
		require.NoError(g.t, g.session.Tick(0), "%v", g.program)
	}
}

func TestARandomProgramResumesRewindsAndCheckpoints(test *testing.T) {
	var once sync.Once
	rapid.Check(test, func(draws *rapid.T) {
		t := firstFailure{draws, test, &once}
		d, routines := drawRoutines(draws, inSessions)
		g := &sessionGame{t: t, program: routines}
		var err error
		g.session, err = sessions.Open(sessions.Options{Scheduler: []co.Option{
			co.MaxSteps(10_000), co.OnError(func(_ *co.Task, err error) { require.ErrorIs(t, err, errBoom) }),
		}}, g.begin)
		require.NoError(t, err)
		defer func() { require.NoError(t, g.session.Close()) }()

		stories, chapters := []string{g.story()}, g.chapters // by frame, in the current chapter
		// comesBack requires that the game is as it was, unless a checkpoint that was waiting has ended the chapter.
		comesBack := func(err error, want string) {
			require.NoError(t, err)
			chapters++
			if g.catchUp(); g.chapters == chapters {
				require.Equal(t, want, g.story(), "%v", routines)
			}
		}
		for range 40 {
			switch d.below(16) {
			case 0, 1, 2:
				g.input(d.node(0))
			case 3:
				want := g.story()
				comesBack(g.session.Load(g.session.Save()), want)
			case 4:
				stories = stories[:1+d.below(len(stories))]
				comesBack(g.session.Rewind(int64(len(stories)-1)), stories[len(stories)-1])
			case 5:
				want, err := json.Marshal(&g.props)
				require.NoError(t, err)
				if require.NoError(t, g.session.Checkpoint()); g.chapters != chapters {
					require.Contains(t, string(g.session.Save()), strings.ReplaceAll(string(want), `"`, `\"`))
				}
			default:
				runtime.Gosched() // so that jobs end, in whichever tick they may
				require.NoError(t, g.session.Tick([]time.Duration{time.Second / plainRate, beat, 0, 7 * beat / 2}[d.below(4)]), "%v", routines)
				stories = append(stories, g.story())
			}
			if g.chapters != chapters {
				stories, chapters = []string{g.story()}, g.chapters
			}
		}
	})
}
