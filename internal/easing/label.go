package easing

import "reflect"

// An ease is a plain function, so the only way to ask it for its text is to call it. The editor does, so that
// a default such as steps(4) is shown and saved in its own form, and not as samples.

// labelQuery is a progress that no animation passes to an ease. A labelled ease that is called with it panics with its label.
const labelQuery = -0x1.23456789abcdep+999

type labelled struct {
	text  string
	curve func(float64) float64
}

func (l *labelled) at(t float64) float64 {
	if t == labelQuery {
		panic(l)
	}
	return l.curve(t)
}

// Label returns curve as a function of which LabelOf gives the text.
func Label(text string, curve func(float64) float64) func(float64) float64 {
	return (&labelled{text, curve}).at
}

// LabelOf returns the text of an ease that Label made, and "" for any other, which it does not call.
func LabelOf(ease func(float64) float64) (text string) {
	if reflect.ValueOf(ease).Pointer() != reflect.ValueOf(new(labelled).at).Pointer() {
		return ""
	}
	defer func() { text = recover().(*labelled).text }()
	ease(labelQuery)
	return ""
}
