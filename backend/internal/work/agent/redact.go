package agent

import (
	"slices"
	"strings"

	"errand/backend/internal/model/planner"
	"errand/backend/internal/system/secret"
)

// redactedPrompt returns the messages as they are sent. All are redacted anew
// each time, because a secret may be learnt after the message that holds it.
// The prefix is Errand's own text, and stays as the server has cached it.
func (a *agent) redactedPrompt() []planner.Message {
	messages, secrets := slices.Clone(a.prompt.messages), a.Run.Secrets()
	for i := a.prompt.prefix; i < len(messages); i++ {
		if m := &messages[i]; m.Role == planner.Assistant {
			m.Content = string(secrets.RedactJSON([]byte(m.Content)))
		} else {
			m.Content = redactedButFence(secrets, m.Content)
		}
	}
	return messages
}

// redactedButFence spares the fence's lines, which a fooled planner could
// otherwise wipe out by typing their words into a password field.
func redactedButFence(secrets *secret.Set, text string) string {
	var out, between strings.Builder
	for line := range strings.Lines(text) {
		if mark := strings.TrimSpace(line); mark != "<page>" && mark != "</page>" {
			between.WriteString(line)
			continue
		}
		out.WriteString(secrets.Redact(between.String()) + line)
		between.Reset()
	}
	return out.String() + secrets.Redact(between.String())
}
