package main

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/coebiten/editor"
	"github.com/coframe/coframe/hosts/ebitengine/game"
)

func TestEverySceneRunsOnTheSheetAndEveryValueIsUsed(t *testing.T) {
	assert.NoError(t, editor.Check(filepath.Join("..", game.SheetPath), scenes...))
}
