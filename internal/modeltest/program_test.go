package modeltest_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"
)

// unit is a power of two, so that the model's float arithmetic is exact at scales of a half and two.
const unit = time.Duration(1 << 24)

// A node is an instruction. Its code runs in its callback, and its cleanup in its defer or its Stop.
type node struct {
	ID      int
	Kind    string
	N       int
	Kids    []node
	Code    []action
	Cleanup []action
}

// An action is a call that user code or the host makes.
type action struct {
	Kind string
	N, M int
}

type program struct {
	Routines []node
	Posted   []action
	Host     []action

	MaxDepth, MaxSteps int
	Skips              bool
}

var (
	leaves = []string{
		"frame", "frame", "frames", "delta", "end", "timer", "timer", "timer", "forever", "over", "until", "custom",
		"do", "do", "do", "fail", "signal", "signal", "event", "pop", "recv", "done", "idle", "over", "tween", "yoyo", "go", "async",
	}
	wrappers = []string{"lazy", "repeat", "loop", "timeout", "timeout", "try", "try", "unscaled", "unlessSkipped", "pauseDuring", "scaleDuring"}
	parents  = []string{"seq", "seq", "script", "machine", "sequence", "all", "select", "select"}
	calls    = []string{
		"start", "start", "stop", "stopCaller", "stopAll", "closeGroup", "close", "panic", "post", "clear", "scale",
		"pause resume", "pauseCaller resume resume", "pauseGroup resumeGroup", "pause resume pauseGroup resumeGroup",
	}
	wakers = map[string]string{"signal": "fire", "event": "emit", "pop": "push", "recv": "send", "go": "finish", "async": "finish"}

	groupParents = []int{-1, 0, 1, 0}
	scales       = []float64{1, 2, 0.5, 0}
)

type drawer struct {
	t     *rapid.T
	nodes int
	// Each program uses a few kinds only. With all of them, most tasks would be stopped before they met.
	leaves, calls []string
	parents       []string
}

var anyNumber = rapid.Uint32()

// below spreads its results evenly, where rapid leans toward small ones. It still shrinks to 0.
func (d *drawer) below(n int) int {
	const golden = 0x9e3779b97f4a7c15
	return int(uint64(anyNumber.Draw(d.t, ""))*golden>>40) % n
}

func (d *drawer) pick(kinds []string) string { return kinds[d.below(len(kinds))] }

func (d *drawer) pickSome(kinds []string) (some []string) {
	for range 2 + d.below(5) {
		some = append(some, strings.Fields(d.pick(kinds))...)
	}
	return some
}

func (d *drawer) action() action { return action{d.pick(d.calls), d.below(8), d.below(4)} }

func (d *drawer) actions() (code []action) {
	for range max(d.below(4)-1, 0) {
		code = append(code, d.action())
	}
	return code
}

func (d *drawer) node(depth int) node {
	d.nodes++
	n := node{ID: d.nodes, N: d.below(4), Code: d.actions()}
	switch shape := d.below(3 + 2*depth); {
	case shape < 3:
		n.Kind = d.pick(d.leaves)
	case shape == 3:
		n.Kind, n.Kids = d.pick(wrappers), []node{d.node(depth - 1)}
		if n.Kind == "loop" {
			n = loopOf(n.Kids[0])
		}
	default:
		n.Kind = d.pick(d.parents)
		for range 1 + d.below(3) {
			n.Kids = append(n.Kids, d.node(depth-1))
		}
	}
	n.Cleanup = d.actions()
	return n
}

// loopOf returns a Loop whose turns take time, and are few.
func loopOf(step node) node {
	turn := node{Kind: "sequence", Kids: []node{step, {Kind: "timer", N: 1}}}
	return node{Kind: "timeout", N: 6, Kids: []node{{Kind: "loop", Kids: []node{turn}}}}
}

func drawProgram(t *rapid.T) program {
	d := drawer{t: t, parents: parents}
	d.leaves, d.calls = d.pickSome(leaves), append(d.pickSome(calls), "look", "look")
	interrupts := d.below(4) == 1 // whether tweens often interrupt each other
	if interrupts {
		d.leaves = append(d.leaves[:1], "tween", "tween", "yoyo", "do")
		d.calls, d.parents = append(d.calls, "write", "start", "start"), append(slices.Clone(parents), "sequence", "sequence", "all")
	}
	for _, leaf := range d.leaves {
		d.calls = append(d.calls, strings.Fields(wakers[leaf])...)
	}
	p := program{MaxDepth: 10_000, MaxSteps: 1_000_000, Skips: d.below(3) == 1}
	if p.Skips {
		d.calls = append(d.calls, "skip", "skipGroup", d.pick([]string{"skip", "skipGroup", "skipCaller"}))
	}
	if d.below(5) == 1 {
		p.MaxDepth = 1 + d.below(12)
	}
	if d.below(5) == 1 {
		p.MaxSteps = 1 + d.below(20)
		// The scheduler does not count a coroutine's yield of Frame straight after another, which could never run away.
		// And finishJobs would wait for ever for a goroutine that a runaway had kept from beginning.
		d.leaves = append(filter(d.leaves, func(leaf string) bool { return leaf != "frame" && wakers[leaf] != "finish" }), "frames")
	}
	if p.Skips && p.MaxDepth > 12 && p.MaxSteps > 20 { // the model does not count a trigger's levels and steps
		d.parents = slices.Concat(d.parents, slices.Repeat([]string{"skippable"}, 2*d.below(4)))
	}
	p.Posted = d.actions()
	for i := range 1 + d.below(4) {
		routine := d.node(3)
		if interrupts && d.below(3) == 1 {
			routine = loopOf(d.node(1))
		}
		if i > 0 && slices.Contains(d.parents, "skippable") && d.below(2) == 0 {
			routine = d.sceneThatStarts(d.below(i), routine)
		}
		p.Routines = append(p.Routines, routine)
		p.Host = append(p.Host, action{"start", i, d.below(4)})
	}
	for range 4 + d.below(20) {
		if a := d.action(); d.below(2) == 1 && a.Kind != "panic" {
			p.Host = append(p.Host, a)
		} else {
			p.Host = append(p.Host, action{"tick", a.N % 5, 0})
		}
	}
	return p
}

