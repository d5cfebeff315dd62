package covet

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
)

// A trail follows one await or yield, through the local helpers that use it, to the places where those run.
type trail struct {
	*checker
	owner    cursor
	waiter   *types.Var
	followed map[cursor]bool // the local helpers so far
}

// checkStrayWaits reports the uses of a function's await or yield that do not run as part of that function.
func (c *checker) checkStrayWaits(function cursor) {
	waiter := c.waiterOf(function)
	if waiter == nil {
		return
	}
	t := trail{c, function, waiter, map[cursor]bool{}}
	for _, use := range c.uses[waiter] {
		// A function that is handed the waiter is checked on its own, unless it is started with go.
		if placeOf(use.Parent()) == edge.GoStmt_Call {
			t.reportStray(use, inGoroutine, nil)
		} else {
			t.follow(functionAround(use), use)
		}
	}
}

// follow finds out where a function runs. Inside it is culprit, which names the waiter or a helper that uses it.
func (t trail) follow(function, culprit cursor) {
	if function == t.owner {
		return
	}
	sites := t.sitesOf(function)
	if !slices.ContainsFunc(sites, func(site cursor) bool { return t.roleAt(site) == called }) {
		for _, site := range sites {
			if r := t.roleAt(site); r.runsElsewhere() {
				t.reportStray(culprit, r, t.waiterOf(function))
				return
			}
		}
	}
	if t.variableOf(function) == nil {
		t.follow(functionAround(function), culprit)
		return
	}
	// A helper with a name is right in itself, so it is each use of the name that may be wrong.
	if t.followed[function] {
		return
	}
	t.followed[function] = true
	for _, site := range sites {
		if r := t.roleAt(site); r.runsElsewhere() {
			t.reportStray(site, r, nil)
		} else {
			t.follow(functionAround(site), site)
		}
	}
}

// reportStray is also given the waiter of the function that culprit has strayed into, or nil.
func (t trail) reportStray(culprit cursor, r role, own *types.Var) {
	name := culprit.Node().(*ast.Ident)
	isWaiter := t.objectOf(name) == t.waiter
	subject := name.Name
	if !isWaiter {
		subject += ", which uses " + t.waiter.Name() + ","
	}
	place, remedy := "a callback, which cannot wait", "wait in the coroutine itself, or make the callback a script with co.Call"
	var fixes []analysis.SuggestedFix
	switch r {
	case inGoroutine:
		place, remedy = "another goroutine", "wait in the coroutine itself; to do two things at once, use wait.All or Start"
	case asCoroutine:
		place, remedy = "another script", "use the await or yield that this one is given"
		if isWaiter && own != nil && types.Identical(own.Type(), t.waiter.Type()) && t.isInScope(own, name.Pos()) {
			fixes = oneFix("Use "+own.Name(), replace(name.Pos(), name.End(), own.Name()))
		}
	}
	t.report(name, fmt.Sprintf("%s is used in %s: %s", subject, place, remedy), fixes...)
}
