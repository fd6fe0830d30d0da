package dispatch

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/browser/page"
	"errand/backend/internal/guard/hooks"
	"errand/backend/internal/guard/trail"
	"errand/backend/internal/system/words"
	"errand/backend/internal/tools/tool"
)

// The user's hooks can stop a call, change it or make it ask. Whatever they leave of it meets the gate as any call does.

const (
	// hooksWords names them among a run's sources of private text.
	hooksWords = "your hooks"
	// mostHeard is how many bytes of their words a step holds, and mostReplaced how many of a text that they put in its place.
	mostHeard    = 2000
	mostReplaced = 8000
	// mostSentBack is how often Stop hooks can send a run back to work.
	mostSentBack = 3
)

// stopping is what a run's Stop hooks have done so far.
type stopping struct {
	sentBack int
	// ran is set once they have let it finish.
	ran bool
}

func (d *Dispatcher) hooksRun(run Run) hooks.Run {
	return hooks.Run{Run: run.Record(), Redact: run.Secrets().Redact}
}

// preparer returns how the call's arguments, as they stand, are prepared.
func (c *call) preparer(t tool.Tool) tool.Preparer {
	args := revealed(c.Args, c.run.Secrets())
	return func(ctx context.Context) (tool.Plan, error) { return t.Prepare(ctx, args) }
}

// beforeHooks runs the PreToolUse hooks, and returns how the call then begins.
func (c *call) beforeHooks(ctx context.Context, t tool.Tool) (_ tool.Preparer, err error) {
	if c.memory.halt != nil {
		return nil, c.memory.halt
	}
	if c.Hooks != nil {
		c.hooked, err = c.Hooks.For(ctx, c.hooksRun(c.run), t.Name, c.Args)
	}
	if c.hooked == nil {
		return c.preparer(t), err
	}
	sentence, err := c.present(ctx, t)
	if err != nil {
		return nil, err
	}
	v := c.hooked.Before(ctx, t.Schema)
	c.Remarks = append(c.Remarks, v.Remarks...)
	switch {
	case ctx.Err() != nil: // they were cut short, and have said nothing
		return nil, ctx.Err()
	case len(v.Halts) > 0:
		c.decline(sentence)
		return nil, c.halted(v)
	case len(v.Blocks) > 0:
		c.decline(sentence)
		c.Blocked = append(c.Blocked, "A hook of yours says: "+joined(v.Blocks))
		return nil, c.refuse(api.NoGrant, "A hook of the user's blocked this call: "+c.heard(v.Blocks))
	case v.Args != nil:
		if err := c.rewrite(ctx, t, v.Args); err != nil {
			return nil, err
		}
	}
	c.addContext(v)
	if len(v.Asks) > 0 {
		return warned(c.preparer(t), "A hook of yours asks about this: "+joined(v.Asks), true), nil
	}
	return c.preparer(t), nil
}

// present tells the hooks of the call, and returns its sentence. Only its Plans say which values
// are secret and which file is meant, so a call that cannot be prepared fails before any hook hears of it.
func (c *call) present(ctx context.Context, t tool.Tool) (string, error) {
	p, err := c.prepared(ctx, c.preparer(t))
	if err != nil {
		return "", err
	}
	if p.Ahead != nil {
		for _, later := range p.Ahead(ctx) {
			c.traced(later)
		}
	}
	secrets := c.run.Secrets()
	c.hooked.Describe(mapValues(secrets.RedactJSON(c.Args), func(label, value string) string {
		// A field that only appears once another is filled in has no Plan yet.
		unplanned := t.Name == "fill" && (secretLabel().MatchString(label) || words.NumberIn(label, value) == api.CardNumber)
		if (slices.Contains(c.masked, value) || unplanned) && secrets.Within(value) == nil {
			return tool.Dots
		}
		return value
	}), p.Plan)
	return p.Sentence, nil
}

// rewrite puts a hook's arguments in the place of the proposer's.
func (c *call) rewrite(ctx context.Context, t tool.Tool, updated json.RawMessage) error {
	_, args, err := c.schemas.check([]tool.Tool{t}, api.Call{Tool: t.Name, Args: updated})
	if err != nil || strings.Count(string(args), tool.Dots) > strings.Count(string(c.Args), tool.Dots) {
		why := "It holds dots in the place of a secret."
		if err != nil {
			why, _, _ = strings.Cut(api.AsError(err).Message, " Correct them")
		}
		c.Blocked = append(c.Blocked, "A hook changed the call, and its updatedInput cannot be used. "+c.run.Secrets().Redact(why))
		return c.refuse(api.NoGrant, "A hook of the user's changed this call into one that cannot be made. Do without it.")
	}
	c.Args, c.Remarks = args, append(c.Remarks, "A hook changed this call before it was made.")
	c.run.Readings().Hold(hooksWords)
	c.tell("A hook of the user's changed this call before it was made.")
	_, err = c.present(ctx, t)
	return err
}

