package agent

import (
	"context"
	"encoding/json"
	"time"

	"errand/backend/api"
	"errand/backend/internal/guard/dispatch"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/wait"
)

// placeholder is a line that stands where a page's content is still to come.
var placeholder = lazy.Regexp(`(?im)^(loading|please wait)(…|\.\.\.)$`)

// awaitContent reads an opening page again while it shows a placeholder, for 3 seconds at most.
// On a busy computer a page can seem to rest before its script has asked for anything.
func (a *agent) awaitContent(ctx context.Context, opening dispatch.Result) dispatch.Result {
	for pause := 200 * time.Millisecond; pause < 2*time.Second && opening.OK && placeholder().MatchString(opening.Text); pause *= 2 {
		if wait.For(ctx, pause) != nil {
			break
		}
		again := a.Dispatcher.Do(ctx, a.Run, a.tools, api.Call{Tool: "snapshot", Args: json.RawMessage("{}")})
		if !again.OK {
			break
		}
		again.Tool, again.Title = opening.Tool, opening.Title
		opening = again
	}
	return opening
}
