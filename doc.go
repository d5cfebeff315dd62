// Package coframe runs coroutines frame by frame, with no engine. It holds no code itself:
//
//   - To run coroutines from any loop, use package [github.com/coframe/coframe/co].
//   - For what a coroutine can yield, see package [github.com/coframe/coframe/wait].
//   - To animate, use package [github.com/coframe/coframe/wait/tween].
//   - To give buttons, panels and sprites states that an artist animates, use package [github.com/coframe/coframe/co/anim].
//   - To let an artist key and tune an animation in a browser, use package [github.com/coframe/coframe/co/preview].
//   - To ship what the artist has saved, use package [github.com/coframe/coframe/wait/tune].
//   - To resume or rewind a game at any frame, use package [github.com/coframe/coframe/co/session].
//   - For saved scripts that outlive patches, use package [github.com/coframe/coframe/wait/save].
//   - To see what ran and what it cost, use package [github.com/coframe/coframe/co/cotrace].
//   - To record a player's run and replay it, use package [github.com/coframe/coframe/co/tape].
//   - To test on virtual time, use package [github.com/coframe/coframe/co/cotest].
//   - To step a Seq by hand, use package [github.com/coframe/coframe/iter].
package coframe
