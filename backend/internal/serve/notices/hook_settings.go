package notices

import (
	"cmp"
	"context"

	"errand/backend/api"
	"errand/backend/internal/serve/notices/webhook"
	"errand/backend/internal/system/site"
)

// WebhookState is the saved webhook, without its token.
type WebhookState struct {
	On       bool           `json:"on"`
	Format   webhook.Format `json:"format" enum:"ntfy,json"`
	Goal     bool           `json:"goal"`
	Address  string         `json:"address"`
	HasToken bool           `json:"hasToken"`
	// Locked is set while the address is sealed and the vault is not open. Nothing is sent then.
	Locked bool `json:"locked"`
	// Seals says whether the vault's key is at hand to seal what is saved.
	Seals bool      `json:"seals"`
	Last  *Delivery `json:"last,omitempty"`
}

// WebhookDraft is a webhook as the user has typed it.
type WebhookDraft struct {
	Format  webhook.Format `json:"format" enum:"ntfy,json"`
	Goal    bool           `json:"goal"`
	Address string         `json:"address"`
	Token   string         `json:"token,omitempty"`
	// KeepToken takes the saved token, if no other is given and the server is the same.
	KeepToken bool `json:"keepToken,omitempty"`
	// Example is the kind of notice that a preview shows and a test sends.
	Example kind `json:"example,omitempty" enum:"test,card,failed,done"`
}

// WebhookPreview is a request that has not been sent.
type WebhookPreview struct {
	Address string `json:"address"`
	// Request is the whole of it, with dots for the token.
	Request string `json:"request"`
	// Exposed is set if it would cross a network unencrypted.
	Exposed bool `json:"exposed"`
}

// WebhookChange is what the trail keeps of a change. It has nothing of the address or the token.
type WebhookChange struct {
	On         bool           `json:"on"`
	Format     webhook.Format `json:"format,omitempty"`
	Goal       bool           `json:"carriesGoal"`
	NewAddress bool           `json:"newAddress"`
	NewToken   bool           `json:"newToken"`
}

// Journal writes a change to the trail. If it fails, the change is not made.
type Journal func(title string, change WebhookChange) error

func (h *hook) state(ctx context.Context) (WebhookState, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	s, err := h.load(ctx)
	return WebhookState{
		On: s.On, Format: s.Format, Goal: s.Goal, Address: s.target.Address, HasToken: s.target.Authorization != "",
		Locked: s.locked(), Seals: h.cipher() != nil, Last: h.last,
	}, err
}

// post is the one way from a draft to a request, for the preview, the test and saving alike.
func (h *hook) post(ctx context.Context, d WebhookDraft) (webhook.Post, error) {
	target, err := webhook.Parse(d.Format, d.Address, d.Token)
	if err == nil && d.KeepToken && target.Authorization == "" {
		h.mu.Lock()
		defer h.mu.Unlock()
		var s stored
		if s, err = h.load(ctx); site.Origin(s.target.Address) == site.Origin(target.Address) {
			target.Authorization = s.target.Authorization
		}
	}
	return webhook.Post{Target: target, Format: d.Format, Message: example(cmp.Or(d.Example, test)).forWebhook(d.Goal)}, err
}

// PreviewWebhook returns the request that TestWebhook would send.
func (n *Notifier) PreviewWebhook(ctx context.Context, d WebhookDraft) (WebhookPreview, error) {
	post, err := n.hook.post(ctx, d)
	if err != nil {
		return WebhookPreview{}, err
	}
	request, err := post.Preview(ctx)
	return WebhookPreview{post.Target.Address, request, post.Target.Exposed()}, err
}

// TestWebhook sends the draft's example once, and says how that went.
func (n *Notifier) TestWebhook(ctx context.Context, d WebhookDraft) (Delivery, error) {
	post, err := n.hook.post(ctx, d)
	if err != nil {
		return Delivery{}, err
	}
	return *deliveryOf(n.hook.sender.Try(ctx, post), false), nil
}

// SetWebhook saves the draft, and switches the webhook on.
func (n *Notifier) SetWebhook(ctx context.Context, d WebhookDraft, journal Journal) error {
	post, err := n.hook.post(ctx, d)
	if err != nil {
		return err
	}
	return n.hook.change(ctx, journal, func(s stored) (stored, string, error) {
		title := map[bool]string{false: "Switched the webhook on", true: "Changed the webhook"}[s.On]
		title += map[bool]string{false: ". It does not carry goals", true: ". It carries goals"}[d.Goal]
		if post.Target.HoldsToken() && n.hook.cipher() == nil {
			return s, "", api.Errorf(api.BadArgs, "A token is stored only under the vault's key, which is not at hand. Unlock the keychain, or give the vault a passphrase in Activity.")
		}
		return stored{On: true, Format: d.Format, Goal: d.Goal, target: post.Target}, title, nil
	})
}

// StopWebhook switches the webhook off. With forget, it erases the address and the token too.
func (n *Notifier) StopWebhook(ctx context.Context, forget bool, journal Journal) error {
	return n.hook.change(ctx, journal, func(s stored) (stored, string, error) {
		if s.On = false; forget {
			return stored{Format: webhook.Ntfy}, "Removed the webhook", nil
		}
		return s, "Switched the webhook off", nil
	})
}

func (h *hook) change(ctx context.Context, journal Journal, edit func(stored) (_ stored, title string, _ error)) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	was, err := h.load(ctx)
	if err != nil {
		return err
	}
	s, title, err := edit(was)
	if err != nil {
		return err
	}
	if err := journal(title, WebhookChange{
		On: s.On, Format: s.Format, Goal: s.Goal,
		NewAddress: s.target.Address != was.target.Address, NewToken: s.target.Authorization != was.target.Authorization,
	}); err != nil {
		return err
	}
	h.sender.Drop() // what is on its way may carry a goal, or go to an address, that the user has just taken back
	h.last = nil
	defer h.changed()
	_, err = h.save(context.WithoutCancel(ctx), s)
	return err
}
