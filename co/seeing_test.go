package co_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func findPath(await co.Await) {
	await(wait.Named("route", wait.Fail(errBoom)))
}

func spin(await co.Await) {
	for {
		await(wait.Seconds(0))
	}
}

func TestAFailureSaysWhere(t *testing.T) {
	r := testkit.New(t, co.MaxSteps(50))
	task := r.Play(wait.Named("quest", wait.All(co.Call(findPath)))).Named("guard")
	assert.Regexp(t, `^co: task "guard".*"quest".*"route".*co_test.findPath \(seeing_test.go:\d+\): boom$`, r.Tick(0).Error())
	assert.Same(t, errBoom, task.Err())

	r.Start(co.Script(spin))
	assert.Regexp(t, `co_test.spin \(seeing_test.go:\d+\)`, r.Tick(0).Error())
}

func awaitKey(await co.Await, key *co.Signal) { await(wait.Named("red key", key.UntilFired())) }

func TestDumpNamesGroupsStepsCallersAndCircles(t *testing.T) {
	r := testkit.New(t)
	quests := r.NewGroup().Named("quests")
	quests.Start(co.Script(func(await co.Await) { awaitKey(await, new(co.Signal)) }))
	quests.Play(tween.To(new(int), 240, 3*time.Second, tween.OutBack))
	var first *co.Task
	second := r.Play(wait.Sequence(wait.Frame(), wait.Lazy(func() wait.Instruction { return first.UntilDone() }))).Named("second")
	first = r.Play(second.UntilDone()).Named("first")
	r.Pass(2 * time.Second)

	var text strings.Builder
	require.NoError(t, r.Dump(&text))
	for _, want := range []string{
		`group "quests" at 2s`,
		`"red key".*: Signal.UntilFired\(\) for 2s, in co_test.awaitKey \(seeing_test.go:\d+\), from co_test.TestDumpNames`,
		`tween.To\(240, 3s, OutBack\) for 2s, 1s left`,
		`these wait for each other: task "(first|second)", task "(first|second)"`,
	} {
		assert.Regexp(t, want, text.String())
	}
}
