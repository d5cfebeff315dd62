package save_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

// firstPlay plays the script for five seconds, inside a Try, and returns how its task failed.
func firstPlay(t *testing.T, script wait.Instruction) error {
	g := begin(t, nil, func(*game) wait.Instruction { return wait.Try(nil, script) })
	err := g.Tick(0)
	for range 5 {
		err = errors.Join(err, g.Tick(time.Second))
	}
	return err
}

func pay() {}

func TestADoThatALoadWouldRepeatFailsInItsFirstPlay(t *testing.T) {
	do, second, rest := wait.Do(pay), wait.Seconds(1), save.Timer("rest", time.Second)
	for name, script := range map[string]wait.Instruction{
		"before a Timer":          wait.Sequence(do, rest),
		"before a step of a Do":   wait.Sequence(do, save.Step("next", do)),
		"before a plain wait":     wait.Sequence(do, second),
		"between two waits":       wait.Sequence(second, do, second),
		"before an All":           wait.Sequence(do, wait.All(do, second)),
		"before a Timeout":        wait.Sequence(do, wait.Timeout(nil, time.Second, wait.Forever())),
		"before a tween":          wait.Sequence(do, tween.To(new(int), 1, time.Second, nil)),
		"before a Loop":           wait.Sequence(do, wait.Loop(rest)),
		"in a branch":             wait.All(second, wait.Sequence(do, second)),
		"in a Try":                wait.Sequence(wait.Try(nil, do), second),
		"with a name":             wait.Sequence(wait.Named("n", do), second),
		"in a coroutine":          co.Call(func(await co.Await) { await(do); await(second) }),
		"first in a Loop's turn":  wait.Loop(wait.Sequence(do, second)),
		"last in a Repeat's turn": wait.Repeat(2, wait.Sequence(second, do)),
	} {
		for scope, script := range map[string]wait.Instruction{`step "buy"`: save.Step("buy", script), "save.Run": script} {
			err := firstPlay(t, script)
			require.ErrorContains(t, err, "Do(save_test.pay) is followed by", name)
			assert.ErrorContains(t, err, "in "+scope+", so a load would call it again: wrap it in a save.Step", name)
			assert.ErrorContains(t, err, "wait.Lazy", name)
		}
	}
}

func TestADoThatNoWaitFollowsIsAllowed(t *testing.T) {
	do, second, rest := wait.Do(pay), wait.Seconds(1), save.Timer("rest", time.Second)
	cued := tween.NewClip(tween.Cue("hit", pay, 0, time.Second/2), tween.Lasts(time.Second))
	for name, script := range map[string]wait.Instruction{
		"last":                  wait.Sequence(second, do, do, wait.Frames(0), wait.All(do)),
		"in a step of its own":  wait.Sequence(save.Step("pay", do), rest),
		"last in an inner step": wait.Sequence(save.Step("pay", wait.Sequence(second, do)), rest),
		"in another branch":     wait.All(do, second),
		"last in a Loop's turn": wait.Loop(wait.Sequence(second, wait.Try(nil, do))),
		"a call in a Lazy":      wait.Lazy(func() wait.Instruction { pay(); return rest }),
		"a clip's cue":          wait.Sequence(save.Clip("swing", cued.FromStart()), cued.FromStart(), second),
	} {
		assert.NoError(t, firstPlay(t, save.Step("buy", script)), name)
	}
}

func TestAYoyoOrShakeThatALoadWouldBeginAgainFailsInItsFirstPlay(t *testing.T) {
	second := wait.Seconds(1)
	for call, motion := range map[string]wait.Instruction{
		"tween.Yoyo(":  tween.Yoyo(new(float64), 1, time.Second, nil),
		"tween.Shake(": tween.Shake(new(vec), 1, time.Second, 1),
	} {
		for name, script := range map[string]wait.Instruction{
			"after a wait":     wait.Sequence(second, motion),
			"after a choice":   wait.Sequence(wait.Try(nil, wait.Sequence()), motion),
			"after an All":     wait.Sequence(wait.All(second), wait.All(motion)),
			"after a Stagger":  wait.Sequence(tween.Stagger(time.Second, wait.Sequence(), wait.Sequence()), motion),
			"in a second turn": wait.Loop(motion),
		} {
			err := firstPlay(t, save.Step("hit", script))
			assert.ErrorContains(t, err, "save: "+call, name)
			assert.ErrorContains(t, err, `is not the first wait of its branch in step "hit"`, name)
		}
		for name, script := range map[string]wait.Instruction{
			"after a step":     wait.Sequence(save.Timer("rest", time.Second), motion, second),
			"in each branch":   wait.All(second, motion, wait.Timeout(nil, time.Hour, motion)),
			"in a Stagger":     tween.Stagger(time.Second, motion, tween.Stagger(time.Second, motion, motion)),
			"a step in a Loop": wait.Loop(save.Step("turn", motion)),
		} {
			assert.NoError(t, firstPlay(t, save.Step("hit", script)), name)
		}
	}
}

