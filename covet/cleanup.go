package covet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/cfg"
)

// mayCleanUpAfter reports whether a return in place of a generator's statement could skip a clean-up. It cannot if
// the generator never ends, or if all that follows is yields and the next round of a loop, up to that statement.
func (c *checker) mayCleanUpAfter(statement cursor) bool {
	function := functionAround(statement)
	home, rest := blockOf(statement.Node(), bodyOf(function))
	if home == nil {
		return true
	}
	later := blocksAfter(home)
	if !slices.ContainsFunc(append(later, home), func(block *cfg.Block) bool { return len(block.Succs) == 0 }) {
		return false
	}
	mayCleanUp := func(node ast.Node) bool { return doesSomething(node) && !c.onlyYields(node, c.waiterOf(function)) }
	return slices.ContainsFunc(rest, mayCleanUp) || slices.ContainsFunc(later, func(block *cfg.Block) bool {
		leadsBack := slices.Contains(blocksAfter(block), home)
		return slices.ContainsFunc(block.Nodes, func(node ast.Node) bool {
			isNextRound := leadsBack && node.Pos() <= statement.Node().Pos()
			return !isNextRound && mayCleanUp(node)
		})
	})
}

// onlyYields reports whether a statement or a condition is a call of yield, and no more.
func (c *checker) onlyYields(node ast.Node, yield *types.Var) bool {
	switch node := node.(type) {
	case *ast.ExprStmt:
		return c.onlyYields(node.X, yield)
	case *ast.UnaryExpr:
		return node.Op == token.NOT && c.onlyYields(node.X, yield)
	case *ast.CallExpr:
		return c.objectOf(node.Fun) == yield
	}
	return false
}

// blockOf returns the block of a function's flow graph that holds a statement, or nil, and what follows it there.
func blockOf(statement ast.Node, body *ast.BlockStmt) (block *cfg.Block, rest []ast.Node) {
	for _, block := range cfg.New(body, func(*ast.CallExpr) bool { return true }).Blocks {
		if i := slices.Index(block.Nodes, statement); i >= 0 {
			return block, block.Nodes[i+1:]
		}
	}
	return nil, nil
}

// blocksAfter returns all that can run after a block. In a loop, that includes the block itself.
func blocksAfter(block *cfg.Block) []*cfg.Block {
	found := slices.Clone(block.Succs)
	for done := 0; done < len(found); done++ {
		for _, next := range found[done].Succs {
			if !slices.Contains(found, next) {
				found = append(found, next)
			}
		}
	}
	return found
}
