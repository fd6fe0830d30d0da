package loan_test

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"errand/backend/api"
	"errand/backend/internal/browser/arm"
	"errand/backend/internal/browser/launch"
	"errand/backend/internal/browser/link"
	"errand/backend/internal/browser/loan"
)

// jar returns what a browser says of a site's cookies, but for their store and their dates.
func jar(t *testing.T, l *link.Link, store, domain string) []string {
	var cookies []map[string]any
	must(t, l.Call(t.Context(), "session.cookies", map[string]string{"store": store, "domain": domain}, &cookies))
	var all []string
	for _, c := range cookies {
		delete(c, "storeId")
		delete(c, "session")
		delete(c, "expirationDate")
		text, _ := json.Marshal(c)
		all = append(all, string(text))
	}
	slices.Sort(all)
	return all
}

const containers = `ChromeUtils.importESModule("resource://gre/modules/ContextualIdentityService.sys.mjs").ContextualIdentityService
	.getPublicIdentities().filter((c) => c.name).map((c) => "firefox-container-" + c.userContextId)`

func TestASessionIsCopiedAsItWas(t *testing.T) {
	inBoth(t, func(t *testing.T, b *browser) {
		site, other := newBank(t, "https"), newBank(t, "https")
		site.HandleFunc("/all", func(w http.ResponseWriter, _ *http.Request) {
			for name, attributes := range map[string]string{
				"plain": "", "__Host-id": "; Secure; Path=/; SameSite=Strict; Max-Age=3600", "wide": "; Domain=" + site.site,
				"parted": "; Secure; SameSite=None; Partitioned; HttpOnly", "deep": "; Path=/deep",
			} {
				w.Header().Add("Set-Cookie", name+"="+site.secret+attributes)
			}
			fmt.Fprint(w, `<script>localStorage.token = "zażółć 🔑"; localStorage.setItem("getItem", "x".repeat(1.5e6))</script>`)
		})
		visit(t, b.Arm, other.origin+"/signin")
		visit(t, b.Arm, site.origin+"/signin")
		mine := visit(t, b.Arm, site.origin+"/all")
		sites, err := loan.Sites(t.Context(), b.Linked)
		must(t, err)
		if i := slices.IndexFunc(sites, func(s loan.Site) bool { return s.Site == site.site }); i < 0 || sites[i].Tabs != 2 || sites[i].Cookies != 6 {
			t.Errorf("the sites are %+v", sites)
		}

		f := lend(t, b, loan.Terms{Site: site.site, Hosts: []string{other.site}})
		if c := f.Copied(); c.Cookies != 6 || c.Items != 2 || len(c.Missed) > 0 {
			t.Errorf("copied %+v", c)
		}
		tab := visit(t, f.arm(), site.origin+"/account")
		if got := site.cookies(t, "/account"); got != "__Host-id parted plain session wide" {
			t.Errorf("the first page came with %q", got)
		}
		if got := eval(t, tab, `[first, localStorage.length, document.cookie.includes("session")]`); got != "zażółć 🔑,2,false" {
			t.Errorf("the first page saw %q", got)
		}
		visit(t, f.arm(), strings.Replace(site.origin, "//", "//api.", 1)+"/below")
		visit(t, f.arm(), other.origin+"/other")
		if below, others := site.cookies(t, "/below"), other.cookies(t, "/other"); below != "wide" || others != "" {
			t.Errorf("a host below the site got %q, and another site %q", below, others)
		}
		store := ""
		if f.InContainer() {
			store = b.inFirefox(t, containers)
		}
		if was, is := jar(t, b.Link, "", site.site), jar(t, tab.Link(), store, site.site); !slices.Equal(was, is) || len(is) != 6 {
			t.Errorf("the cookies were\n%s\nand are\n%s", strings.Join(was, "\n"), strings.Join(is, "\n"))
		}
		if site.last("/unasked") != nil {
			t.Error("making a page for the local storage followed a redirect")
		}
		eval(t, tab, `localStorage.token = "changed"`)
		if got := eval(t, mine, "localStorage.token"); got != "zażółć 🔑" {
			t.Errorf("the user's own storage has become %q", got)
		}
	})
}

