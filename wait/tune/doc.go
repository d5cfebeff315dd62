// Package tune gives a game the values and keyframes that an artist has saved.
//
// The programmer names what may change, once, with a default for each:
//
//	open := sheet.Clip("menu/open", tween.Keys("x", &menu.X), tween.Cue("whoosh", playWhoosh))
//	gap := sheet.Duration("menu/gap", 90*time.Millisecond)
//
// The artist keys and tunes those on the page of a preview.Editor, which saves a file. The shipped game embeds the
// file and calls [Parse]. While it is being made, the game also plays [Sheet.Watch], and so shows each save at once.
//
// # The file
//
// It is JSON, of format 1. Any section may be missing, and so may "format" and a key's "ease", which is then Linear.
//
//	{
//	  "format": 1,
//	  "clips": {
//	    "menu/open": {
//	      "whoosh": [
//	        {"at": "100ms"}
//	      ],
//	      "x": [
//	        {"at": "0s", "value": -320},
//	        {"at": "600ms", "value": 0, "ease": "OutBack"}
//	      ]
//	    }
//	  },
//	  "colors": {"menu/accent": "#ff7a59ff"},
//	  "durations": {"menu/gap": "90ms"},
//	  "eases": {"menu/slide": "cubic-bezier(0.3, 1.3, 0.5, 1)"},
//	  "numbers": {"menu/nudge": 34},
//	  "then": {"popup/open": "idle"}
//	}
//
// A key of a colour track has a colour as its value, and a cue has none. The cue track "(lasts)" makes any clip at least
// that long. An ease is any text that tween.ParseEase reads, and is saved in its own form. A default that has no
// name and no such text is saved as evenly spaced samples: "linear(0, 0.4, 1)".
//
// The section "then" says what follows a state of an animator: see package anim.
//
// People may edit the file by hand. A byte order mark, CRLF, "0.6s", "#FF7A59", "outback", "34" and keys out of
// order all mean what they say. Anything else is an error that names the line and the cause. The limit is 16 MB.
package tune
