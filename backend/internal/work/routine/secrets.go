package routine

import (
	"slices"
	"strings"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/lift"
	"errand/backend/internal/system/secret"
	"errand/backend/internal/system/site"
	"errand/backend/internal/system/words"
	"errand/backend/internal/tools/tool"
)

// leftOut stands where a text held a secret. Unlike dots or a handle, no later run takes it for one.
const leftOut = "…"

var (
	// secretKey matches the name of a query's or a fragment's part that lets its holder in.
	secretKey = lazy.Regexp(`(?i)(token|secret|passw(or)?d|signature|credential|api[-_]?key|access[-_]?key|sess(ion)?[-_]?(id|key))|` +
		`(^|[-_.])(auth|authorization|bearer|jwt|otp|pin|pwd?|pass|sig|sid|session|hmac|nonce|csrf|xsrf)$`)
	// looseKey matches one that does so only with a value that nobody would type.
	looseKey = lazy.Regexp(`(?i)(^|[-_.])(key|code|ticket|state|hash|magic|invite|t|k)$`)
	opaque   = lazy.Regexp(`^[\w.~%+/=-]{16,}$`)
	webToken = lazy.Regexp(`eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*`)
	// tokenInPath matches one after a part of a path that says what follows.
	tokenInPath = lazy.Regexp(`(?i)(/(?:tokens?|magic(?:-link)?|(?:password[-_])?reset(?:[-_]password)?|verify|confirm|activate|auth|login|signin|session)/)[\w.~=-]*\d[\w.~=-]*`)
	userinfo    = lazy.Regexp(`(?i)^(https?://)[^/?#]*@`)
	queryPart   = lazy.Regexp(`[?#&;][^?#&;=]+=[^#&;]*`)
	anAddress   = lazy.Regexp(`(?i)(?:https?://|\b(?:[\w-]+\.)+\w+(?::\d+)?[/?])[^\s<>"“”]*[^\s<>"“”.,;:!?)]`)
	digitRun    = lazy.Regexp(`\d(?:[ .-]?\d){8,18}`)
)

// withoutSecrets returns a routine in which each typed secret is a sign-in step, and no other text holds one.
func withoutSecrets(r api.Routine) api.Routine {
	r = clone(r)
	known := &secret.Set{}
	var gone []string
	for i, m := range r.Steps {
		p, _ := Find(r, m.Parameter)
		value := m.Value + p.Value
		if m.Op == api.OpSignIn || m.Op == api.OpFill && m.Target != nil && m.Kind != kindOption && p.Kind != kindOption && IsSecret(m.Target.Name, value) {
			if secret.HandleIn(value) == "" && value != tool.Dots {
				known.Learn(value, secret.Password, "")
			}
			r.Steps[i], gone = api.Move{Op: api.OpSignIn, Site: m.Site, Target: m.Target, Sends: m.Sends}, append(gone, p.Label)
		}
	}
	r.Parameters = slices.DeleteFunc(r.Parameters, func(p api.Parameter) bool {
		stillFills := slices.ContainsFunc(r.Steps, func(m api.Move) bool { return m.Parameter == p.Label })
		return !stillFills && (slices.Contains(gone, p.Label) || IsSecret(p.Label, p.Value))
	})
	r.Goal, r.URL = cleanText(known, lift.Goal(known, cleanAddresses(r.Goal))), cleanAddress(known, r.URL)
	for i, p := range r.Parameters {
		r.Parameters[i].Value = cleanAddresses(p.Value)
	}
	for i, m := range r.Steps {
		switch {
		case opens(m), m.Op == api.OpDownload && m.Target == nil:
			r.Steps[i].Value = cleanAddress(known, m.Value)
		case m.Op == api.OpFill:
			r.Steps[i].Value = cleanAddresses(m.Value)
		case m.Op == api.OpRead, m.Op == api.OpDrag, points(m):
			r.Steps[i].Value = cleanText(known, m.Value)
		}
		if t := m.Target; t != nil {
			t.Row, t.Form = cleanText(known, t.Row), cleanText(known, t.Form)
			if m.Op != api.OpSignIn { // whoever's password is "password" still needs the field's name
				t.Name = cleanText(known, t.Name)
			}
		}
	}
	return r
}

// IsSecret reports whether what was typed into a field is a password, a code, or a card's or an ID's number, or holds one.
func IsSecret(label, value string) bool {
	if value == "true" || value == "false" { // "Show password"
		return false
	}
	if secret.HandleIn(value) != "" || strings.Contains(value, tool.Dots) || words.NumberIn(label, value) != "" {
		return true
	}
	value = cleanAddresses(value)
	asked := lift.AsksSecret(label) && !aboutSecret().MatchString(label) && !slices.Contains(site.Emails(value), strings.ToLower(value))
	return asked || webToken().MatchString(value) || lift.Goal(&secret.Set{}, value) != value
}

// aboutSecret matches the label of a field that describes a secret, and does not take it.
var aboutSecret = lazy.Regexp(`(?i)\b(name|label|description|note|scopes?|expir\w+)\b`)

func cleanText(known *secret.Set, text string) string {
	text = webToken().ReplaceAllString(cleanAddresses(text), leftOut)
	text = digitRun().ReplaceAllStringFunc(text, func(digits string) string {
		if words.NumberIn("", digits) != "" {
			return leftOut
		}
		return digits
	})
	return strings.ReplaceAll(secret.WithoutHandles(known.Redact(text)), tool.Dots, leftOut)
}

func cleanAddresses(text string) string {
	return anAddress().ReplaceAllStringFunc(text, func(address string) string { return cleanAddress(nil, address) })
}

// cleanAddress returns an address without its user and password, and without the parts that hold a token or a known secret.
func cleanAddress(known *secret.Set, address string) string {
	const shortestInPath = 24
	address = userinfo().ReplaceAllString(address, "$1")
	var lead string
	address = queryPart().ReplaceAllStringFunc(address, func(part string) string {
		name, value, _ := strings.Cut(part[1:], "=")
		inner := site.Unescape(value) // it may be an address itself
		random := opaque().MatchString(value) && strings.ContainsAny(value, "0123456789")
		holds := secretKey().MatchString(site.Unescape(name)) || looseKey().MatchString(name) && random || known.Within(value) != nil ||
			secret.HandleIn(inner) != "" || webToken().MatchString(inner) || words.NumberIn(name, inner) != "" ||
			len(inner) < len(value) && strings.Contains(inner, "=") && cleanAddress(known, inner) != inner
		opener := part[0] == '?' || part[0] == '#'
		if opener {
			lead = ""
		}
		switch {
		case holds && !aMark().MatchString(value):
			if opener {
				lead = part[:1]
			}
			return ""
		case lead != "":
			part, lead = lead+part[1:], ""
		}
		return part
	})
	address = tokenInPath().ReplaceAllStringFunc(webToken().ReplaceAllString(address, ""), func(part string) string {
		if len(part) < shortestInPath {
			return part
		}
		return part[:strings.LastIndex(part, "/")+1]
	})
	return strings.ReplaceAll(secret.WithoutHandles(address), tool.Dots, "")
}
