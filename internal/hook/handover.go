package hook

// A Batcher is the Controls of a scheduler that can make many calls in one hand-over.
type Batcher interface {
	// InOneHandOver calls f on the goroutine that switches to coroutines, so the ticks that f makes need no hand-over
	// each. Posted functions run there too. f must not panic, nor close the scheduler.
	InOneHandOver(f func())
}