func TestASiteWithNoOpenTabIsLentAndOneWithNoSessionIsNot(t *testing.T) {
	inBoth(t, func(t *testing.T, b *browser) {
		site := newBank(t, "http")
		origin := "http://127.0.0.1:" + site.port
		tab := visit(t, b.Arm, origin+"/signin")
		eval(t, tab, `localStorage.token = "kept"`)
		must(t, tab.Close(t.Context()))
		f := lend(t, b, loan.Terms{Site: origin})
		if got := eval(t, visit(t, f.arm(), f.Home()+"account"), "first"); got != "kept" || site.cookies(t, "/account") != "session" {
			t.Errorf("the loan has the token %q, and copied %+v", got, f.Copied())
		}
		places, err := loan.New(loan.Config{Dir: t.TempDir()})
		must(t, err)
		if _, err := places.Open(t.Context(), &b.Linked, loan.Terms{Site: site.site}, nil); !api.HasCode(err, api.NotFound) {
			t.Errorf("lending a site that was never opened: %v", err)
		}
	})
}

func addresses(t *testing.T, a *arm.Arm) string {
	tabs, err := a.Tabs(t.Context())
	must(t, err)
	var paths []string
	for _, tab := range tabs {
		paths = append(paths, tab.URL[strings.LastIndex(tab.URL, "/"):])
	}
	slices.Sort(paths)
	return strings.Join(paths, " ")
}

func TestALoansTabsAreItsOwn(t *testing.T) {
	inBoth(t, func(t *testing.T, b *browser) {
		site := newBank(t, "http")
		mine := visit(t, b.Arm, site.origin+"/signin")
		f := lend(t, b, loan.Terms{Site: site.site})
		tab := visit(t, f.arm(), site.origin+"/account")
		read, err := tab.Read(t.Context())
		must(t, err)
		state, err := tab.Step(t.Context(), read.Controls[0].Frame, func() error { return tab.Click(t.Context(), read.Controls[0]) })
		must(t, err)
		await(t, "the link's tab is the loan's", func() bool { return addresses(t, f.arm()) == "/account /statement" })
		if got := addresses(t, b.Arm); got != "/signin" {
			t.Errorf("an ordinary run sees %q", got)
		}
		if f.InContainer() {
			if _, err := b.Arm.Hold(t.Context(), state.Opened[0]); !api.HasCode(err, api.NotFound) {
				t.Errorf("an ordinary run took the loan's tab: %v", err)
			}
			if _, err := f.arm().Hold(t.Context(), mine.ID); err == nil {
				t.Error("the loan took the user's tab")
			}
		}

		// The user closes all that the loan has open. A browser ends with its last window.
		before := f.arm()
		_ = tab.Link().Call(t.Context(), "tabs.close", map[string]int{"tabId": state.Opened[0]}, nil)
		must(t, tab.Close(t.Context()))
		if !f.InContainer() {
			tab.Link().Close()
			<-before.Done()
		}
		visit(t, f.arm(), site.origin+"/again")
		if got := site.cookies(t, "/again"); got != "session" {
			t.Errorf("opened again, the loan sent %q", got)
		}
	})
}

// holding returns the files of all browsers that hold a value.
func holding(t *testing.T, value string) (names []string) {
	must(t, filepath.WalkDir(exchange.Dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if data, _ := os.ReadFile(name); bytes.Contains(data, []byte(value)) { // a browser's files come and go
				names = append(names, name)
			}
		}
		return nil
	}))
	return names
}