// An engine is the scheduler or the model. Tasks and groups go by number.
type engine interface {
	start(task, group int, n *node)
	call(kind string, task, group, n int)
	look(task, group int) string
	post(f func())
}

// A run is the user's side of a program, and is the same code for both engines.
type run struct {
	program
	engine engine
	log    []string
	tasks  int
	fuel   int
	value  float64 // which all the tweens move
}

func (r *run) logf(format string, args ...any) { r.log = append(r.log, fmt.Sprintf(format, args...)) }

const noTask = -1

// undetermined ends the part of the model's log that the scheduler must match. It marks where a pause may have
// changed whether a task has a turn in a skip's tick; where so many factors stack that floats are no longer exact; and
// where so many starts have been too deep that the scheduler may refuse the rest of a recursion by its place in the code.
const undetermined = "undetermined"

// blurred drops the last digits of a time or a fraction if the program skips. A skip's frames leave thirds
// of a nanosecond on the clocks, which the model does not round as they do. The odd numbers avoid ties.
func (r *run) blurred(v, grain float64) string {
	if r.Skips {
		v = math.Floor(v/grain + 0.3137)
	}
	return fmt.Sprint(v)
}

func (r *run) time(d time.Duration) string { return r.blurred(float64(d), 999_983) }

func (r *run) progress(p float64) string { return fmt.Sprint(r.blurred(p, 1.0/97), p == 1) }

// tweened always drops digits, since the model does not interpolate by the same formula.
func (r *run) tweened() float64 { return math.Floor(r.value*7.1 + 0.3137) }

func (r *run) resultText(res result) string {
	return fmt.Sprint(res.Number, res.Flag, " ", r.time(res.Time), " ", res.Err)
}

func skipLimit(n int) time.Duration { return []time.Duration{40, 0, 1, 3}[n%4] * unit }

func (r *run) execute(e engine) []string {
	r.engine, r.fuel = e, 200
	r.act(noTask, r.Host)
	e.call("close", noTask, 0, 0)
	for task := range r.tasks {
		r.logf("%s", e.look(task, 0))
	}
	return r.log
}

// callback logs that user code of n runs, and runs it.
func (r *run) callback(task int, n *node, what string, code []action) {
	r.logf("%s %s#%d of task %d: %s", what, n.Kind, n.ID, task, r.engine.look(task, n.ID%4))
	r.act(task, code)
}

func (r *run) act(caller int, code []action) {
	for _, a := range code {
		r.fuel--
		if r.fuel < 0 && a.Kind != "tick" {
			continue
		}
		task := a.N % max(r.tasks, 1)
		r.logf("call %v", a)
		switch a.Kind {
		case "start":
			r.tasks++
			r.engine.start(r.tasks-1, a.M, &r.Routines[a.N%len(r.Routines)])
		case "write":
			r.value = float64(a.N) + 0.37
		case "panic":
			panic(fmt.Sprint("panic ", r.fuel))
		case "post":
			r.engine.post(func() { r.act(noTask, r.Posted) })
		case "look":
			r.logf("%s", r.engine.look(task, a.M))
		case "stopCaller":
			r.engine.call("stop", caller, 0, 0)
		case "pauseCaller":
			r.engine.call("pause", caller, 0, 0)
		case "skipCaller":
			r.engine.call("skip", caller, 0, a.N)
		case "emit", "push", "send":
			r.engine.call(a.Kind, task, a.M, r.fuel)
		default:
			r.engine.call(a.Kind, task, a.M, a.N)
		}
		r.logf("return")
	}
}

// routine is the body of a Seq or a Script.
func (r *run) routine(task int, n *node, yield func(kid int) bool) {
	defer r.callback(task, n, "cleanup", n.Cleanup)
	r.callback(task, n, "begin", nil)
	for i := range n.Kids {
		if !yield(i) {
			return
		}
		r.callback(task, n, "resume", n.Code)
	}
}

// asker returns a condition that holds for n.N turns.
func (r *run) asker(task int, n *node) func(dt time.Duration) bool {
	asked := 0
	return func(dt time.Duration) bool {
		r.callback(task, n, "ask "+r.time(dt), n.Code)
		asked++
		return asked <= n.N
	}
}

// hasResult reports whether n stores something, which a Do after it then logs.
func (n *node) hasResult() bool {
	switch n.Kind {
	case "delta", "event", "pop", "recv", "select", "timeout", "try", "async":
		return true
	}
	return false
}

func (n *node) jobError() error {
	if n.N == 3 {
		return fmt.Errorf("error %d", n.ID)
	}
	return nil
}

// trigger is that of a Skippable, whose step is its first kid.
func (n *node) trigger() *node {
	if len(n.Kids) > 1 {
		return &n.Kids[1]
	}
	return &node{Kind: "timer", N: 1}
}

func (n *node) duration() time.Duration { return time.Duration(n.N) * unit }

func (a action) String() string { return fmt.Sprint(a.Kind, a.N, ".", a.M) }

func (n node) String() string {
	return fmt.Sprintf("%s#%d(%d code%v cleanup%v %v)", n.Kind, n.ID, n.N, n.Code, n.Cleanup, n.Kids)
}
