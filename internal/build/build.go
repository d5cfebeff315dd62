// Package build says which build of a program is running, for the files that players send back.
package build

import (
	"runtime"
	"runtime/debug"
	"strings"
)

// Describe returns the program, its version or revision where Go knows one, and the toolchain and platform.
func Describe() string {
	var words []string
	if info, ok := debug.ReadBuildInfo(); ok {
		words = append(words, info.Path, info.Main.Version)
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" || setting.Key == "vcs.modified" && setting.Value == "true" {
				words = append(words, setting.Key+"="+setting.Value)
			}
		}
	}
	words = append(words, runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH)
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}
