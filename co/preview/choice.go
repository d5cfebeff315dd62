package preview

import (
	"fmt"
	"maps"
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

type choiceReply struct {
	Name    string   `json:"name"`
	Options []string `json:"options"`
}

// describeChoices also notes what the link has picked in vain.
func (st *Stage) describeChoices(n *notices) (replies []choiceReply) {
	for _, c := range st.choices {
		replies = append(replies, choiceReply{c.name, c.value})
	}
	for _, name := range slices.Sorted(maps.Keys(st.picked)) {
		if i := find(st.choices, name); i >= 0 && !slices.Contains(st.choices[i].value, st.picked[name]) {
			n.addf("The choice %q has no option %.80q. Its first is used.", name, st.picked[name])
		}
	}
	return replies
}
