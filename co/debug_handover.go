package co

// InOneHandOver runs f on the driver, so that the ticks which f makes need no hand-over each.
func (c controls) InOneHandOver(f func()) {
	pool := &c.s.pool
	pool.Do(func() {
		defer pool.Put(pool.Get(nil)) // with no worker left, a tick would dismiss the goroutine that it runs on
		f()
	})
}
