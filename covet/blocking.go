package covet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/types/typeutil"
)

const holdsUpTheFrame = " holds up the frame, and every other task with it: "

func (c *checker) checkSleep(at cursor, call *ast.CallExpr) {
	if !isFunction(typeutil.Callee(c.info, call), "time", "Sleep") || placeOf(at) == edge.GoStmt_Call {
		return
	}
	switch {
	case c.inTask(at):
		c.report(call, "time.Sleep"+holdsUpTheFrame+"await or yield wait.Duration", c.waitFix(at.Parent(), call.Args[0], "Duration")...)
	case c.inFunctionGivenTo(at, tapePath, "Input"):
		c.report(call, "time.Sleep"+holdsUpTheFrame+"have the input start a task that awaits wait.Duration")
	case c.inFunctionGivenTo(at, coPath, "Post"):
		c.report(call, "time.Sleep"+holdsUpTheFrame+"sleep before the Post, or have it start a task that awaits wait.Duration")
	}
}

// inFunctionGivenTo reports whether the code at this place is in a function that is passed to the named function or method.
func (c *checker) inFunctionGivenTo(at cursor, path, name string) bool {
	return slices.ContainsFunc(c.sitesOf(functionAround(at)), func(site cursor) bool {
		callee := c.calleeGiven(site)
		return pathOf(callee) == path && callee.Name() == name
	})
}

func (c *checker) checkReceive(at cursor, receive *ast.UnaryExpr) {
	if receive.Op != token.ARROW || isSelectCase(at) || !c.inTask(at) || c.mayBeReady(at, receive.X) {
		return
	}
	remedy := "await or yield wait.Recv"
	if call, ok := receive.X.(*ast.CallExpr); ok {
		switch callee := typeutil.Callee(c.info, call); {
		case isFunction(callee, "time", "After"):
			remedy = "await or yield wait.Duration"
		case pathOf(callee) == "context":
			remedy = "await or yield wait.Context"
		}
	}
	c.report(receive, "a blocking receive"+holdsUpTheFrame+remedy)
}

func (c *checker) checkChannelRange(at cursor, loop *ast.RangeStmt) {
	if hasUnderlying[*types.Chan](c.info.TypeOf(loop.X)) && c.inTask(at) && !c.mayBeReady(at, loop.X) {
		c.report(header(loop, loop.Body), "a range over a channel"+holdsUpTheFrame+"await or yield wait.Recv in a loop")
	}
}

func (c *checker) checkSelect(at cursor, statement *ast.SelectStmt) {
	receives := false
	for _, clause := range statement.Body.List {
		communication := clause.(*ast.CommClause).Comm
		if communication == nil { // the default case
			return
		}
		if receive, ok := receiveOf(communication); ok {
			if c.mayBeReady(at, receive.X) {
				return
			}
			receives = true
		}
	}
	if receives && c.inTask(at) {
		c.report(header(statement, statement.Body), "a select with no default"+holdsUpTheFrame+"await or yield wait.Select of wait.Recv")
	}
}

// receiveOf returns the receive that is a case of a select.
func receiveOf(communication ast.Stmt) (receive *ast.UnaryExpr, ok bool) {
	switch statement := communication.(type) {
	case *ast.ExprStmt:
		receive, ok = ast.Unparen(statement.X).(*ast.UnaryExpr)
	case *ast.AssignStmt:
		receive, ok = ast.Unparen(statement.Rhs[0]).(*ast.UnaryExpr)
	}
	return receive, ok
}

func isSelectCase(receive cursor) bool {
	for clause := range receive.Enclosing((*ast.CommClause)(nil)) {
		own, _ := receiveOf(clause.Node().(*ast.CommClause).Comm)
		return own == receive.Node()
	}
	return false
}

// mayBeReady reports whether there is a sign that a receive will not block. It is deferred, as a semaphore's release is.
// Or its function asks the channel's length, or has waited for it. Or that function, or the work of a wait.Go, may fill it.
func (c *checker) mayBeReady(at cursor, channel ast.Expr) bool {
	if c.isDeferred(at) {
		return true
	}
	if call, ok := ast.Unparen(channel).(*ast.CallExpr); ok {
		if method, ok := call.Fun.(*ast.SelectorExpr); ok && isContext(c.info.TypeOf(method.X)) {
			channel = method.X
		}
	}
	return slices.ContainsFunc(c.uses[c.objectOf(channel)], func(use cursor) bool {
		if outermost(use) != outermost(at) {
			return c.mayFill(use) && c.inAwaitedWork(use)
		}
		callee := c.calleeGiven(use)
		return c.mayFill(use) || isBuiltin(callee, "len") || isFunction(callee, waitPath, "Context")
	})
}

func (c *checker) isDeferred(at cursor) bool {
	return slices.ContainsFunc(c.sitesOf(functionAround(at)), func(site cursor) bool {
		return placeOf(site) == edge.CallExpr_Fun && placeOf(site.Parent()) == edge.DeferStmt_Call
	})
}

// mayFill reports whether a use of a channel sends on it, closes it or hands it to code that may,
// other than on a goroutine that nothing waits for.
func (c *checker) mayFill(use cursor) bool {
	channel, ok := underlying[*types.Chan](c.info.TypeOf(use.Node().(ast.Expr)))
	if !ok || channel.Dir() == types.RecvOnly || inGoStatement(use) {
		return false
	}
	callee := c.calleeGiven(use)
	return placeOf(use) == edge.SendStmt_Chan || callee != nil && !inLibrary(callee) && !isBuiltin(callee, "len")
}

// inAwaitedWork reports whether this place is in a function that is given to wait.Go, wait.Async or tape.Once.
func (c *checker) inAwaitedWork(at cursor) bool {
	isAwaited := func(site cursor) bool {
		callee := c.calleeGiven(site)
		return isFunction(callee, waitPath, "Go", "Async") || isFunction(callee, tapePath, "Once")
	}
	for function := range at.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		if slices.ContainsFunc(c.sitesOf(function), isAwaited) {
			return true
		}
	}
	return false
}

func inGoStatement(at cursor) bool {
	for range at.Enclosing((*ast.GoStmt)(nil)) {
		return true
	}
	return false
}

func isBuiltin(object types.Object, name string) bool { return object == types.Universe.Lookup(name) }

// A span is a part of a statement.
type span struct{ from, to token.Pos }

func (s span) Pos() token.Pos { return s.from }
func (s span) End() token.Pos { return s.to }

// header is a statement up to its body, which is all that an editor should underline.
func header(statement ast.Stmt, body *ast.BlockStmt) span { return span{statement.Pos(), body.Pos()} }
