// Package preview lets an artist see, key and tune an animation in a browser, with no game running.
//
// A [Scene] starts the game's own animation code on a [Stage], and draws it with Go. The page plays and scrubs
// it, with a timeline, keyframes, knobs and a link to every frame.
//
//	scene := preview.Scene{Name: "Slide", Size: image.Pt(320, 80), Setup: func(st *preview.Stage) error {
//		x := 0
//		st.Play(tween.To(&x, 240, st.Duration("slide", time.Second), st.Ease("slide", tween.OutBounce)))
//		st.Draw(func(dst *image.RGBA) error {
//			draw.Draw(dst, image.Rect(x, 0, x+80, 80), image.White, image.Point{}, draw.Src)
//			return nil
//		})
//		return nil
//	}}
//	log.Fatal(http.ListenAndServe("127.0.0.1:8080", preview.Editor("sheet.json", scene)))
//
// # What to use
//
//   - To have the artist's work saved in a file that the game ships: [Editor], and give [Stage.Sheet] to the game's code.
//   - To have the artist animate a rig by dragging: make its animator with [Stage.Sheet], and draw it. It needs no script.
//   - To look and tune, and write nothing: [Handler].
//   - To have the artist time a scene to its sounds: [Stage.Sound].
//   - To give a scene settings that stay out of the sheet: [Stage.Choice].
//   - To have a test fail when a scene does, or when a rename has left values behind: [Check].
//   - To scrub through a player's run: [Stage.Replay].
//   - To record a scene: [WriteGIF].
//
// # Replays
//
// But for [Stage.Replay], each request is answered by a fresh replay: Setup, a tick for each sixtieth of a second,
// Draw at each frame that was asked for, and the clean-ups.
// So Setup must build all the scene's state and be quick; load fonts and images
// outside it. A scene that uses the wall clock, a goroutine or unseeded chance will flicker, and the page says so.
//
// # Limits
//
// A side is at most 4,096 pixels, a scene lasts at most 10 minutes, and a GIF may need at most 1 GB.
//
// The page is a development tool with no access control. It shows stacks, so listen on loopback only.
package preview
