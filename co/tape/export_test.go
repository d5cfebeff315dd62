package tape

import "time"

// SetPatience spares a test the ten seconds.
func (t *Tape) SetPatience(d time.Duration) { t.player.patience = d }
