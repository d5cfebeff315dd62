package co

func (cursor) resumeMotion(*strand) bool { return false }
func (cursor) noteMotion(*strand)        {}
