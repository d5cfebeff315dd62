package co

func (c controls) InOneHandOver(f func()) {
	pool := &c.s.pool
	pool.Do(func() {
		defer pool.Put(pool.Get(nil)) // with no worker left, a tick would dismiss the goroutine that it runs on
		f()
	})
}
