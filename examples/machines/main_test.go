package main

func Example() {
	main()
	// Output:
	// 0s: machine 1 starts
	// 0s: machine 2 starts
	// 0s: machine 3 starts
	// new goroutines: 0
	// 1s: machine 1 ends
	// 3s: machine 3 ends
	// 5s: machine 2 ends
}
