package pairs_test

import (
	"context"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	sessions "github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/wait"
)

// Sessions borrow their tape and their chapter from another scheduler, since the matrix drives the world's own.
func (rows) Sessions() []row {
	return []row{
		leaf("tape.Once", realWork, plainWait, func(w *world) wait.Instruction {
			recording := tape.Record(co.New(), nil)
			return w.work(func(f func(context.Context) error) wait.Instruction {
				return tape.Once(recording, "buy", &w.Result, func(ctx context.Context) (int, error) { return 7, f(ctx) })
			})
		}),
		leaf("session.Chapter.Checkpoint", neverAlone, plainWait, func(w *world) (step wait.Instruction) {
			s, err := sessions.Open(sessions.Options{}, func(c *sessions.Chapter) error {
				step = c.Checkpoint()
				return nil
			})
			require.NoError(w.t, err)
			require.NoError(w.t, s.Close())
			return step
		}),
		leaf("session.Chapter.Checkpoint by hand", atOnce, noWait, func(w *world) wait.Instruction {
			return (&sessions.Chapter{Group: w.stage}).Checkpoint()
		}),
	}
}
