package co_test

import (
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

// A branch has a goroutine of its own. These tests cover the two places where a user can tell.

var threadOptions = map[string]co.Option{"any thread": {}, "SameThread": co.SameThread()}

func TestGoexitInABranchUnwindsThatBranchAndCloseUnwindsTheRestInOrder(t *testing.T) {
	for exits, restOfTask := range [][]string{
		{"inner 2", "branch 2", "inner 1", "branch 1", "parent", "grandparent"},
		{"inner 2", "branch 2", "inner 0", "branch 0", "parent", "grandparent"},
		{"inner 1", "branch 1", "inner 0", "branch 0", "parent", "grandparent"},
	} {
		for thread, opt := range threadOptions {
			t.Run(fmt.Sprint("branch ", exits, " on ", thread), func(t *testing.T) {
				r := testkit.New(t, opt)
				branches := make([]wait.Instruction, 3)
				for i := range branches {
					inner := wait.For(func(yield yielder) {
						defer r.Note("inner", i)
						for yield(wait.Frame()) {
							if i == exits {
								runtime.Goexit()
							}
						}
					})
					branches[i] = r.Guarded(fmt.Sprint("branch ", i), inner)
				}
				r.Play(r.Guarded("older task", wait.Forever()))
				r.Play(r.Guarded("grandparent", r.Guarded("parent", wait.All(branches...))))
				r.Play(r.Guarded("newer task", wait.Forever()))

				returned := make(chan bool)
				go func() {
					defer close(returned)
					_ = r.Tick(frame)
					returned <- true
				}()
				require.False(t, <-returned)
				r.Expect(fmt.Sprint("inner ", exits), fmt.Sprint("branch ", exits))

				require.NoError(t, r.Close())
				r.Expect(append(restOfTask, "newer task", "older task")...) // the task that was exiting goes first
				assert.Zero(t, testkit.Goroutines())
			})
		}
	}
}

// A patrol notes the line of each of its calls, for comparison with a dump.
type patrol struct{ lines map[string]int }

// at returns await, having noted the caller's line.
func (p patrol) at(function string, await co.Await) co.Await {
	_, _, p.lines[function], _ = runtime.Caller(1)
	return await
}

func (p patrol) round(await co.Await) { p.split(p.at("round", await)) }

func (p patrol) split(await co.Await) {
	p.at("split", await)(wait.All(co.Call(p.walk), wait.Seconds(9), co.Call(p.listen)))
}

func (p patrol) walk(await co.Await) { p.stride(p.at("walk", await)) }

func (p patrol) stride(await co.Await) { p.at("stride", await)(wait.Seconds(5)) }

func (p patrol) listen(await co.Await) { p.at("listen", await)(wait.Forever()) }

func (p patrol) frames(functions ...string) (frames []string) {
	for _, f := range functions {
		frames = append(frames, fmt.Sprintf("co_test.patrol.%s (branch_stack_test.go:%d)", f, p.lines[f]))
	}
	return frames
}

func TestDumpShowsAParentAndEachBranchInTheirOwnFunctionsOnly(t *testing.T) {
	anyFrame := regexp.MustCompile(`\S+ \(\S+\.go:\d+\)`)
	for thread, opt := range threadOptions {
		t.Run(thread, func(t *testing.T) {
			r := testkit.New(t, opt)
			p := patrol{lines: map[string]int{}}
			r.Start(co.Script(p.round)).Named("guard")
			r.Frames(1)

			var dump strings.Builder
			require.NoError(t, r.Dump(&dump))
			for label, want := range map[string][]string{
				`task "guard"`: p.frames("split", "round"),
				"branch 0":     p.frames("stride", "walk"),
				"branch 1":     nil,
				"branch 2":     p.frames("listen"),
			} {
				line := regexp.MustCompile(`(?m)^ *` + label + `.*$`).FindString(dump.String())
				require.NotEmpty(t, line, "no line for %s in\n%s", label, &dump)
				assert.Equal(t, want, anyFrame.FindAllString(line, -1), line)
			}
		})
	}
}