func TestAWipeLeavesNoCookieInAnyFile(t *testing.T) {
	inBoth(t, func(t *testing.T, b *browser) {
		// Chromium encrypts a cookie's value in its files, so these are in the names too.
		site, lent, users, item := newBank(t, "http"), rand.Text(), rand.Text(), rand.Text()
		for path, value := range map[string]string{"/lent": lent, "/users": users} {
			site.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Add("Set-Cookie", value+"="+value+"; Max-Age=3600; HttpOnly")
				fmt.Fprint(w, "<p>Renewed")
			})
		}
		mine := visit(t, b.Arm, site.origin+"/signin")
		f := lend(t, b, loan.Terms{Site: site.site})
		lentArm := f.arm()
		tab := visit(t, lentArm, site.origin+"/lent")
		eval(t, tab, `[localStorage.token = "`+item+`", onbeforeunload = (e) => e.preventDefault()]`)
		visit(t, lentArm, site.origin+"/renewed")
		if _, err := site.last("/renewed").Cookie(lent); err != nil {
			t.Error("the loan did not keep the cookie that it was given")
		}
		// By the time that the user's later cookie is on the disk, the loan's would be.
		_, err := mine.Go(t.Context(), site.origin+"/users")
		must(t, err)
		await(t, "the user's own cookie and the loan's item are in a file", func() bool { return len(holding(t, users)) > 0 && len(holding(t, item)) > 0 })
		if files := holding(t, lent); len(files) > 0 {
			t.Errorf("during the loan, its cookie is in %v", files)
		}

		must(t, f.Wipe(t.Context()))
		<-lentArm.Done()
		if _, err := f.Arm(t.Context()); !api.HasCode(err, api.NoBrowser) {
			t.Errorf("after the wipe, Arm gave %v", err)
		}
		if !eventually(func() bool { return len(holding(t, lent))+len(holding(t, item)) == 0 }) {
			t.Errorf("after the wipe, the cookie is in %v and the item in %v", holding(t, lent), holding(t, item))
		}
		if left, _ := os.ReadDir(f.dir); len(left) > 0 {
			t.Errorf("after the wipe, %v is left", left)
		}
		if f.InContainer() {
			awaitWiped(t, b)
		}
		_, err = mine.Go(t.Context(), site.origin+"/still")
		must(t, err)
		if got := site.cookies(t, "/still"); got != "session" {
			t.Errorf("the user's own tab sent %q", got)
		}
	})
}

// traces says what a Firefox has of loans: containers, their tabs and cookies, and the settings that a loan changes.
const traces = `[` + containers + `.length, gBrowser.tabs.filter((tab) => tab.userContextId).length,
	Services.cookies.cookies.filter((c) => c.originAttributes.userContextId).length,
	Services.prefs.getBoolPref("media.peerconnection.enabled"), Services.prefs.getBoolPref("network.dns.disablePrefetch")]`

func awaitWiped(t *testing.T, b *browser) {
	t.Helper()
	if !eventually(func() bool { return b.inFirefox(t, traces) == "0,0,0,true,false" }) {
		t.Errorf("Firefox still has %s", b.inFirefox(t, traces))
	}
}

func TestAContainerOutlastsNeitherItsLinkNorACrash(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts browsers")
	}
	b, site := start(t, launch.Firefox, filepath.Join(exchange.Dir, "crashing")), newBank(t, "http")
	defer func() { b.Stop() }()
	for _, failure := range []struct {
		name   string
		happen func()
	}{
		{"the link drops", func() { b.Link.Close(); awaitWiped(t, b); b.relink(t) }},
		{"the extension is reloaded", func() {
			b.inFirefox(t, `AddonManager.getAddonByID("arm@errand.invalid").then((addon) => addon.reload())`)
			b.relink(t)
		}},
		{"Firefox crashes", func() {
			await(t, "the container is on the disk", func() bool {
				data, _ := os.ReadFile(filepath.Join(b.dir, "profile", "containers.json"))
				prefs, _ := os.ReadFile(filepath.Join(b.dir, "profile", "prefs.js"))
				return bytes.Contains(data, []byte(site.site)) && bytes.Contains(prefs, []byte("media.peerconnection.enabled"))
			})
			pid, err := strconv.Atoi(b.inFirefox(t, "Services.appinfo.processID"))
			must(t, err)
			process, err := os.FindProcess(pid)
			must(t, err)
			must(t, process.Kill())
			b.Stop()
			b = start(t, launch.Firefox, b.dir)
		}},
	} {
		t.Log(failure.name)
		visit(t, b.Arm, site.origin+"/signin")
		f := lend(t, b, loan.Terms{Site: site.site})
		visit(t, f.arm(), site.origin+"/account")
		if got := b.inFirefox(t, traces); got != "1,1,1,false,true" {
			t.Fatalf("during the loan, Firefox has %s", got)
		}
		failure.happen()
		<-f.Done()
		awaitWiped(t, b)
	}
}

func TestProfilesThatACrashLeftAreWipedAtTheNextStart(t *testing.T) {
	dir := t.TempDir()
	left := filepath.Join(dir, "1", "profile")
	must(t, os.MkdirAll(left, 0o700))
	_, err := loan.New(loan.Config{Dir: dir})
	if must(t, err); exists(left) {
		t.Error("the profile is still there")
	}
}
