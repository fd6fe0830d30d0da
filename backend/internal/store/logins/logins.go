// Package logins keeps saved logins, with their secrets sealed under the vault's
// key. It opens a secret only for the origin that it was saved for, and quotes
// none in an error. It does not decide when one may be filled.
//
// An origin and a username are not sealed, so that a login can be listed and
// deleted while the vault is locked.
package logins

import (
	"context"
	"crypto/cipher"
	"crypto/rand"
	"errors"
	"strings"
	"time"

	"gorm.io/gorm"

	"errand/backend/api"
	"errand/backend/internal/store/db"
	"errand/backend/internal/store/vault"
)

// MostLogins is how many logins a data folder may hold.
const MostLogins = 10_000

// Draft is a new login as the user wrote it.
type Draft struct {
	// Site is any address on the origin.
	Site     string `json:"site"`
	Username string `json:"username"`
	Password string `json:"password"`
	Name     string `json:"name,omitempty"`
	// TOTP is a setup key in base32, or an otpauth:// link.
	TOTP   string `json:"totp,omitempty"`
	Submit bool   `json:"submit,omitempty"`

	// made is set if Password is of Errand's making.
	made bool
}

// Change holds what is to be different in a login. An empty TOTP takes the key away.
type Change struct {
	// Site can change only together with Password, and then the TOTP key must be given again too.
	Site     *string `json:"site,omitempty"`
	Username *string `json:"username,omitempty"`
	Password *string `json:"password,omitempty"`
	Name     *string `json:"name,omitempty"`
	TOTP     *string `json:"totp,omitempty"`
	Submit   *bool   `json:"submit,omitempty"`

	made bool
}

// Ref names a login in the trail.
type Ref struct {
	Login  string `json:"login"`
	Origin string `json:"origin"`
}

// Store is the logins of one data folder.
type Store struct {
	db    *gorm.DB
	vault *vault.Vault
	tell  func(ctx context.Context, title string, changed []Ref) error
}

// New returns a Store that calls tell, if that is set, after each change and before it shows a password.
func New(conn *gorm.DB, v *vault.Vault, tell func(ctx context.Context, title string, changed []Ref) error) *Store {
	if tell == nil {
		tell = func(context.Context, string, []Ref) error { return nil }
	}
	return &Store{db: conn, vault: v, tell: tell}
}

type row struct {
	ID                     string `gorm:"primaryKey"`
	Origin, Username, Name string
	TOTP                   bool `gorm:"column:totp"`
	Submit, Made           bool
	Sealed                 []byte
	UpdatedMs              int64
}

func (row) TableName() string { return "logins" }

func (r row) login() api.Login {
	return api.Login{ID: r.ID, Origin: r.Origin, Username: r.Username, Name: r.Name, TOTP: r.TOTP, Submit: r.Submit, Made: r.Made, UpdatedAt: time.UnixMilli(r.UpdatedMs).UTC()}
}

func (r row) ref() Ref { return Ref{r.ID, r.Origin} }

func newID() string { return strings.ToLower(rand.Text()[:10]) }

// List returns all logins, by origin and username. It needs no key.
func (s *Store) List(ctx context.Context) ([]api.Login, error) { return list(s.db.WithContext(ctx)) }

// At returns the logins of exactly this origin, as site.Origin spells it. It needs no key.
func (s *Store) At(ctx context.Context, origin string) ([]api.Login, error) {
	return list(s.db.WithContext(ctx).Where("origin = ?", origin))
}

func list(query *gorm.DB) ([]api.Login, error) {
	var rows []row
	err := query.Omit("sealed").Order("origin, username").Find(&rows).Error
	all := make([]api.Login, len(rows))
	for i, r := range rows {
		all[i] = r.login()
	}
	return all, err
}

// Get returns one login. It needs no key.
func (s *Store) Get(ctx context.Context, id string) (api.Login, error) {
	r, err := find(s.db.WithContext(ctx), id)
	return r.login(), err
}

func find(conn *gorm.DB, id string) (r row, err error) {
	if err = conn.Where("id = ?", strings.ToLower(strings.TrimSpace(id))).Take(&r).Error; errors.Is(err, gorm.ErrRecordNotFound) {
		err = api.Errorf(api.NotFound, "There is no saved login with that id. See Settings, or `errand login list`.")
	}
	return r, err
}

// Ready returns nil if secrets can be sealed and opened now, and else an api.Disabled that says what to do.
func (s *Store) Ready() error {
	_, err := s.box()
	return err
}

func (s *Store) box() (cipher.AEAD, error) { return s.vault.BoxFor("logins") }

// Open returns the secrets of a login, for a page of the given origin and no other.
func (s *Store) Open(ctx context.Context, id, origin string) (Secrets, error) {
	r, err := find(s.db.WithContext(ctx), id)
	if err != nil {
		return Secrets{}, err
	} else if r.Origin != origin {
		return Secrets{}, api.Errorf(api.SecretMisuse, "This login is saved for %s, and is filled nowhere else.", r.Origin)
	}
	box, err := s.box()
	if err != nil {
		return Secrets{}, err
	}
	return r.open(box)
}

