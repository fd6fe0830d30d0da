package logins

import (
	"context"
	"strings"
	"time"

	"errand/backend/api"
	"errand/backend/internal/system/lazy"
)

// Nobody can be sure that a site took a new password. So until the user deletes
// it, the password that is not in use is kept as a spare: a login whose username says so.

var spareMark = lazy.Regexp(`\((new|old) password, [\d: -]+\)$`)

// Spare reports whether a login only keeps another's old or unconfirmed password. It is offered at no sign-in.
func Spare(l api.Login) bool { return spareMark().MatchString(l.Username) }

func spareName(username, which string) string {
	return strings.TrimSpace(username + " (" + which + " password, " + time.Now().Format(time.DateTime) + ")")
}

// Propose saves a password of Errand's making that a site is about to be given, and writes over none: where the
// origin has that username already, it is saved as a spare. With an id, it renames what it saved before.
func (s *Store) Propose(ctx context.Context, id, origin, username, password string) (api.Login, error) {
	save := func(name string) (api.Login, error) {
		if id != "" {
			return s.Edit(ctx, id, Change{Username: &name})
		}
		return s.Add(ctx, Draft{Site: origin, Username: name, Password: password, Submit: true, made: true})
	}
	saved, err := save(username)
	if api.HasCode(err, api.Stale) {
		return save(spareName(username, "new"))
	}
	return saved, err
}

// Promote gives a login the password of a spare, and keeps its old one as another. Both are on disk at every moment.
func (s *Store) Promote(ctx context.Context, spareID string, to api.Login) error {
	fresh, err := s.Open(ctx, spareID, to.Origin)
	if err != nil {
		return err
	}
	if to, err = s.Get(ctx, to.ID); err != nil { // it may have been changed since the run read it
		return err
	}
	old, err := s.Open(ctx, to.ID, to.Origin)
	if err != nil {
		return err
	}
	if _, err := s.Add(ctx, Draft{Site: to.Origin, Username: spareName(to.Username, "old"), Password: old.Password, made: to.Made}); err != nil {
		return err
	}
	if _, err := s.Edit(ctx, to.ID, Change{Password: &fresh.Password, made: true}); err != nil {
		return err
	}
	_, err = s.Delete(ctx, spareID)
	return err
}
