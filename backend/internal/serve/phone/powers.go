package phone

import (
	"net/url"
	"slices"

	"errand/backend/api"
	"errand/backend/internal/guard/gate"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/lift"
	"errand/backend/internal/system/secret"
)

const atComputer = "Answer it at the computer."

func notOverHTTP(what, instead string) string {
	return "A page on plain HTTP can be altered on its way, so this phone cannot " + what + ". " + instead
}

// overHTTP says why a phone on plain HTTP may not give this answer, or "" if it may.
func overHTTP(card api.Card, a api.CardAnswer) string {
	switch {
	case a.Answer == api.Deny || a.Answer == api.Skip:
		return ""
	case a.Offer != "":
		return notOverHTTP("set a rule", "Approve this once, or answer it at the computer.")
	case a.Choice != "":
		return notOverHTTP("choose a login or a browser", atComputer)
	case a.Answer == api.Correct:
		return notOverHTTP("change a value", atComputer)
	}
	return barred(card)
}

// barred says why a phone on plain HTTP may only deny or skip a card, or "" if it may do more.
func barred(card api.Card) string {
	asksSecret := func(d api.Detail) bool { return lift.AsksSecret(d.Question) }
	if card.Kind == api.Question && (lift.AsksSecret(card.Title) || slices.ContainsFunc(card.Details, asksSecret)) {
		return notOverHTTP("give a password or a code", atComputer)
	}
	for _, a := range card.Actions {
		if what := grave(a); what != "" {
			return notOverHTTP("approve "+what, atComputer)
		}
	}
	return ""
}

// signsIn matches the button or the path of a login that has no password, such as one by a mailed link.
var signsIn = lazy.Regexp(`(?i)(^|[^\pL])((log|sign)[ _-]?(in|on)|oauth2?|sso|authori[sz]e|continue with (google|apple|microsoft|facebook|github)|` +
	`einloggen|se connecter|iniciar sesi[oó]n|iniciar sessão|accedi|inloggen|zaloguj|войти|giriş yap|đăng nhập)($|[^\pL])|ログイン|登录|登入|로그인`)

// grave names what an Action is, if it is more than a browser's ordinary step.
func grave(a api.Action) string {
	// A form's own hidden token is no secret of the user's.
	secretValue := func(v api.Value) bool {
		return v.Field == api.PasswordField || v.Holds == api.IDNumber || (v.Secret != "" && (!v.Hidden || secret.HandleIn(v.Secret) != ""))
	}
	switch {
	case a.Effect == api.Spend || gate.Pays(a) || slices.ContainsFunc(a.Values, func(v api.Value) bool { return v.Holds == api.CardNumber }):
		return "a payment"
	case a.Effect == api.ReleaseSecret || slices.ContainsFunc(a.Values, secretValue) || logsIn(a):
		return "a login or a secret"
	case a.Effect == api.ReadPrivate:
		return "the reading of " + a.Store.Words()
	case a.Effect == api.WriteFile:
		return "writing a file"
	case a.Effect == api.CallTool:
		return "an outside tool"
	case a.Effect == api.Keep:
		return "a note or a schedule"
	case a.Tool == "eval" || !slices.Contains([]api.Effect{api.Read, api.Input, api.Click, api.Navigate, api.Send}, a.Effect):
		return "a command or a script"
	}
	return ""
}

func logsIn(a api.Action) bool {
	if a.Effect != api.Send && a.Effect != api.Click {
		return false
	}
	to, err := url.Parse(a.Destination)
	return (a.Control != nil && signsIn().MatchString(a.Control.Name)) || (err == nil && signsIn().MatchString(to.Path))
}
