package cotrace_test

import (
	"fmt"
	"strings"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotrace"
	"github.com/coframe/coframe/wait"
)

func ExampleRecorder_LastTick() {
	s := co.New()
	defer s.Close()
	rec := cotrace.Start(s, 10_000)
	defer rec.Stop()

	s.Start(co.Script(pathfind)).Named("guard")
	fmt.Println(s.Tick(time.Second / 60))
	fmt.Println(rec.LastTick()[0].Where)
	// Output:
	// <nil>
	// task "guard", cotrace_test.pathfind
}

func ExampleRecorder_WriteText() {
	s := co.New()
	defer s.Close()
	rec := cotrace.Start(s, 1)
	defer rec.Stop()

	var alarm co.Signal
	s.Play(wait.Loop(alarm.UntilFired())).Named("guard").Pause()
	alarm.Fire()

	var text strings.Builder
	fmt.Println(rec.WriteText(&text))
	_, what, _ := strings.Cut(text.String(), ": ") // after the frame and the times
	fmt.Print(what)
	// Output:
	// <nil>
	// task "guard" is paused, and has missed Signal.UntilFired()
}

func ExampleRecorder_WriteReport() {
	s := co.New()
	defer s.Close()
	rec := cotrace.Start(s, 10_000)
	defer rec.Stop()

	var report strings.Builder
	fmt.Println(rec.WriteReport(&report))
	for _, line := range strings.Split(report.String(), "\n") {
		if strings.HasPrefix(line, "==") {
			fmt.Println(line)
		}
	}
	// Output:
	// <nil>
	// == Build ==
	// == Dump ==
	// == Failures: 0 ==
	// == Dearest tasks ==
	// == Events ==
}
