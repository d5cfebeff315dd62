package preview

import (
	"context"
	"errors"
	"fmt"
	"image"
	"runtime/debug"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/wait/tune"
)

// A variant is a scene with the values, inputs and choices of one request. Every replay of it is the same.
type variant struct {
	scene  Scene
	link   link
	values *sheet.Values // the file's, and the link's over them
	shared bool          // other scenes may use the link's changes
	lock   *sceneLock

	requester requester
	key       string // is the same for two requests only if their replays are
	idle      bool   // the viewer is not waiting for it
}

// explain returns the text of the scene's failure.
func (v variant) explain(err error) string { return v.requester.failureOf(v.scene, err) }

// A replay is one run of a variant, forward from time 0.
type replay struct {
	variant
	ctx     context.Context
	stage   *Stage
	player  *co.Player
	frame   int
	placed  []placement // those still to come
	notices notices

	animators *animators
	tape      *tapeReplay // nil unless Setup has called Replay

	beforeClose func()                    // may be nil
	onTape      func(*hook.Hub[*co.Task]) // is told of the scheduler of a tape before any task starts on it; may be nil
}

// newReplay returns a replay that has not begun. The listener is told what the scene reads from its sheet.
func (v variant) newReplay(ctx context.Context, listener sheet.Listener) *replay {
	r := &replay{variant: v, ctx: ctx, stage: &Stage{}}
	r.stage.replay, r.stage.picked = r, v.link.choices
	r.player = co.NewPlayer(time.Second/rate, func(g *co.Group) { r.stage.Group = g })
	r.animators = newAnimators(r.player.Now)
	r.stage.sheet = (*tune.Sheet)(sheet.New(v.values, stageListener{listener, r.animators}))
	for _, p := range v.link.actions {
		if p.frame <= v.scene.lastFrame() {
			r.placed = append(r.placed, p)
		} else {
			r.notices.addf("The action %q is placed after the end. It is ignored.", p.action)
		}
	}
	return r
}

// newReadReplay is newReplay for one that notes what the scene reads.
func (v variant) newReadReplay(ctx context.Context) (*replay, *readings) {
	read := &readings{byName: map[sheet.Name]*reading{}}
	r := v.newReplay(ctx, read)
	read.animators = r.animators
	return r, read
}

// replay is for a use that needs nothing but the replay itself.
func (v variant) replay(ctx context.Context, use func(*replay) error) error {
	r := v.newReplay(ctx, ignoreReadings{})
	return r.run(func() error { return use(r) })
}

// acquire waits for the scene lock, unless the scene cannot be played at all.
func (v variant) acquire(ctx context.Context) error {
	if err := v.scene.check(); err != nil {
		return err
	}
	return v.lock.acquire(ctx, v.scene.Name, v.idle)
}

// run waits for the scene lock, sets the scene up, and calls use at frame 0.
// However use ends, the tasks are then stopped and the clean-ups run.
func (r *replay) run(use func() error) (err error) {
	if err := r.acquire(r.ctx); err != nil {
		return err
	}
	defer r.lock.release()
	defer func() { err = errors.Join(err, r.close()) }()
	if err := r.begin(); err != nil {
		return err
	}
	return guard(use)
}

// begin brings the replay to its frame 0. The scene lock must be held.
func (r *replay) begin() error {
	r.lock.closeKept()
	return guard(func() error {
		if err := r.scene.Setup(r.stage); err != nil {
			return fmt.Errorf("in Setup: %w", err)
		}
		if err := r.act(); err != nil || r.link.solo.rig == "" || r.tape != nil {
			return err
		}
		return r.beginSolo()
	})
}

func (r *replay) close() error {
	if r.beforeClose != nil {
		r.beforeClose()
	}
	errs := []error{r.player.Close()}
	if r.tape != nil {
		errs = append(errs, r.tape.scheduler.Close())
	}
	for st := r.stage; len(st.cleanups) > 0; {
		last := len(st.cleanups) - 1
		f := st.cleanups[last]
		st.cleanups = st.cleanups[:last]
		errs = append(errs, guard(func() error { f(); return nil }))
	}
	return errors.Join(errs...)
}

