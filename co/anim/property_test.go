package anim_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

var randomStates = []string{"rest", "walk", "b", "c"}

func randomRig() *anim.Rig {
	return spriteRig(anim.State{Name: "walk"}, anim.State{Name: "b"}, anim.State{Name: "c"})
}

// A style is what a random sheet may have.
type style struct {
	values, times, eases []string
	// continuous leaves out what an artist uses to ask for a jump: two keys at one time, and a loop that ends elsewhere.
	continuous bool
}

var (
	smooth = style{
		values: []string{"0", "0", "1", "0.5", "3", "-2"}, times: []string{"30ms", "100ms", "170ms", "250ms"},
		eases: []string{"Linear", "OutBack", "InQuad"}, continuous: true,
	}
	ordinary = style{values: smooth.values, times: append([]string{"0s"}, smooth.times...), eases: append([]string{"Hold"}, smooth.eases...)}
	wild     = style{
		values: []string{"0", "1", "-1e308", "1e308", "5e-324", "7"}, times: []string{"0s", "0s", "1ns", "20us", "90ms"},
		eases: []string{"Linear", "OutElastic", "linear(0, 1e308, -1e308, 1)", "steps(3, jump-both)", "Hold"},
	}
)

func pick[T any](t *rapid.T, from ...T) T { return rapid.SampledFrom(from).Draw(t, "") }

func (s style) track(t *rapid.T, name string, loops bool) (keys []map[string]string) {
	at := rapid.SliceOfN(rapid.SampledFrom(append([]string{"0s"}, s.times...)), 0, 3).Draw(t, "")
	if s.continuous {
		order := append([]string{"0s"}, s.times...)
		at = slices.DeleteFunc(order, func(time string) bool { return !slices.Contains(at, time) })
	}
	keys = []map[string]string{}
	for i, time := range at {
		key := map[string]string{"at": time}
		switch {
		case name == "tick" || name == "(lasts)":
		case s.continuous && loops && i > 0 && i == len(at)-1:
			key["value"] = keys[0]["value"]
		case strings.HasSuffix(name, "tint"):
			key["value"], key["ease"] = pick(t, "#ff0000", "#ffffff", "#00ff8000"), pick(t, s.eases...)
		case strings.HasSuffix(name, "rotation") && s.continuous:
			key["value"], key["ease"] = pick(t, s.values...)+"e2", pick(t, s.eases...)
		default:
			key["value"], key["ease"] = pick(t, s.values...), pick(t, s.eases...)
		}
		keys = append(keys, key)
	}
	return keys
}

func (s style) sheet(t *rapid.T) (*tune.Sheet, string) {
	tracks := rapid.SliceOfN(rapid.SampledFrom([]string{
		"box/alpha", "box/x", "lid/scale", "glow", "tick", "box/scale x", "lid/alpha", "box/rotation", "lid/tint", "box/cell", "hit", "(lasts)",
	}), 1, 4).Draw(t, "")
	clips, follows, blends, rests := map[string]map[string][]map[string]string{}, map[string]string{}, map[string]string{}, map[string]string{}
	all := append([]string{"made up"}, randomStates...)
	for _, state := range all {
		name, next := "box/"+state, pick(t, "", state, pick(t, all...))
		clips[name], follows[name], blends[name+"/blend"] = map[string][]map[string]string{}, next, pick(t, s.times...)
		for _, track := range tracks {
			clips[name][track] = s.track(t, track, next == state)
		}
	}
	rests["box/"+tracks[0]] = pick(t, s.values...)
	file, err := json.Marshal(struct {
		Clips     map[string]map[string][]map[string]string `json:"clips"`
		Then      map[string]string                         `json:"then"`
		Durations map[string]string                         `json:"durations"`
		Numbers   map[string]string                         `json:"numbers"`
	}{clips, follows, blends, rests})
	require.NoError(t, err)
	sheet, err := tune.Parse(file)
	require.NoError(t, err)
	return sheet, string(file)
}

// looks returns what an eye sees of each part, which is nothing much if it is faint or tiny, and the number that glides.
func looks(a *anim.Animator) map[string][]float64 {
	seen := map[string][]float64{"glow": {a.Number("glow")}}
	for name, p := range partsOf(a) {
		m := p.Matrix
		if area := math.Abs(m[0]*m[4] - m[1]*m[3]); p.Color.A > 2 && area > 0.0123 {
			seen[name] = append(m[:], float64(p.Color.R), float64(p.Color.G), float64(p.Color.B), float64(p.Color.A))
		}
	}
	return seen
}

func requireAlike(t require.TestingT, want, got map[string][]float64, context ...any) {
	require.Equal(t, slices.Sorted(maps.Keys(want)), slices.Sorted(maps.Keys(got)), context...)
	for name := range want {
		for i, v := range want[name] {
			margin := 0.01 + math.Abs(v)*1e-3
			if i >= 6 {
				margin = 1 // a colour is rounded
			}
			if math.Abs(v-got[name][i]) > margin {
				require.Equal(t, want, got, context...)
			}
		}
	}
}

