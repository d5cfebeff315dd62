// Package covet finds the mistakes in code that uses coframe which compile, and then give no sign.
//
// It goes by types, and not by names. Where it cannot tell, it says nothing.
package covet

import (
	"go/ast"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/passes/inspect"
	"golang.org/x/tools/go/ast/inspector"
)

// Analyzer has all the checks. It follows calls within a package, and not into another.
var Analyzer = &analysis.Analyzer{
	Name: "covet",
	Doc: `report mistakes in code that uses coframe

It reports:
  - an instruction or a routine that is built and dropped;
  - a yield whose result is ignored, or that is passed on, when more code can run after it;
  - an await or a yield that is used in a callback, a goroutine or another script;
  - a bare number as a duration, and a Duration that is converted for wait.Seconds;
  - time.Sleep or a blocking receive in a coroutine's own code, and time.Sleep in a post or a tape's input;
  - two waits in a row for one of Ebitengine's "just pressed" functions;
  - a save step in a range over a map, or in a loop that the game's state ends;
  - a save.Value on a saved field that later code changes;
  - a struct that embeds a save.Progress or an anim.Animator beside other fields.`,
	URL:      "https://" + module + "blob/main/docs/covet.md",
	Requires: []*analysis.Analyzer{inspect.Analyzer},
	Run:      run,
}

// A checker is one run on one package.
type checker struct {
	*analysis.Pass
	index
}

func run(pass *analysis.Pass) (any, error) {
	root := pass.ResultOf[inspect.Analyzer].(*inspector.Inspector).Root()
	c := &checker{pass, newIndex(root, pass.TypesInfo)}
	presses := newPressCheck(c)
	for at := range root.Preorder() {
		switch node := at.Node().(type) {
		case *ast.FuncDecl, *ast.FuncLit:
			c.checkStrayWaits(at)
			c.checkIgnoredYields(at)
			presses.endsOfFunction(at)
		case *ast.CallExpr:
			c.checkDropped(at, node)
			c.checkDurationArguments(node)
			c.checkSeconds(node)
			c.checkSleep(at, node)
			c.checkValue(at, node)
			presses.endsOfInstruction(at)
		case *ast.CompositeLit:
			c.checkDurationFields(node)
		case *ast.UnaryExpr:
			c.checkReceive(at, node)
		case *ast.SelectStmt:
			c.checkSelect(at, node)
		case *ast.RangeStmt:
			c.checkChannelRange(at, node)
			c.checkMapRange(at, node)
			c.checkLoopExits(at)
		case *ast.ForStmt:
			c.checkLoopCondition(at, node)
			c.checkLoopExits(at)
		case *ast.StructType:
			c.checkEmbedding(at, node)
		}
	}
	return nil, nil
}

func (c *checker) report(node analysis.Range, message string, fixes ...analysis.SuggestedFix) {
	c.Report(analysis.Diagnostic{Pos: node.Pos(), End: node.End(), Message: message, SuggestedFixes: fixes})
}
