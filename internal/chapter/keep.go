package chapter

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/tapefile"
	"github.com/coframe/coframe/wait"
)

// Keep is session.Chapter.Keep.
func (r *Run) Keep(state any) error {
	switch v := reflect.ValueOf(state); {
	case !r.beginning:
		panic("session.Chapter.Keep: begin has returned: call Keep at the start of begin")
	case r.kept != nil:
		panic("session.Chapter.Keep: it has been called already: put all that a checkpoint stores in one struct")
	case r.Port().HasHadTask():
		panic("session.Chapter.Keep: a task has started, and may have read the state before it was loaded: call Keep first")
	case v.Kind() != reflect.Pointer || v.IsNil():
		panic(fmt.Sprintf("session.Chapter.Keep: state is a %T: pass a pointer that is not nil, such as &game.State", state))
	}
	r.kept = state
	err := loadState(r.checkpoint, state)
	if err == nil {
		_, err = r.marshalKept()
	}
	if err != nil {
		r.keepErr = tapefile.Errorf("session.Chapter.Keep: %w", err)
	}
	return r.keepErr
}

// marshalKept returns a panic in the user's MarshalJSON as an error.
func (r *Run) marshalKept() (text []byte, err error) {
	panicked := r.Port().SetUp(func() { text, err = json.Marshal(r.kept) })
	if err = errors.Join(panicked, err); err != nil {
		return nil, fmt.Errorf("the kept state cannot be marshalled: %w", err)
	}
	return text, nil
}

// NextCheckpoint returns the JSON of the kept state. If the game keeps none, it returns the checkpoint that the run began from.
func (r *Run) NextCheckpoint() (string, error) {
	if r.kept == nil {
		return r.checkpoint, nil
	}
	text, err := r.marshalKept()
	return Text(text), err
}

// Hash puts a hash of the kept state on a tape that is recording. It also marks the inputs before it as whole: see Scan.
func (r *Run) Hash() { r.hash(struct{}{}) }

// hashOfKept returns "" for a state that has no JSON just now. Tapes store the result.
func (r *Run) hashOfKept() string {
	text, err := r.marshalKept()
	if err != nil {
		return ""
	}
	sum := sha256.Sum256(tapefile.SameOnAnyGo(text))
	return hex.EncodeToString(sum[:8])
}

// UntilCheckpoint is session.Chapter.Checkpoint. r is nil for a chapter that was made by hand.
func (r *Run) UntilCheckpoint() wait.Instruction {
	return wait.Instruction(instr.New(checkpointWait{r}, 0))
}

type checkpointWait struct{ run *Run }

func (checkpointWait) Kind() instr.Kind      { return instr.KindLazy }
func (checkpointWait) Describe(int64) string { return "Checkpoint()" }

// Build returns a wait that ends only with the scheduler.
func (w checkpointWait) Build(int64) instr.Instruction {
	if w.run == nil || w.run.beginning {
		return instr.Instruction(wait.Sequence())
	}
	w.run.AskForCheckpoint()
	return instr.Instruction(wait.Named("checkpoint", wait.Forever()))
}

// AskForCheckpoint has CheckpointIsDue say true as soon as it can.
func (r *Run) AskForCheckpoint() { r.wantsCheckpoint = true }

// CheckpointIsDue reports whether one has been asked for, and need not wait for a catch-up or a tape.Once.
func (r *Run) CheckpointIsDue() bool { return r.wantsCheckpoint && r.onces == 0 && !r.Tape.Playing() }