func TestNoSwitchOfStateJumpsUnlessItIsKeyedTo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		style, hides := smooth, pick(t, true, false)
		if !hides {
			style.values = []string{"1", "0.5", "3"}
		}
		sheet, file := style.sheet(t)
		s := co.New()
		a := anim.New(s.NewGroup(), randomRig(), sheet)
		var play *co.Task
		for range 8 {
			before := looks(a)
			switch pick(t, "set", "set", "stop", "play") {
			case "set":
				a.Set(pick(t, randomStates...))
			case "stop":
				play.Stop()
			case "play": // which jumps to the first key of a track that ends elsewhere
				play = s.Play(a.Play(pick(t, randomStates...)))
				before = looks(a)
			}
			requireAlike(t, before, looks(a), file)
			for range pick(t, 1, 4, 9, 30) { // every key, end and blend falls on one of these instants
				require.NoError(t, s.Tick(10*ms-1))
				before = looks(a)
				require.NoError(t, s.Tick(1))
				requireAlike(t, before, looks(a), "at %v in %s", s.Now(), file)
			}
		}
		require.NoError(t, s.Close())
	})
}

func requireInRange(t require.TestingT, a *anim.Animator) {
	for p := range a.Parts(anim.At(0, 0)) {
		require.True(t, p.Cell >= 0 && p.Cell < 4, "cell %d", p.Cell)
		for _, v := range p.Matrix {
			require.True(t, math.Abs(v) < math.MaxFloat32, "the matrix is %v", p.Matrix)
		}
	}
	glow, hit := a.Number("glow"), a.Number("hit")
	require.True(t, glow >= 0 && glow <= 10 && hit >= 0 && hit <= 1, "glow %v, hit %v", glow, hit)
}

func TestNoSheetPutsAValueOutOfRangeOrHangsAScriptOrRunsAway(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sheet, file := wild.sheet(t)
		s := co.New(co.MaxSteps(2000))
		g := s.NewGroup()
		scripted, cued, calls, turns := anim.New(g, randomRig(), sheet), anim.New(g, randomRig(), sheet), 0, 0
		cued.OnCue("tick", func() {
			calls++
			cued.Set(randomStates[calls%len(randomStates)])
		})
		cued.Set("b")
		var steps []wait.Instruction
		for _, state := range randomStates {
			steps = append(steps, wait.Do(func() { scripted.Set(state) }), scripted.UntilEnded(state))
		}
		s.Play(wait.Loop(wait.Sequence(append(steps, wait.Do(func() { turns++ }))...)))
		s.Play(wait.Loop(scripted.Play(pick(t, randomStates...))))
		for frame := 0; turns == 0 || frame < 3; frame++ {
			require.Less(t, frame, 4*5*90/10+10, "it hangs on %s", file)
			calls = 0
			require.NoError(t, s.Tick(10*ms), file)
			require.Less(t, calls, 1000, file)
			requireInRange(t, scripted)
			requireInRange(t, cued)
		}
		require.NoError(t, s.Close())
	})
}

func TestAnAnimatorThatIsSavedAtAnyFrameGoesOnTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sheet, file := ordinary.sheet(t)
		dt := time.Second / pick[time.Duration](t, 60, 50, 144)
		calls := rapid.SliceOfN(rapid.IntRange(0, 40), 30, 30).Draw(t, "")
		play := func(savedAt int) (pictures []map[string][]float64, events []string) {
			var s *co.Scheduler
			var a *anim.Animator
			frame := 0
			begin := func(saved []byte) {
				s, a = co.New(), new(anim.Animator)
				require.NoError(t, json.Unmarshal(saved, a))
				a.Bind(s.NewGroup(), randomRig(), sheet)
				a.OnCue("tick", func() { events = append(events, fmt.Sprint("tick in frame ", frame)) })
			}
			for begin([]byte("null")); frame < len(calls); frame++ {
				switch state := randomStates[calls[frame]%4]; calls[frame] / 4 {
				case 1, 2:
					a.Set(state)
				case 3:
					s.Play(a.Play(state))
				case 4:
					s.Play(tween.Stagger(50*ms, wait.Sequence(), a.Play(state)))
				}
				if frame == savedAt {
					saved, err := json.Marshal(a)
					require.NoError(t, err)
					require.NoError(t, s.Close())
					begin(saved)
				}
				require.NoError(t, s.Tick(dt))
				pictures = append(pictures, looks(a))
				events = append(events, fmt.Sprint(a.State(), a.Playing("walk"), a.Playing("b"), a.Number("hit")))
			}
			require.NoError(t, s.Close())
			return pictures, events
		}
		wantPictures, wantEvents := play(-1)
		pictures, events := play(rapid.IntRange(0, 20).Draw(t, ""))
		require.Equal(t, wantEvents, events, file)
		for frame := range pictures {
			requireAlike(t, wantPictures[frame], pictures[frame], "in frame %d of %s", frame, file)
		}
	})
}
