package co

// A list is a doubly linked list whose members hold their own links, so that joining and leaving cost nothing.
type list[M member[M]] struct{ first, last M }

type member[M any] interface {
	comparable
	links() *links[M]
}

type links[M any] struct{ prev, next M }

func (l *list[M]) pushBack(m M) {
	var none M
	if m.links().prev = l.last; l.last == none {
		l.first = m
	} else {
		l.last.links().next = m
	}
	l.last = m
}

func (l *list[M]) remove(m M) {
	var none M
	at := m.links()
	if at.prev == none {
		l.first = at.next
	} else {
		at.prev.links().next = at.next
	}
	if at.next == none {
		l.last = at.prev
	} else {
		at.next.links().prev = at.prev
	}
	*at = links[M]{}
}
