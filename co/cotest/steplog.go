package cotest

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/progress"
)

// A stepLog lists the steps of package save that one play has begun, in order.
type stepLog struct {
	visits []*visit
	frames []int64 // the frames in which a step began or ended
}

// A visit is one run of a step.
type visit struct {
	step     string // its name with the names of the steps around it, as in `"battle" > "turn 3" > "hit"`
	underWay bool
}

func logSteps(h *Harness) *stepLog {
	t, open := new(stepLog), map[hook.Strand[*co.Task]][]*visit{}
	hook.Of(h.Scheduler).Observe(hook.Entered|hook.Left, func(e event) {
		step, isStep := e.Step.Op().(*progress.Step)
		if !isStep || e.Step.N() == 0 { // a step outside any Run has the number 0
			return
		}
		t.frames = append(t.frames, h.Frame())
		if around := open[e.Strand]; e.Kind == hook.Left {
			around[len(around)-1].underWay = false
			open[e.Strand] = around[:len(around)-1]
			return
		}
		v := &visit{step: strconv.Quote(step.StepName()), underWay: true}
		if count := e.Step.N(); count > 1 && step.Turn == 0 {
			v.step += fmt.Sprintf(" (number %d)", count)
		}
		for st := e.Strand; st != nil; st = st.Parent() {
			if around := open[st]; len(around) > 0 {
				v.step = around[len(around)-1].step + " > " + v.step
				break
			}
		}
		t.visits, open[e.Strand] = append(t.visits, v), append(open[e.Strand], v)
	})
	return t
}

// after returns the steps that a loaded game should begin. soFar is the log up to the save, and t is that of a whole play.
func (t *stepLog) after(soFar *stepLog) (ahead []visit) {
	for _, v := range soFar.visits {
		if v.underWay {
			ahead = append(ahead, *v)
		}
	}
	for _, v := range t.visits[min(len(soFar.visits), len(t.visits)):] {
		ahead = append(ahead, visit{step: v.step})
	}
	return ahead
}

// departure names the first step at which the loaded play t has left the expected path.
// It goes by which steps were begun and not by their order, since branches that begin again may pass each other.
func (t *stepLog) departure(expected []visit) string {
	surplus := map[string]int{}
	for _, v := range t.visits {
		surplus[v.step]++
	}
	for _, v := range expected {
		surplus[v.step]--
	}
	missed := slices.IndexFunc(expected, func(v visit) bool { return surplus[v.step] < 0 })
	added := slices.IndexFunc(t.visits, func(v *visit) bool { return surplus[v.step] > 0 })
	const left = "\nThe loaded game left the played one's path at step "
	const remedy = " If a condition or a loop decides that, make it a save.If or a save.While."
	switch {
	case added >= 0 && (missed < 0 || added < missed):
		return left + t.visits[added].step + ", which only the loaded game began." + remedy
	case missed >= 0 && expected[missed].underWay:
		return left + expected[missed].step + ", which was under way and was not finished." + remedy
	case missed >= 0:
		return left + expected[missed].step + ", which it never began." + remedy
	case len(expected) > 0:
		return "\nThe loaded game began the same steps as the played one. Look for an effect that repeats, or state that is not saved."
	}
	return ""
}
