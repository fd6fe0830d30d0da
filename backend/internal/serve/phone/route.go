package phone

import (
	"context"
	"crypto/cipher"
	"net/url"
	"slices"
	"strings"

	"github.com/pion/stun/v4"
	"github.com/pion/webrtc/v4"

	"errand/backend/api"
	"errand/backend/internal/store/vault"
	"errand/backend/internal/system/lazy"
	"errand/backend/internal/system/site"
)

// Route is the user's own way from a phone to this computer. Every field may be empty.
type Route struct {
	// HTTPS is the origin of a proxy that passes requests on to the listener.
	HTTPS string `json:"https,omitempty" maxLength:"300"`
	// STUN and TURN are addresses such as stun:host:3478 and turns:host:5349.
	STUN     string `json:"stun,omitempty" maxLength:"300"`
	TURN     string `json:"turn,omitempty" maxLength:"300"`
	Username string `json:"username,omitempty" maxLength:"300"`
	// Password may be left out to keep the one stored for the same server and user.
	Password string `json:"password,omitempty" maxLength:"300"`
}

// Server is a STUN or TURN server as a browser takes it.
type Server struct {
	URLs       string `json:"urls"`
	Username   string `json:"username,omitempty"`
	Credential string `json:"credential,omitempty"`
}

// SetRoute changes the Route. Phones that came by an HTTPS address which is no longer the user's are cut off.
func (r *Roster) SetRoute(ctx context.Context, route Route) error {
	route, err := route.checked()
	if err != nil {
		return err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	var sealed []byte
	switch was := r.kept.Route; {
	case route.TURN == "":
	case route.Password != "":
		box := r.box()
		if box == nil {
			return api.Errorf(api.BadArgs, "A TURN password is stored only sealed, and the vault is not open. Unlock the keychain, or set a passphrase under Activity.")
		}
		sealed = box.Seal(nil, nil, []byte(route.Password), nil) // this cipher draws its own nonce
	case route.TURN == was.TURN && route.Username == was.Username:
		sealed = r.kept.SealedPassword
	default:
		return api.Errorf(api.BadArgs, "A TURN server needs a password. Type it in.")
	}
	route.Password = ""
	if err := r.save(ctx, func(k *kept) { k.Route, k.SealedPassword = route, sealed }); err != nil {
		return err
	}
	if p := r.pairing; p != nil && secure(p.origin) && p.origin != route.HTTPS {
		r.endPairing("The HTTPS address was changed. Make a new code on the computer.")
	}
	r.cut(nil, func(l *link) bool { return secure(l.origin) && l.origin != route.HTTPS })
	r.tend()
	return r.note(ctx, "Changed how phones reach Errand", route)
}

func (route Route) checked() (_ Route, err error) {
	if route.HTTPS, err = httpsOrigin(route.HTTPS); err != nil {
		return route, err
	}
	if route.STUN, err = serverAddress(route.STUN, "stun"); err != nil {
		return route, err
	}
	if route.TURN, err = serverAddress(route.TURN, "turn"); err != nil {
		return route, err
	}
	if route.Username = strings.TrimSpace(route.Username); route.TURN == "" {
		route.Username, route.Password = "", ""
	} else if route.Username == "" {
		return route, api.Errorf(api.BadArgs, "A TURN server needs a user name. Type it in.")
	}
	return route, nil
}

func httpsOrigin(typed string) (string, error) {
	if strings.TrimSpace(typed) == "" {
		return "", nil
	}
	address, err := site.Resolve(typed, "")
	u, unparsed := url.Parse(address)
	switch {
	case err != nil || unparsed != nil || u.Scheme != "https":
		return "", api.Errorf(api.BadArgs, "That is no HTTPS address. Write one like https://errand.example.com.")
	case u.User != nil || u.Path != "/" || u.RawQuery != "" || u.Fragment != "":
		// Other pages of a shared origin could read the phone's key.
		return "", api.Errorf(api.BadArgs, "The HTTPS address needs a host or a port of its own, with nothing after it, such as %s.", site.Origin(address))
	}
	return site.Origin(address), nil
}

var plainHost = lazy.Regexp(`^[a-z0-9.:-]+$`)

// serverAddress reads the address of a "stun" or "turn" server, with or without its scheme.
func serverAddress(typed, kind string) (string, error) {
	typed = strings.Replace(strings.ToLower(strings.TrimSpace(typed)), "://", ":", 1)
	if typed = strings.TrimSuffix(typed, "/"); typed == "" {
		return "", nil
	}
	if scheme, _, _ := strings.Cut(typed, ":"); !slices.Contains([]string{"stun", "stuns", "turn", "turns", "http", "https"}, scheme) {
		typed = kind + ":" + typed
	}
	uri, err := stun.ParseURI(typed)
	if err != nil || !strings.HasPrefix(typed, kind) || !plainHost().MatchString(uri.Host) || uri.Port < 1 || uri.Port > 65535 {
		return "", api.Errorf(api.BadArgs, "That is no %s server's address. Write one like %s:%[2]s.example.com:3478.", strings.ToUpper(kind), kind)
	}
	return typed, nil
}

// box seals under the vault's key, and is nil unless that is at hand.
func (r *Roster) box() cipher.AEAD {
	_, key := r.Vault.Key("phone relay")
	return vault.Box(key)
}

// password returns the TURN server's, if there is one. r.mu is held.
func (r *Roster) password() (string, error) {
	if r.kept.SealedPassword == nil {
		return "", nil
	}
	if box := r.box(); box != nil {
		if plain, err := box.Open(nil, nil, r.kept.SealedPassword, nil); err == nil {
			return string(plain), nil
		}
	}
	return "", api.Errorf(api.BadArgs, "The TURN server is not in use, because its password is sealed. Unlock the vault.")
}

// servers lists the user's. A TURN server whose password is sealed is left out. r.mu is held.
func (r *Roster) servers() []Server {
	route, list := r.kept.Route, []Server{}
	if route.STUN != "" {
		list = append(list, Server{URLs: route.STUN})
	}
	if password, _ := r.password(); password != "" {
		list = append(list, Server{route.TURN, route.Username, password})
	}
	return list
}

func forPion(servers []Server) (list []webrtc.ICEServer) {
	for _, s := range servers {
		list = append(list, webrtc.ICEServer{URLs: []string{s.URLs}, Username: s.Username, Credential: s.Credential})
	}
	return list
}
