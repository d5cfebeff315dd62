// Package anim gives objects states that an artist owns.
package anim
