package hook

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A GroupPath is the names of a group and of those above it. It lies apart from
// the group, so that a failure or a recorded event does not keep the group alive.
type GroupPath struct {
	Name   string // "" for a group that has none
	Parent *GroupPath
}

// shownGroups is how many of a path's innermost names a label gives.
const shownGroups = 8

// String returns something like `group "enemies" > "slime 3"`, or "" if no group has a name. p may be nil.
func (p *GroupPath) String() string {
	var names []string
	for ; p != nil && len(names) < shownGroups; p = p.Parent {
		if p.Name != "" {
			names = append(names, strconv.Quote(p.Name))
		}
	}
	if names == nil {
		return ""
	}
	slices.Reverse(names)
	return "group " + strings.Join(names, " > ")
}

// TaskLabel is how errors and events name a task. Its name may be "", and groups may be nil.
func TaskLabel(id uint64, name string, groups *GroupPath) string {
	label := fmt.Sprint("task ", id)
	if name != "" {
		label = fmt.Sprintf("task %q", name)
	}
	if path := groups.String(); path != "" {
		return label + " of " + path
	}
	return label
}
