package preview_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co/preview"
)

func TestADraftMayHaveMoreValuesThanNetURLAllows(t *testing.T) {
	t.Setenv("GODEBUG", "urlmaxqueryparams=10000") // the default in a program at go 1.24 or later
	var link strings.Builder
	for i := range 12_000 {
		fmt.Fprintf(&link, "number.n%d=1&", i)
	}
	assert.Equal(t, "{40 0 0 255} {0 0 9 255}", pixels(t, preview.Handler(gauge), link.String()+"number.top=80&t=0.5"))
}
