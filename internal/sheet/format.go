package sheet

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coframe/coframe/internal/clip"
)

// Format writes the file: sorted, and with one value or key on a line, so that it merges well.
func (v *Values) Format() []byte {
	texts := map[Kind]map[string]string{Color: {}, Duration: {}, Easing: {}, Number: {}, Then: {}}
	clips := map[string]map[string]string{}
	for name, value := range v.ByName {
		if name.Kind != Track {
			texts[name.Kind][name.Name] = value.format(name.Kind)
			continue
		}
		if clips[name.Name] == nil {
			clips[name.Name] = map[string]string{}
		}
		clips[name.Name][name.Track] = value.formatKeys()
	}

	lines := []string{`"format": 1`}
	if len(clips) > 0 {
		objects := map[string]string{}
		for name, tracks := range clips {
			objects[name] = block("{", fields(tracks), "}")
		}
		lines = append(lines, `"clips": `+block("{", fields(objects), "}"))
	}
	for _, section := range slices.Sorted(maps.Keys(sections)) {
		switch entries := fields(texts[sections[section]]); len(entries) {
		case 0:
		case 1:
			lines = append(lines, quote(section)+": {"+entries[0]+"}")
		default:
			lines = append(lines, quote(section)+": "+block("{", entries, "}"))
		}
	}
	return []byte(block("{", lines, "}") + "\n")
}

func (v Value) format(kind Kind) string {
	switch kind {
	case Color:
		return quote(FormatColor(v.Number))
	case Duration:
		return quote(v.Duration.String())
	case Easing:
		return quote(v.Ease.Text)
	case Then:
		return quote(v.Then)
	}
	return FormatNumber(v.Number)
}

func (v Value) formatKeys() string {
	var lines []string
	for _, key := range v.Keys {
		line := fmt.Sprintf(`{"at": "%v"`, key.At)
		switch v.KeyKind {
		case clip.Numbers:
			line += `, "value": ` + FormatNumber(key.Value)
		case clip.Colors:
			line += `, "value": ` + quote(FormatColor(key.Value))
		}
		if v.KeyKind != clip.Cues && key.Ease.Text != Linear.Text {
			line += `, "ease": ` + quote(key.Ease.Text)
		}
		lines = append(lines, line+"}")
	}
	return block("[", lines, "]")
}

func fields(values map[string]string) (lines []string) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		lines = append(lines, quote(name)+": "+values[name])
	}
	return lines
}

func block(open string, lines []string, end string) string {
	if len(lines) == 0 {
		return open + end
	}
	return open + strings.ReplaceAll("\n"+strings.Join(lines, ",\n"), "\n", "\n  ") + "\n" + end
}

func quote(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // any string can be written, and a Builder takes anything
	return strings.TrimSuffix(quoted.String(), "\n")
}
