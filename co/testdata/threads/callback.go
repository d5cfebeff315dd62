package main

// void callBack(void);
import "C"

var calledBack func()

func init() {
	withinC = func(f func()) {
		calledBack = f
		C.callBack()
	}
}

//export calledFromC
func calledFromC() { calledBack() }