type (
	badge struct {
		Name   string
		secret int
	}
	stamped struct{ at time.Time }
	hidden  struct{ Gold int }
	trusted struct {
		hidden
		At     time.Time
		Huge   *big.Int
		Cache  func() `json:"-"`
		cache  int    `json:"-"` // the tag tells save.Value that the field need not be saved
		None   []int  `json:",omitempty"`
		Any    any
		Spring tween.Spring
		Seen   map[time.Time]badge
	}
)

func valueOf[T any](v T) wait.Instruction { return save.Value("v", &v, wait.Sequence()) }

func TestAValueThatJSONWouldChangeFailsInItsFirstPlay(t *testing.T) {
	type omitted struct {
		Counts map[string]int `json:",omitempty"`
	}
	type shadowed struct {
		hidden
		Gold int
	}
	for want, value := range map[string]wait.Instruction{
		"interface {}: its int would come back as a float64":     valueOf[any](3),
		`["a"][1]: its save_test.badge would come back as a map`: valueOf(map[string][]any{"a": {"x", badge{}}}),
		"save_test.badge.secret: it would come back as zero":     valueOf(badge{secret: 4}),
		"[0].secret: it would come back as zero":                 valueOf([]*badge{{secret: 4}}),
		"stamped.at: it would come back as zero":                 valueOf(stamped{time.Unix(5, 0)}),
		"omitted.Counts: it would come back as zero":             valueOf(omitted{map[string]int{}}),
		"shadowed.hidden.Gold: it would come back as zero":       valueOf(shadowed{hidden{1}, 2}),
		"string: the string is not UTF-8":                        valueOf("caf\xe9"),
		"the key is not UTF-8":                                   valueOf(map[string]int{"caf\xe9": 1}),
		"**int: it would come back as nil":                       valueOf(new(*int)),
	} {
		err := firstPlay(t, value)
		assert.ErrorContains(t, err, `save: cannot store value "v": JSON would change`)
		assert.ErrorContains(t, err, want)
	}
}

func TestAValueThatJSONKeepsOrThatIsTrustedIsStored(t *testing.T) {
	v := trusted{
		hidden: hidden{3}, At: time.Now(), Huge: big.NewInt(5), Cache: pay, cache: 1, None: []int{},
		Any: map[string]any{"a": []any{1.5, "b", nil}}, Seen: map[time.Time]badge{time.Now(): {Name: "zero secret"}},
	}
	v.Spring.Period = time.Second
	assert.NoError(t, firstPlay(t, save.Value("v", &v, v.Spring.To(1))))
}

func TestErrorsStayShortWhateverTheNames(t *testing.T) {
	long := strings.Repeat("\U0010ffff", 1<<14)
	step := func(inner wait.Instruction) wait.Instruction { return save.Step(long, inner) }
	empty, frame, number := step(wait.Sequence()), wait.Frame(), json.Number(long)
	errs := map[string]error{}
	for name, script := range map[string]wait.Instruction{
		"a name again":      wait.Sequence(empty, save.Step("b", frame), empty),
		"after a choice":    wait.Sequence(wait.Try(nil, wait.Named(long, frame)), empty),
		"a choice not last": wait.Sequence(wait.Try(nil, empty), empty),
		"inside an All":     wait.All(wait.Try(nil, empty)),
		"after a Do":        wait.Sequence(wait.Do(pay), empty),
		"a changed value":   save.Value(long, &map[string]any{long: 1}, frame),
		"a value, no JSON":  save.Value(long, &number, frame),
	} {
		g := begin(t, nil, func(*game) wait.Instruction { return step(step(step(step(step(script))))) })
		errs[name] = errors.Join(g.Tick(0), g.Tick(0))
	}
	saved := begin(t, nil, func(*game) wait.Instruction { return wait.Sequence(empty, frame) }).save()
	errs["no value"] = begin(t, saved, func(*game) wait.Instruction { return save.Value(long, new(int), frame) }).Tick(0)
	for name, data := range map[string]string{
		"an unknown field": `{"format": 1, "` + long + `": 1}`,
		"a long format":    `{"format": ` + strings.Repeat("9", 1<<16) + `}`,
		"a long count":     `{"format": 1, "steps": {"` + long + `": {"ended": "` + long + `"}}}`,
	} {
		errs[name] = json.Unmarshal([]byte(data), new(save.Progress))
	}
	for name, call := range map[string]func(){
		"a name that is no text": func() { save.Step(long+"\xff", frame) },
		"no clip":                func() { save.Clip("a", empty) },
	} {
		func() {
			defer func() { errs[name] = fmt.Errorf("%s", recover().(string)) }()
			call()
		}()
	}
	for name, err := range errs {
		require.Error(t, err, name)
		assert.Less(t, len(err.Error()), 1000, name)
	}
}
