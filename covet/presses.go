package covet

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/types/typeutil"
)

// A pressCheck reports two waits in a row for the same key press. One of Ebitengine's "just pressed" functions stays true for a whole
// frame, and wait.Until asks at once. So the press that ends the first wait ends the second too.
//
// It sums up each function, statement and instruction by its first and last waits, and reports as it joins two summaries.
type pressCheck struct {
	*checker
	known    map[cursor]waitEnds // known has the summary of each function and instruction that has been visited.
	reported map[ast.Node]bool
}

func newPressCheck(c *checker) pressCheck {
	return pressCheck{c, map[cursor]waitEnds{}, map[ast.Node]bool{}}
}

// waitEnds sums up the waits of some code. The zero value is code that does not wait.
type waitEnds struct {
	waits       bool
	first, last []string // These are the presses that end the first wait and the last, as pressesOf gives them.
	start       ast.Node // start is where a report about the first wait belongs.
}

// someWait sums up code whose waits are for no known press.
var someWait = waitEnds{waits: true}

func (e waitEnds) startingAt(at cursor) waitEnds {
	e.start = at.Node()
	return e
}

// then joins the summaries of two pieces of code that run one after the other.
func (p pressCheck) then(before, after waitEnds) waitEnds {
	if !before.waits {
		return after
	}
	if !after.waits {
		return before
	}
	for _, press := range after.first {
		if slices.Contains(before.last, press) && !p.reported[after.start] {
			p.reported[after.start] = true
			p.report(after.start, fmt.Sprintf("%s is still true from the wait before, so one press ends both: wait for wait.Frame() first", press))
		}
	}
	before.last = after.last
	return before
}

// repeated joins the summary of a loop's body with itself, as one turn follows another.
func (p pressCheck) repeated(body waitEnds) waitEnds { return p.then(body, body) }

// once returns the summary of a node, which it works out on the first visit. Recursion counts as a wait.
func (p pressCheck) once(at cursor, summarize func() waitEnds) waitEnds {
	if _, ok := p.known[at]; !ok {
		p.known[at] = someWait
		p.known[at] = summarize()
	}
	return p.known[at]
}

func (p pressCheck) endsOfFunction(function cursor) waitEnds {
	return p.once(function, func() waitEnds {
		if bodyOf(function) == nil {
			return someWait
		}
		body, _ := function.LastChild()
		return p.endsOfCode(body)
	})
}

// endsOfCode sums up a statement or an expression of a coroutine.
func (p pressCheck) endsOfCode(code cursor) (ends waitEnds) {
	switch node := code.Node().(type) {
	case *ast.FuncLit, *ast.DeferStmt, *ast.GoStmt:
		return ends
	case *ast.CallExpr:
		return p.then(p.endsOfChildren(code), p.endsOfCall(code, node).startingAt(code))
	}
	if loop, ok := code.Node().(*ast.ForStmt); ok && loop.Cond != nil {
		if presses := p.pressesOf(code.ChildAt(edge.ForStmt_Cond, -1), false); presses != nil && p.endsOfChildren(code).waits {
			return waitEnds{true, presses, presses, loop.Cond}
		}
	}
	ends = p.endsOfChildren(code)
	switch {
	case isLoop(code.Node()) && !endsWithExit(code):
		return p.repeated(ends)
	case ends.waits && isConditional(code):
		return someWait
	}
	return ends
}

func (p pressCheck) endsOfChildren(code cursor) (ends waitEnds) {
	for child := range code.Children() {
		ends = p.then(ends, p.endsOfCode(child))
	}
	return ends
}

// isConditional reports whether code is one arm of an if, a switch or a select.
func isConditional(code cursor) bool {
	switch code.Node().(type) {
	case *ast.CaseClause, *ast.CommClause:
		return true
	}
	return placeOf(code) == edge.IfStmt_Body || placeOf(code) == edge.IfStmt_Else
}

// endsWithExit reports whether the last statement of a loop's body leaves it, so that no second turn need follow.
func endsWithExit(loop cursor) bool {
	body, _ := loop.LastChild()
	last, ok := body.LastChild()
	if !ok {
		return false
	}
	branch, isBranch := last.Node().(*ast.BranchStmt)
	_, isReturn := last.Node().(*ast.ReturnStmt)
	return isReturn || isBranch && branch.Tok != token.CONTINUE
}

// endsOfCall sums up what a call waits for, apart from the waits in its arguments.
func (p pressCheck) endsOfCall(at cursor, call *ast.CallExpr) waitEnds {
	if function, ok := p.functionNamedBy(at.ChildAt(edge.CallExpr_Fun, -1)); ok {
		return p.endsOfFunction(function)
	}
	if t := p.info.TypeOf(call.Fun); (isAwait(t) || isYield(t)) && len(call.Args) == 1 {
		return p.endsOfInstruction(at.ChildAt(edge.CallExpr_Args, 0))
	}
	return waitEnds{waits: p.waits(call)}
}

// endsOfInstruction sums up an expression that builds an instruction.
func (p pressCheck) endsOfInstruction(e cursor) waitEnds {
	if !isInstruction(p.info.TypeOf(e.Node().(ast.Expr))) {
		return someWait
	}
	return p.once(e, func() waitEnds {
		if source, ok := p.sourceOf(e); ok {
			return p.endsOfInstruction(source)
		}
		if call, ok := e.Node().(*ast.CallExpr); ok && !call.Ellipsis.IsValid() && len(call.Args) > 0 {
			return p.endsOfConstructor(typeutil.Callee(p.info, call), e)
		}
		return someWait
	}).startingAt(e)
}

// endsOfConstructor sums up a call of one of the library's functions that build an instruction.
func (p pressCheck) endsOfConstructor(callee types.Object, call cursor) (ends waitEnds) {
	last, _ := call.LastChild()
	var steps []waitEnds
	for argument := range call.Children() {
		if placeOf(argument) == edge.CallExpr_Args && isInstruction(p.info.TypeOf(argument.Node().(ast.Expr))) {
			steps = append(steps, p.endsOfInstruction(argument))
		}
	}
	switch {
	case isFunction(callee, waitPath, "Do"):
	case isFunction(callee, waitPath, "Until", "While"):
		presses := p.pressesOfFunction(last, callee.Name() == "Until")
		ends = waitEnds{waits: true, first: presses, last: presses}
	case isFunction(callee, waitPath, "Sequence", "Named", "Unscaled", "Try", "UnlessSkipped"), isFunction(callee, savePath, "Step", "Value"):
		for _, step := range steps {
			ends = p.then(ends, step)
		}
	case isFunction(callee, waitPath, "Repeat", "Loop") && len(steps) == 1:
		ends = p.repeated(steps[0])
	case isFunction(callee, waitPath, "Race", "Select", "Timeout"):
		ends = someWait
		for _, step := range steps {
			ends.first, ends.last = slices.Concat(ends.first, step.first), slices.Concat(ends.last, step.last)
		}
	case isFunction(callee, coPath, "Call"), isFunction(callee, waitPath, "For"):
		if function, ok := p.functionNamedBy(last); ok {
			return p.endsOfFunction(function)
		}
		fallthrough
	default:
		ends = someWait
	}
	return ends
}
