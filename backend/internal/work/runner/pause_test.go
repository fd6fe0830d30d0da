package runner

import (
	"testing"
	"time"

	"errand/backend/api"
)

func TestPauseAllHoldsEveryRunAndKeepsTheQueuesOrder(t *testing.T) {
	atDesk(t, func(d *desk) {
		d.start("What is a?")
		d.start("What is b?")
		d.must(d.PauseAll(d.t.Context(), true))
		d.start("What is c?")
		d.finish() // it was thinking, and its call now waits
		time.Sleep(time.Hour)
		if runs := d.want(api.Waiting, api.Queued, api.Queued); !runs[0].Paused {
			d.t.Errorf("got %+v", runs[0])
		}
		d.must(d.PauseAll(d.t.Context(), false))
		if runs := d.want(api.Done, api.Running, api.Queued); runs[0].Paused || runs[0].Metrics.ActiveMillis > 0 {
			d.t.Errorf("got %+v", runs[0])
		}
	})
}

func TestAnAnswerUnderPauseAllWaitsForItsEnd(t *testing.T) {
	atDesk(t, func(d *desk) {
		id := d.start("What is a?")
		d.ask("Which a?")
		d.must(d.PauseAll(d.t.Context(), true))
		d.answer(api.Question, api.Reply, "That one")
		if run := d.want(api.Waiting)[0]; !run.Paused || run.Metrics.Steps != 0 {
			d.t.Errorf("got %+v", run)
		}
		d.must(d.GoOn(d.t.Context(), id))
		d.finish()
		d.want(api.Done)
	})
}

func TestARunThatIsTakenOverLetsOthersActAndCanBeStopped(t *testing.T) {
	atDesk(t, func(d *desk) {
		a := d.start("What is a?")
		d.ask("Which a?")
		b := d.start("What is b?")
		d.start("What is c?")
		d.must(d.TakeOver(d.t.Context(), a))
		d.must(d.TakeOver(d.t.Context(), b))
		d.finish() // b's call, which waits
		d.want(api.Waiting, api.Waiting, api.Running)
		if left, _ := d.History.WaitingCards(d.t.Context()); len(left) > 0 {
			d.t.Errorf("still waiting: %+v", left)
		}
		d.finish()
		d.must(d.GoOn(d.t.Context(), b))
		_, err := d.Stop(d.t.Context(), a)
		d.must(err)
		if run := d.want(api.Stopped, api.Done, api.Done)[0]; run.Paused || !api.HasCode(d.GoOn(d.t.Context(), a), api.Stale) {
			d.t.Errorf("got %+v", run)
		}
	})
}

func TestAConversationIsDeletedWholeOrNotAtAll(t *testing.T) {
	atDesk(t, func(d *desk) {
		first := d.start("What is a?")
		if _, err := d.Start(d.t.Context(), api.RunRequest{Goal: "And b?", Follows: first}); !api.HasCode(err, api.Busy) {
			d.t.Errorf("a follow-up of a run under way: %v", err)
		}
		d.finish()
		_, err := d.Start(d.t.Context(), api.RunRequest{Goal: "And b?", Follows: first})
		d.must(err)
		if err := d.DeleteConversation(d.t.Context(), first); !api.HasCode(err, api.Busy) {
			d.t.Errorf("got %v", err)
		}
		d.finish()
		d.want(api.Done, api.Done)
		d.must(d.DeleteConversation(d.t.Context(), first))
		d.want()
		if _, err = d.Start(d.t.Context(), api.RunRequest{Goal: "And c?", Follows: first}); !api.HasCode(err, api.NotFound) {
			d.t.Errorf("got %v", err)
		}
	})
}
