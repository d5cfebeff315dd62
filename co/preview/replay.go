package preview

import (
	"context"
	"errors"
	"fmt"
	"image"
	"runtime/debug"
	"time"

	"github.com/coframe/coframe/co"
)

// A replay is one run of a scene, forward from time 0.
type replay struct {
	scene  Scene
	stage  *Stage
	player *co.Player
	frame  int
	cues   []cue // those still to come
}

// replayScene sets the scene up as the link has it, and gives that to use at frame 0.
// However use ends, the tasks are then stopped and the clean-ups run.
func replayScene(scene Scene, l link, use func(*replay) error) (st *Stage, err error) {
	r := &replay{scene: scene, stage: &Stage{tuning: l.tuning}}
	if err := scene.check(); err != nil {
		return r.stage, err
	}
	for _, c := range l.cues {
		if c.frame <= scene.lastFrame() {
			r.cues = append(r.cues, c)
		} else {
			r.stage.noticef("The action %q is placed after the end. It is ignored.", c.action)
		}
	}
	r.player = co.NewPlayer(time.Second/rate, func(g *co.Group) { r.stage.Group = g })
	defer func() { err = errors.Join(err, r.close()) }()
	return r.stage, guard(func() error {
		if err := scene.Setup(r.stage); err != nil {
			return fmt.Errorf("in Setup: %w", err)
		}
		if err := r.act(); err != nil {
			return err
		}
		return use(r)
	})
}

func (r *replay) close() error {
	errs := []error{r.player.Close()}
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
	for ; len(r.cues) > 0 && r.cues[0].frame == r.frame; r.cues = r.cues[1:] {
		name := r.cues[0].action
		if i := find(r.stage.actions, name); i >= 0 {
			r.stage.actions[i].value()
		} else {
			r.stage.noticef("The link places the unknown action %q. It is ignored.", name)
		}
	}
	return r.player.Seek(r.player.Now())
}

func (r *replay) seek(ctx context.Context, frame int) error {
	for r.frame < frame {
		if err := ctx.Err(); err != nil {
			return err
		}
		r.frame++
		if err := r.player.Step(); err != nil {
			return err
		}
		if err := r.act(); err != nil {
			return err
		}
	}
	return nil
}

// playToEnd calls each at every frame from this one to the scene's last.
func (r *replay) playToEnd(ctx context.Context, each func()) error {
	for each(); r.scene.Length > 0 || !r.player.Done() || len(r.cues) > 0; each() {
		if r.frame == r.scene.lastFrame() {
			if r.scene.Length > 0 {
				break
			}
			return errEndless
		}
		if err := r.seek(ctx, r.frame+1); err != nil {
			return err
		}
	}
	return nil
}

// measure returns the scene's last frame.
func measure(ctx context.Context, scene Scene, l link) (last int, err error) {
	if scene.Length != 0 {
		return scene.lastFrame(), scene.check()
	}
	_, err = replayScene(scene, l, func(r *replay) error { return r.playToEnd(ctx, func() { last = r.frame }) })
	return last, err
}

func (r *replay) draw() (*image.RGBA, error) {
	dst := image.NewRGBA(image.Rectangle{Max: r.scene.Size})
	if r.stage.draw == nil {
		r.stage.noticef("The scene never calls Draw, so its picture is empty.")
	} else if err := r.stage.draw(dst); err != nil {
		return nil, fmt.Errorf("in Draw: %w", err)
	}
	return dst, nil
}
