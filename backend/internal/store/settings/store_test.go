package settings

import (
	"sync"
	"sync/atomic"
	"testing"

	"errand/backend/internal/store/db/dbtest"
)

func TestUpdatesAtOnceLoseNothing(t *testing.T) {
	var (
		changes atomic.Int64
		updates sync.WaitGroup
	)
	s := New(dbtest.Open(t), func() { changes.Add(1) })
	for range 8 {
		updates.Go(func() {
			if err := s.Update(t.Context(), func(all *Settings) { all.ModelFile += "x" }); err != nil {
				t.Error(err)
			}
		})
	}
	updates.Wait()
	if all, err := s.Load(t.Context()); all.ModelFile != "xxxxxxxx" || changes.Load() != 8 {
		t.Errorf("got %+v, %v after %d changes", all, err, changes.Load())
	}
}
