package clip

import (
	"slices"
	"time"
)

// A play's tracks stand as of the last frame. One that takes over from a post or a timer first brings
// the earlier one to that very instant, or taking over in every frame would lose every frame's time.

// catchUp brings each running play that has the playhead of c, or of a clip that is nested in it, to this instant.
func (c *Clip) catchUp() {
	if c.isPlayed() {
		c.writer.catchUp()
	}
	for i := range c.rows {
		if r := &c.rows[i]; r.Kind == Nested {
			r.Inner.catchUp()
		}
	}
}

func (c *Clip) isPlayed() bool { return c.writer != nil && c.writer.runner != nil }

// anyMember reports whether is returns true for c, or for a clip that is nested in it.
func (c *Clip) anyMember(is func(*Clip) bool) bool {
	return is(c) || slices.ContainsFunc(c.rows, func(r row) bool { return r.Kind == Nested && r.Inner.anyMember(is) })
}

// now returns the play's own time at this very instant.
func (p *play) now() time.Duration {
	if p.runner == nil || p.at == p.to {
		return p.shown
	}
	return p.along(min(p.runner.Now()-p.legBegan, (p.to - p.at).Abs()))
}

// catchUp brings the play's tracks to this instant. It leaves a variable alone that the user has written since the last frame.
func (p *play) catchUp() {
	now := p.now()
	if now == p.shown || !p.hasPlayhead() {
		return
	}
	type written struct {
		target Target
		value  uint64
	}
	var usersOwn []written
	parts := p.clip.layout.parts
	for i := range parts {
		if pt := &parts[i]; pt.writes(p, p.shown) && pt.target.Get() != p.fade.valueAt(pt, i, p.shown) {
			usersOwn = append(usersOwn, written{pt.target, pt.target.Get()})
		}
	}
	p.show(now, false)
	for _, w := range usersOwn {
		w.target.Set(w.value)
	}
}
