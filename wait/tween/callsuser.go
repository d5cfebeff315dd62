package tween

// These tweens call a function of the user's as they move: see instr.CallsUser.

func (*valueRun[T]) CallsUser() {}
func (*chase[V, N]) CallsUser() {}
