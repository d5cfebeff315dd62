package preview

import (
	"fmt"
	"slices"
)

// Choice is a setting of the scene itself, such as which enemy is the target. It returns the index of the option that
// the viewer has picked, which is 0 until then. It is kept in a link, by the option's text, and is never saved to the sheet.
//
// Choices of one name are one setting. It panics if there are no options.
func (st *Stage) Choice(name string, options ...string) int {
	if len(options) == 0 {
		panic(fmt.Sprintf("preview.Stage.Choice(%q): there are no options: pass at least one", name))
	}
	if find(st.choices, name) < 0 {
		st.choices = put(st.choices, name, slices.Clone(options))
	}
	if picked, ok := st.picked[name]; ok {
		return max(slices.Index(options, picked), 0)
	}
	return 0
}