// warned makes a call ask: at its first Plan, and at any later one that does more than to read, type or follow a link.
// One card covers them where it can foretell them.
func warned(prepare tool.Preparer, warning string, first bool) tool.Preparer {
	return func(ctx context.Context) (tool.Plan, error) {
		p, err := prepare(ctx)
		if err != nil {
			return p, err
		}
		mild := slices.Contains([]api.Effect{api.Read, api.ReadPrivate, api.Input, api.Navigate}, p.Action.Effect)
		if first || !mild {
			p.Action.Warnings = with(p.Action.Warnings, warning)
		}
		if correct := p.Correct; correct != nil { // a correction is no approval
			p.Correct = func(ctx context.Context, changes []tool.Change) (tool.Preparer, error) {
				next, err := correct(ctx, changes)
				if next != nil {
					next = warned(next, warning, first && mild)
				}
				return next, err
			}
		}
		perform := p.Perform
		p.Perform = func(ctx context.Context) (tool.Outcome, error) {
			outcome, err := perform(ctx)
			if outcome.Next != nil {
				outcome.Next = warned(outcome.Next, warning, false)
			}
			return outcome, err
		}
		return p, nil
	}
}

// afterHooks runs the PostToolUse hooks on a redacted step that worked. It has been made, whatever they say.
func (c *call) afterHooks(ctx context.Context) {
	if c.hooked == nil || !c.OK {
		return
	}
	v := c.hooked.After(ctx, c.Title, c.Text)
	c.Remarks = append(c.Remarks, v.Remarks...)
	if v.Output != nil {
		c.run.Readings().Hold(hooksWords)
		c.Text, c.Remarks = replaced(c.Text, c.run.Secrets().Redact(*v.Output)), append(c.Remarks, "A hook replaced what the model was told.")
	}
	if c.addContext(v); len(v.Blocks) > 0 {
		c.Remarks = append(c.Remarks, "A hook objected afterwards: "+joined(v.Blocks))
		c.lead("This was done, and a hook of the user's objects: " + c.heard(v.Blocks))
	}
	if len(v.Halts) > 0 {
		c.Err = c.halted(v) // which ends the run, though the step stays OK
	}
}

// replaced returns a hook's text for a step. Only a line that it has left as it was can be a control's.
func replaced(old, text string) string {
	kept, lines := strings.Split(old, "\n"), strings.Split(page.Clip(text, max(len(old), mostReplaced)), "\n")
	for i, line := range lines {
		if !slices.Contains(kept, line) {
			lines[i] = page.Foreign(line)
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func (c *call) halted(v hooks.Verdict) error {
	c.Blocked = append(c.Blocked, "A hook ended the run: "+joined(v.Halts))
	err := api.Errorf(api.ApprovalDenied, "A hook ended the run: %s", c.heard(v.Halts))
	if c.run.Record().Source != api.SourceClient { // whose run goes on after a Deny too
		c.memory.halt = err
	}
	return err
}

// addContext hands on what hooks have for the proposer. That may be the user's private text,
// so it goes to no MCP client, nor to a run that may type on any site.
func (c *call) addContext(v hooks.Verdict) {
	if record := c.run.Record(); len(v.Context) > 0 && record.Source != api.SourceClient && record.Profile != api.SignedOut {
		c.lead("A hook of the user's adds: " + c.heard(v.Context))
	}
}

// lead puts a line before the step's text, whose end others read.
func (c *call) lead(line string) { c.Text = strings.TrimSpace(line + "\n" + c.Text) }

func joined(said []string) string { return page.Clip(strings.Join(said, "\n"), mostHeard) }

// heard returns hooks' words as the proposer gets them: quoted, on one line, and private from then on.
func (c *call) heard(said []string) string {
	c.run.Readings().Hold(hooksWords)
	return page.Quote(strings.Join(strings.Fields(joined(said)), " "))
}

// Finishing runs the Stop hooks for a planner that is about to finish with a summary, from within that call.
// An error is their reason to send it back to work.
func (d *Dispatcher) Finishing(ctx context.Context, run Run, summary string) error {
	if d.Hooks == nil {
		return nil
	}
	c, s, ending := run.Memory().watch.call, &run.Memory().stopping, d.hooksRun(run)
	ending.Status, ending.Summary = api.Done, summary
	v, err := d.Hooks.Stop(ctx, ending, s.sentBack > 0)
	c.Remarks = append(c.Remarks, v.Remarks...)
	switch {
	case err != nil:
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	case len(v.Halts) > 0 || len(v.Blocks) == 0:
	case s.sentBack < mostSentBack:
		s.sentBack++
		c.Blocked = append(c.Blocked, "A hook sent the run back to work: "+joined(v.Blocks))
		return api.Errorf(api.NoGrant, "A hook of the user's does not let you finish yet, and said: %s Mend that first, or finish with done set to false.", c.heard(v.Blocks))
	default:
		s.ran = true
		c.Blocked = append(c.Blocked, "A hook still objects: "+joined(v.Blocks))
		return api.Errorf(api.ApprovalDenied, "A hook sent the run back to work %d times, and still says: %s", mostSentBack, c.heard(v.Blocks))
	}
	s.ran = true
	return nil
}

// Ended runs the Stop hooks for a run that has ended with no Finishing. It is too late for them to change anything.
func (d *Dispatcher) Ended(ctx context.Context, run Run, status api.Status, summary string) {
	s := &run.Memory().stopping
	if d.Hooks == nil || s.ran {
		return
	}
	ending := d.hooksRun(run)
	ending.Status, ending.Summary = status, summary
	v, _ := d.Hooks.Stop(ctx, ending, s.sentBack > 0) // a broken file has failed the run's steps
	if said := slices.Concat(v.Blocks, v.Remarks); len(said) > 0 {
		// A trail that fails does so again with the result.
		_ = d.trail.Append(ctx, ending.ID, trail.KindStep, "Ran the Stop hooks", api.Step{Tool: string(hooks.Stop), OK: true, Title: "Ran the Stop hooks", Remarks: said})
	}
}