// guard returns the panic of the scene's code as an error.
func guard(f func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = &co.PanicError{Value: value, Stack: debug.Stack()}
		}
	}()
	return f()
}

// act runs the actions that are placed at this frame, and returns what has failed since the tick.
func (r *replay) act() error {
	for ; len(r.placed) > 0 && r.placed[0].frame == r.frame; r.placed = r.placed[1:] {
		name := r.placed[0].action
		if i := find(r.stage.actions, name); i >= 0 {
			r.stage.actions[i].value()
		} else if !r.animators.input(r.stage, name) {
			r.notices.addf("The link places the unknown action %q. It is ignored.", name)
		}
	}
	return markRead(r.player.Seek(r.player.Now()))
}

// markRead keeps a scheduler from logging its error as ignored. The page is told of the error only after the scheduler has closed.
func markRead(err error) error {
	if err != nil {
		_ = err.Error()
	}
	return err
}

// frameLimit returns the last frame that the replay can come to.
func (r *replay) frameLimit() int {
	if r.tape != nil {
		return r.tape.frames
	}
	return maxFrame
}

// seek plays on to a frame, or as near to it as the replay can come.
func (r *replay) seek(frame int) error {
	for r.frame < min(frame, r.frameLimit()) {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		r.lock.noteProgress()
		r.frame++
		if err := r.step(); err != nil {
			return err
		}
	}
	return nil
}

// step brings the scene from the frame before to r.frame.
func (r *replay) step() error {
	if r.animators.solo != nil {
		return r.moveSolo()
	}
	if r.tape != nil {
		r.tape.step(r.frame)
	} else if err := r.player.Step(); err != nil {
		return markRead(err)
	}
	return r.act()
}

// isOver reports whether this frame is the last.
func (r *replay) isOver() bool {
	switch as := r.animators; {
	case as.solo != nil:
		return as.solo.At >= min(as.soloState().Length, maxLength)
	case r.tape != nil && r.frame == r.tape.frames:
		return true
	case r.scene.Length > 0:
		return r.frame >= r.scene.lastFrame()
	default:
		return r.tape == nil && r.player.Done() && len(r.placed) == 0 && time.Duration(r.frame)*time.Second/rate >= as.busyUntil
	}
}

// playToEnd calls each at every frame from this one to the scene's last.
func (r *replay) playToEnd(each func()) error {
	for {
		each()
		switch {
		case r.isOver():
			return nil
		case r.frame == r.frameLimit():
			return errEndless
		}
		if err := r.seek(r.frame + 1); err != nil {
			return err
		}
	}
}

// length returns the scene's Length, or 0 if only a replay can tell how long this variant lasts.
func (v variant) length() time.Duration {
	if v.link.solo.rig != "" {
		return 0
	}
	return v.scene.Length
}

// measure returns the scene's last frame.
func (v variant) measure(ctx context.Context) (last int, err error) {
	if v.length() != 0 {
		return v.scene.lastFrame(), v.scene.check()
	}
	err = v.replay(ctx, func(r *replay) error { return r.playToEnd(func() { last = r.frame }) })
	return last, err
}

func (r *replay) draw() (*image.RGBA, error) {
	picture, err := r.drawOnce()
	if err == nil && r.animators.soloIsHidden() {
		return r.drawRevealed()
	}
	return picture, err
}

func (r *replay) drawOnce() (*image.RGBA, error) {
	dst := image.NewRGBA(image.Rectangle{Max: r.scene.Size})
	if r.stage.draw == nil {
		r.notices.addf("The scene never calls Draw, so its picture is empty.")
		return dst, nil
	}
	if err := r.animators.noteDrawn(func() error { return guard(func() error { return r.stage.draw(dst) }) }); err != nil {
		return nil, fmt.Errorf("in Draw: %w", err)
	}
	return dst, nil
}
