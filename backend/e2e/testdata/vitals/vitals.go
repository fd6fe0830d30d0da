package main

import (
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/pprof"
	"syscall"
)

// The benchmarks lay this file over package app. On SIGUSR2 the program then tells what only
// it can know: its live heap and its goroutines. Their profiles go into the working folder.
func init() {
	asked := make(chan os.Signal, 1)
	signal.Notify(asked, syscall.SIGUSR2)
	go func() {
		for range asked {
			runtime.GC()
			runtime.GC() // a sync.Pool keeps its things through one
			var m runtime.MemStats
			runtime.ReadMemStats(&m)
			for name, debug := range map[string]int{"goroutine": 1, "heap": 0} {
				if f, err := os.Create(name + ".profile"); err == nil {
					_ = pprof.Lookup(name).WriteTo(f, debug)
					_ = f.Close()
				}
			}
			fmt.Println("vitals", m.HeapAlloc, runtime.NumGoroutine())
		}
	}()
}
