package co

import "github.com/coframe/coframe/internal/labels"

// A scheduler's goroutines take the pprof labels of their host: see package workers. While a recorder runs,
// whichever goroutine runs a task has the label "task" as well, and so has the goroutine of a job that it begins.

type labelling struct {
	recorders int
	host      labels.Set // the host's labels, as they were when the outermost call began
}

// taskLabels are made when a task first runs, and again if its name or the host's labels have changed.
type taskLabels struct{ host, set labels.Set }

func (c controls) LabelGoroutines(on bool) {
	s := c.s
	if s.calls == 0 || s.labelling.recorders == 0 {
		s.labelling.host = labels.Current()
	}
	if on {
		s.labelling.recorders++
	} else {
		s.labelling.recorders--
	}
	for _, t := range s.root.tasksAfter(0) {
		s.relabel(t)
	}
	s.labelsOf(s.running).Apply()
}

// relabel gives the task's workers the labels that they should now have.
func (s *Scheduler) relabel(t *Task) {
	t.strand.walk(func(st *strand) {
		if st.worker == nil {
			return
		}
		st.worker.SetLabels(s.labelsOf(st))
		if !s.onStack(st) { // a worker that is running takes its labels at its next yield
			s.pool.Do(func() { st.worker.Trace(0) })
		}
	})
}

// rename is called when a task that is not done has been given a name.
func (s *Scheduler) rename(t *Task) {
	t.extra.labels = taskLabels{}
	if s.labelling.recorders == 0 {
		return
	}
	if s.calls == 0 {
		s.labelling.host = labels.Current()
	}
	s.relabel(t)
	s.labelsOf(s.running).Apply()
}

// labelsOf returns the labels for the goroutine that runs st, which may be nil.
func (s *Scheduler) labelsOf(st *strand) labels.Set {
	host := s.labelling.host
	if st == nil || s.labelling.recorders == 0 {
		return host
	}
	x := st.task.extras()
	if x.labels.set == (labels.Set{}) || x.labels.host != host {
		name := x.name
		if name == "" {
			name = st.task.labelIn(nil)
		}
		x.labels = taskLabels{host, host.With("task", name)}
	}
	return x.labels.set
}
