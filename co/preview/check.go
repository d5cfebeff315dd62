package preview

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/coframe/coframe/internal/sheet"
)

// Check is for a game's tests. It plays the scenes on the sheet's file, as [Editor] would, and returns an error that
// names each scene that fails, and each value in the file that no scene uses. Such a value is most often an artist's
// work that a rename in the code has cut off. The Editor lists it under "Used by no scene", and can move it.
//
// Each scene is played as it opens, with its actions, and with each option of each choice. While a scene fails, unused
// values are not reported, since it might have read them later. A file that is missing or wrong is an error too.
// Check writes nothing.
func Check(path string, scenes ...Scene) error {
	h := newHandler(scenes)
	h.file = &sheetFile{path: path}
	file := h.file.load()
	switch {
	case file.missing:
		return fmt.Errorf("preview.Check: there is no file %q: pass the path that the Editor saves to", path)
	case file.err != nil:
		return fmt.Errorf("preview.Check: %s cannot be read: %w", path, file.err)
	}

	s := h.surveyOf(context.Background(), link{}, "")
	var problems []error
	for _, f := range s.Failures {
		problems = append(problems, fmt.Errorf("preview.Check: the scene %q %s: %w", f.Scene, strings.TrimSpace("fails "+f.How), f.err))
	}
	if unused := s.unused(file.values); s.Complete && len(unused) > 0 {
		problems = append(problems, fmt.Errorf("preview.Check: no scene uses these values in %s: move or remove them in the Editor, or add a scene that reads them:\n\t%s",
			path, strings.Join(unused, "\n\t")))
	}
	return errors.Join(problems...)
}

// unused returns a line for each saved value that no scene reads, or whose keys its track cannot take.
func (s survey) unused(saved *sheet.Values) []string {
	lines := map[string]string{} // by key
	for name := range saved.ByName {
		lines[formatKey(name)] = fmt.Sprintf("%s %q", name.Kind, name.Name)
		if name.Kind == sheet.Track {
			lines[formatKey(name)] = fmt.Sprintf("track %q of %q", name.Track, name.Name)
		}
	}
	for _, k := range s.Knobs {
		name, _ := parseKey(k.Key) // a knob's key is always known
		if value := saved.ByName[name]; k.Track != nil && !value.Suits(k.Track.Holds) {
			lines[k.Key] += fmt.Sprintf(", which takes %s keys and has %s keys", k.Track.Holds, value.KeyKind)
		} else {
			delete(lines, k.Key)
		}
	}
	return slices.Sorted(maps.Values(lines))
}