// Show returns a password that Errand made, once that is on the trail. One that the user gave is never shown.
func (s *Store) Show(ctx context.Context, id string) (string, error) {
	r, err := find(s.db.WithContext(ctx), id)
	if err != nil {
		return "", err
	} else if !r.Made {
		return "", api.Errorf(api.SecretMisuse, "Errand shows only a password that it made itself. If you have lost this one, reset it on the site.")
	}
	box, err := s.box()
	if err != nil {
		return "", err
	}
	secrets, err := r.open(box)
	if err != nil {
		return "", err
	} else if err := s.tell(ctx, "Showed the password of login "+r.ID+" for "+r.Origin, []Ref{r.ref()}); err != nil {
		return "", err
	}
	return secrets.Password, nil
}

// Add saves a login. It never writes over one: if the origin has that username already, it fails with api.Stale.
func (s *Store) Add(ctx context.Context, d Draft) (api.Login, error) {
	r, secrets := row{ID: newID()}, Secrets{}
	if err := r.apply(&secrets, Change{&d.Site, &d.Username, &d.Password, &d.Name, &d.TOTP, &d.Submit, d.made}); err != nil {
		return api.Login{}, err
	}
	box, err := s.box()
	if err != nil {
		return api.Login{}, err
	}
	r.seal(box, secrets)
	err = s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) error {
		if err := r.checkUnique(tx); err != nil {
			return err
		} else if err := tx.Create(&r).Error; err != nil {
			return err
		}
		return checkRoom(tx)
	})
	if err != nil {
		return api.Login{}, db.Explain(s.db, err)
	}
	return r.login(), s.tell(ctx, "Saved login "+r.ID+" for "+r.Origin, []Ref{r.ref()})
}

func (r row) checkUnique(tx *gorm.DB) error {
	var twins []row
	if err := tx.Where("origin = ? AND username = ? AND id <> ?", r.Origin, r.Username, r.ID).Find(&twins).Error; err != nil || len(twins) == 0 {
		return err
	}
	return api.Errorf(api.Stale, "%s has a saved login with this username already. Change that one in Settings, or with `errand login edit %s --password`.", r.Origin, twins[0].ID)
}

func checkRoom(tx *gorm.DB) error {
	var n int64
	if err := tx.Model(&row{}).Count(&n).Error; err != nil || n <= MostLogins {
		return err
	}
	return errNoRoom()
}

func errNoRoom() error {
	return api.Errorf(api.TooLarge, "Errand keeps %d logins at most, so nothing was saved. Delete some that you no longer need.", MostLogins)
}

// Edit changes a login, and erases what it replaces.
func (s *Store) Edit(ctx context.Context, id string, c Change) (api.Login, error) {
	box, err := s.box()
	if err != nil {
		return api.Login{}, err
	}
	var r row
	err = s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) (err error) {
		if r, err = find(tx, id); err != nil {
			return err
		}
		secrets, err := r.open(box)
		if err != nil {
			return err
		}
		before := r
		if err := r.apply(&secrets, c); err != nil {
			return err
		}
		// Else whoever reaches this call could have a secret filled into a page of their own.
		if r.Origin != before.Origin && (c.Password == nil || (before.TOTP && c.TOTP == nil)) {
			return api.Errorf(api.BadArgs, "A saved secret does not move to another site. Give the password again with the new site, and the setup key if there is one.")
		}
		if err := r.checkUnique(tx); err != nil {
			return err
		}
		r.seal(box, secrets)
		return tx.Save(&r).Error
	})
	if err != nil {
		return api.Login{}, db.Explain(s.db, err)
	}
	err = s.tell(ctx, "Changed login "+r.ID+" for "+r.Origin, []Ref{r.ref()})
	if c.Password != nil || c.TOTP != nil || c.Username != nil {
		err = errors.Join(err, db.Scrub(context.WithoutCancel(ctx), s.db))
	}
	return r.login(), err
}

// Delete erases a login from the database, its log and its backups, and returns what it was. It needs no key.
func (s *Store) Delete(ctx context.Context, id string) (api.Login, error) {
	var r row
	err := s.db.WithContext(ctx).Transaction(func(tx *gorm.DB) (err error) {
		if r, err = find(tx, id); err != nil {
			return err
		}
		return tx.Delete(&r).Error
	})
	if err != nil {
		return api.Login{}, db.Explain(s.db, err)
	}
	err = s.tell(ctx, "Deleted login "+r.ID+" for "+r.Origin, []Ref{r.ref()})
	return r.login(), errors.Join(err, db.Scrub(context.WithoutCancel(ctx), s.db))
}
