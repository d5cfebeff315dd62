package save_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

func containsOrder(saved []byte) bool { return bytes.Contains(saved, []byte(`"order"`)) }

// withCount returns the save as it would be if its first count, which is 1, had reached n.
func withCount(t *testing.T, saved []byte, n int64) []byte {
	require.Contains(t, string(saved), `"ended":"1"`)
	saved = bytes.Replace(saved, []byte(`"ended":"1"`), fmt.Appendf(nil, `"ended":"%d"`, n), 1)
	content := regexp.MustCompile(`,"check":"\w+"`).ReplaceAll(saved, nil)
	return fmt.Appendf(nil, `%s,"check":"%08x"}`, content[:len(content)-1], crc32.ChecksumIEEE(content))
}

var wrappers = map[string]wrapper{
	"none":     func(in wait.Instruction) wait.Instruction { return in },
	"Named":    func(in wait.Instruction) wait.Instruction { return wait.Named("n", in) },
	"Unscaled": wait.Unscaled,
	"all":      func(in wait.Instruction) wait.Instruction { return wait.Named("n", wait.Unscaled(wait.Named("m", in))) },
}

func TestAStepOfAWrappedDoHasEndedEvenIfItStopsItsTask(t *testing.T) {
	for name, wrap := range wrappers {
		for call, step := range map[string]func(wait.Instruction) wait.Instruction{
			"Step":  func(do wait.Instruction) wait.Instruction { return save.Step("pay", do) },
			"Value": func(do wait.Instruction) wait.Instruction { return save.Value("pay", new(int), do) },
			"If":    func(do wait.Instruction) wait.Instruction { return save.If("pay", always, do) },
			"Lazy": func(do wait.Instruction) wait.Instruction {
				return save.Step("pay", wait.Lazy(func() wait.Instruction { return do }))
			},
		} {
			paid := 0
			script := func(g *game) wait.Instruction { return step(wrap(wait.Do(func() { paid++; g.StopAll() }))) }
			begin(t, begin(t, nil, script).save(), script)
			assert.Equal(t, 1, paid, "%s of %s", call, name)
		}

		paid := 0
		script := func(g *game) wait.Instruction {
			return save.While("pay", func() bool { return paid == 0 }, wrap(wait.Do(func() { paid++; g.StopAll() })))
		}
		begin(t, begin(t, nil, script).save(), script)
		assert.Equal(t, 1, paid, "While of %s", name)
	}
}

func TestAStepOfADoCountsOnceTowardMaxSteps(t *testing.T) {
	g := begin(t, nil, func(*game) wait.Instruction { return wait.Repeat(90, save.Step("a", wait.Do(func() {}))) }, co.MaxSteps(100))
	assert.NoError(t, g.task.Err())
}

func TestALoopOfAWrappedStepLoadsAtOnce(t *testing.T) {
	for name, wrap := range wrappers {
		for _, step := range []wait.Instruction{
			save.Timer("a", time.Second),
			save.If("a", always, wait.Seconds(1)),
			save.Clip("a", wrap(tween.NewClip(tween.Lasts(time.Second)).FromStart())),
		} {
			loop := func(*game) wait.Instruction { return wrap(wait.Loop(wrap(step))) }
			g := begin(t, nil, loop)
			g.Pass(time.Second)
			saved := g.save()

			g = begin(t, withCount(t, saved, 1<<50), loop)
			g.Pass(5 * time.Second)
			assert.NoError(t, json.Unmarshal(g.save(), new(save.Progress)), "it has counted on from the largest count")

			g = begin(t, withCount(t, saved, 1<<30), func(*game) wait.Instruction { return wait.Repeat(1<<30+2, wrap(step)) })
			assert.Equal(t, 2, g.TicksUntilDone(g.task, time.Second), "%v, %s", step, name)
		}
	}
}

func TestALoadThatLeavesOutTooManyStepsIsARunaway(t *testing.T) {
	if testing.Short() {
		t.Skip("it leaves out 10 million steps")
	}
	rest, reached := save.Timer("rest", time.Second), 0
	script := func(*game) wait.Instruction {
		return wait.Try(nil, wait.Loop(wait.Lazy(func() wait.Instruction { reached++; return rest })))
	}
	g := begin(t, nil, script)
	g.Pass(time.Second)
	reached = 0
	err := begin(t, withCount(t, g.save(), 1<<50), script).Tick(0)
	require.ErrorIs(t, err, co.ErrRunaway)
	assert.ErrorContains(t, err, `"rest" ended 1125899906842624 times: make its loop a save.While`)
	assert.Equal(t, 10_000_001, reached)
}

func TestAValueThatIsNotUTF8ComesBackWhole(t *testing.T) {
	for _, text := range []string{"\"\xff\"", "{\"\xc3\":\"\uFFFD\xed\xa0\x80\"}", `"base64:AA=="`} {
		raw := json.RawMessage(text)
		script := func(*game) wait.Instruction {
			return wait.Sequence(save.Value("raw", &raw, wait.Sequence()), wait.Forever())
		}
		saved := begin(t, nil, script).save()
		raw = nil
		begin(t, saved, script)
		assert.Equal(t, text, string(raw))
	}
}

func TestStepsTooDeepToLoadAreNotSaved(t *testing.T) {
	nested := func(depth int) *game {
		return begin(t, nil, func(*game) wait.Instruction {
			step := wait.Forever()
			for range depth {
				step = save.Step("a", step)
			}
			return step
		})
	}
	require.NoError(t, json.Unmarshal(nested(4950).save(), new(save.Progress)))
	_, err := nested(5100).progress.MarshalJSON()
	assert.ErrorContains(t, err, "nested over 4950 deep")
}
