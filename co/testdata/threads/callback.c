//go:build cgo

#include "_cgo_export.h"

void callBack(void) { calledFromC(); }
