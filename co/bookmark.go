package co

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/progress"
)

// A cursor is the only implementation of bookmark. It passes the core's calls on to package progress,
// which keeps the record of a saved script and makes the checks.
type cursor struct{ *progress.Cursor }

// cursor returns where st stands in its saved script, or nil outside any save.Run.
func (st *strand) cursor() *progress.Cursor {
	if !st.saving {
		return nil
	}
	return st.bookmark().(cursor).Cursor
}

func (st *strand) setCursor(c *progress.Cursor) { st.setBookmark(bookmarkAt(c)) }

func bookmarkAt(c *progress.Cursor) bookmark {
	if c == nil {
		return nil
	}
	return cursor{c}
}

func (c cursor) passWait(wait instr.Instruction) error  { return c.PassWait(wait) }
func (c cursor) join(around instr.Instruction) bookmark { return bookmarkAt(c.Join(around)) }

func (c cursor) nest(around instr.Instruction, branch int) bookmark {
	return bookmarkAt(c.Nest(around, branch))
}

func (c cursor) beginCountdown(length time.Duration) time.Duration { return c.BeginCountdown(length) }
func (c cursor) endCountdown()                                     { c.EndCountdown() }
func (c cursor) countdownIsDue() bool                              { return c.CountdownIsDue() }

func (c cursor) followTimer(t *timer) {
	c.followMotion(t.Owner)
	c.FollowTimer(t)
}

func (c cursor) letTimerGo(t *timer) {
	if c.LetTimerGo(t) {
		c.endMotion(t.Owner)
	}
}
