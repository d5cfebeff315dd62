package pairs_test

import (
	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

func (rows) Wakers() []row {
	return []row{
		leaf("co.Signal.UntilFired", wakeUp, plainWait, func(w *world) wait.Instruction {
			var signal co.Signal
			w.later(signal.Fire)
			return signal.UntilFired()
		}),
		leaf("co.Event.UntilFired", wakeUp, plainWait, func(w *world) wait.Instruction {
			var event co.Event[int]
			w.later(func() { event.Fire(7) })
			return event.UntilFired(&w.Result)
		}),
		leaf("co.Queue.Pop", wakeUp, plainWait, func(w *world) wait.Instruction {
			var queue co.Queue[int]
			w.later(func() { queue.Push(7) })
			return queue.Pop(&w.Result)
		}),
		leaf("co.Queue.Pop of what All had shown", wakeUp, plainWait, func(w *world) wait.Instruction {
			var saved, loaded co.Queue[int]
			saved.Push(7)
			w.later(func() {
				for v := range saved.All() {
					loaded.Push(v)
				}
			})
			return loaded.Pop(&w.Result)
		}),
		leaf("co.Queue.Pop of a kept value", atOnce, plainWait, func(w *world) wait.Instruction {
			var queue co.Queue[int]
			queue.Push(7)
			return queue.Pop(&w.Result)
		}),
		leaf("co.Task.UntilDone", wakeUp, plainWait, func(w *world) wait.Instruction {
			return w.later(w.getReady).UntilDone()
		}),
		leaf("co.Group.UntilIdle", wakeUp, plainWait, func(w *world) wait.Instruction {
			crowd := w.stage.NewGroup()
			w.laterIn(crowd, w.getReady)
			return crowd.UntilIdle()
		}),
		leaf("co.Scheduler.UntilIdle", neverAlone, plainWait, func(w *world) wait.Instruction {
			w.aside.Play(wait.Forever())
			return w.s.UntilIdle()
		}),
	}
}

func (rows) Scripts() []row {
	type step = wait.Instruction
	return []row{
		wrapper("co.Call", hasOwnEnd, noChoice, playsInSkips, called),
		wrapper("co.Call inside another", hasOwnEnd, noChoice, playsInSkips, func(w *world, s step) step { return called(w, called(w, s)) }),
	}
}

func (rows) Durings() []row {
	type step = wait.Instruction
	return []row{
		wrapper("co.Group.PauseDuring", hasOwnEnd, noChoice, playsInSkips, func(w *world, s step) step { return w.aside.PauseDuring(s) }),
		wrapper("co.Group.ScaleDuring", hasOwnEnd, noChoice, playsInSkips, func(w *world, s step) step { return w.aside.ScaleDuring(3, s) }),
		wrapper("co.Scheduler.ScaleDuring", hasOwnEnd, noChoice, playsInSkips, func(w *world, s step) step { return w.s.ScaleDuring(1, s) }),
	}
}

func called(w *world, step wait.Instruction) wait.Instruction {
	return co.Call(func(await co.Await) {
		defer w.hold()()
		await(step)
	})
}
