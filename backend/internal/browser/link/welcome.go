package link

import (
	"context"

	"errand/backend/api"
)

// Welcome is what an arm is told when its link is taken up.
type Welcome struct {
	// Launched is set if Errand started the browser.
	Launched bool `json:"launched"`
	// Renew has the profile take a new id. Name becomes its name; until it has
	// been given one, an everyday browser does not count itself as linked.
	Renew bool   `json:"renew,omitempty"`
	Name  string `json:"name,omitempty"`
}

// Identity tells browser profiles apart. The extension keeps it.
type Identity struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// Welcome takes the link up, and may be repeated. If the arm speaks another
// protocol, both sides are told which of them to update. That refusal, like
// the Hello, must keep its form in every version.
func (l *Link) Welcome(ctx context.Context, w Welcome) (Identity, error) {
	var who Identity
	if l.Hello.Protocol == Protocol {
		err := l.Call(ctx, "link.welcome", w, &who)
		return who, err
	}
	why := "The Errand extension is newer than the app. Update Errand."
	if l.Hello.Protocol < Protocol {
		why = "The Errand extension is older than the app. Update the extension: reload it on the browser's page of extensions."
	}
	l.post(map[string]any{"refused": why})
	return who, api.Errorf(api.NoBrowser, "%s", why)
}
