package instr

// A Wakeable is the wait of a program that something outside the scheduler's tables ends, such as an animator.
// If its number is above 0, a timer of that length on the strand's own clock ends it too. So does a skip of
// its task, as that begins or goes on, so that the program can look again at what it waits for.
type Wakeable struct {
	Waiter Runner // nil unless a strand is waiting on it; only the scheduler writes it
}

func (*Wakeable) Kind() Kind            { return KindWakeable }
func (*Wakeable) Describe(int64) string { return "a wake-up" }
