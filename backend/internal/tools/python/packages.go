package python

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

	"errand/backend/api"
	"errand/backend/internal/model/fetch"
	"errand/backend/internal/system/lazy"
)

// retryAfter is how long a download that failed is not tried again, so that each program does not wait for it.
const retryAfter = 5 * time.Minute

// wheel is a package's file. It comes from Pyodide's own distribution, or from PyPI.
type wheel struct {
	Name    string
	File    string `json:"file_name"`
	SHA256  string
	Depends []string
	onPyPI  bool
}

// offer is a package that a program can have. No other is ever fetched, so a program's text cannot put words into a request.
type offer struct {
	name string
	// modules are what it is imported as. also matches other code that needs it, and beside names a package that must be wanted for that.
	modules      []string
	also, beside string
	// pypi are its makers' own wheels, for where Pyodide's are not to be had.
	pypi []wheel
}

// offers lists a package before those that it depends on, so that it gets the versions it was built with.
func offers() []offer {
	return []offer{
		{name: "pandas", modules: []string{"pandas"}},
		{name: "matplotlib", modules: []string{"matplotlib", "pylab", "mpl_toolkits"}, also: `\.(plot|hist|boxplot)\b`, beside: "pandas"},
		{name: "numpy", modules: []string{"numpy"}, pypi: []wheel{
			{"numpy", "numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc", nil, true},
		}},
		{name: "openpyxl", modules: []string{"openpyxl"}, also: `_excel\b|\bExcel(File|Writer)\b`, beside: "pandas", pypi: []wheel{
			{"openpyxl", "openpyxl-3.1.5-py2.py3-none-any.whl", "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2", nil, true},
			{"et-xmlfile", "et_xmlfile-2.0.0-py3-none-any.whl", "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa", nil, true},
		}},
		// pandas requires it where the system has no time zones, but Pyodide's lock file does not say so.
		{name: "tzdata", modules: []string{"tzdata", "zoneinfo"}, also: `.`, beside: "pandas", pypi: []wheel{
			{"tzdata", "tzdata-2026.6-py2.py3-none-any.whl", "0a10eec6e13ef16b627fabed9a5f2ba61a62b1c67f327305f4e7e412a70b4aec", nil, true},
		}},
	}
}

func offeredNames() string {
	var names []string
	for _, o := range offers() {
		names = append(names, o.name)
	}
	return english.WordSeries(names, "and")
}

func (o offer) wantedBy(code string, had map[string]bool) bool {
	modules := `(` + strings.Join(o.modules, "|") + `)\b`
	imports := `(?m)(^|[;:])[ \t]*(from[ \t]+|import[ \t]+([\w. \t]+,[ \t]*)*)` + modules + `|(import_module|__import__)\(\s*["']` + modules
	return regexp.MustCompile(imports).MatchString(code) || had[o.beside] && regexp.MustCompile(o.also).MatchString(code)
}

// packages returns the wheels that a program imports, and says by module why one cannot be had.
// The program still runs then, since it may do without.
func (p *Python) packages(ctx context.Context, code string, say func(string)) (paths []string, absent map[string]string, _ error) {
	absent, had := map[string]string{}, map[string]bool{}
	for _, o := range offers() {
		if had[o.name] || !o.wantedBy(code, had) {
			continue
		}
		wheels, err := p.obtain(ctx, o, say)
		if ctx.Err() != nil {
			return nil, nil, ctx.Err()
		} else if err != nil {
			for _, module := range o.modules {
				absent[module] = fmt.Sprintf("%s cannot be had now, so use the standard library%s. %s", o.name, instead[o.name], api.AsError(err).Message)
			}
			say(fmt.Sprintf("%s could not be downloaded.", o.name))
		}
		for _, w := range wheels {
			if !had[w.Name] {
				had[w.Name], paths = true, append(paths, p.pathOf(w))
			}
		}
	}
	return paths, absent, nil
}

var instead = map[string]string{"pandas": " (csv, statistics)", "numpy": " (math, statistics)", "matplotlib": " (a chart can be written as an SVG file)"}

var (
	makesIntegers = lazy.Regexp(`\b(np|numpy)\.((as)?array|arange|(cum)?(sum|prod)|dot|power|square)\(|\bfrom numpy import\b`)
	widens        = lazy.Regexp(`int64|float64|(dtype\s*=\s*|astype\()["']?float`)
)

const narrowIntegers = "numpy's whole numbers have 32 bits here, and past 2147483647 turn wrong with no error. If one may be so large, give dtype='int64'."

// mayOverflow reports whether a program may reckon in numpy's default integers, which on a desktop have 64 bits.
func mayOverflow(code string) bool {
	return makesIntegers().MatchString(code) && !widens().MatchString(code)
}

func (p *Python) pathOf(w wheel) string { return filepath.Join(p.dir, "wheels", w.File) }

// obtain returns the wheels of a package and of all that it depends on.
func (p *Python) obtain(ctx context.Context, o offer, say func(string)) (_ []wheel, failed error) {
	locked, err := p.locked(o.name)
	if err != nil {
		return nil, err
	}
	sources := slices.DeleteFunc([][]wheel{locked, o.pypi}, func(wheels []wheel) bool { return len(wheels) == 0 })
	for _, wheels := range sources {
		if !slices.ContainsFunc(wheels, func(w wheel) bool { return !exists(p.pathOf(w)) }) {
			return wheels, nil
		}
	}
	told := false
	for _, wheels := range sources {
		for _, w := range wheels {
			if err = p.lately(w); err != nil {
				break
			} else if exists(p.pathOf(w)) {
				continue
			}
			if !told {
				told = true
				say("Downloading " + o.name + ". This happens once.")
			}
			if err = p.download(ctx, w, say); err != nil {
				break
			}
		}
		if err == nil {
			return wheels, nil
		}
		failed = cmp.Or(failed, err)
	}
	return nil, failed
}

// locked returns what Pyodide's lock file lists for a package: itself, and then all that it depends on.
func (p *Python) locked(name string) (wheels []wheel, _ error) {
	var lock struct{ Packages map[string]wheel }
	data, err := os.ReadFile(filepath.Join(p.Runtime(), "pyodide-lock.json"))
	if err == nil {
		err = json.Unmarshal(data, &lock)
	}
	for names := []string{name}; len(names) > 0; names = names[1:] {
		if w, listed := lock.Packages[names[0]]; listed {
			delete(lock.Packages, names[0])
			w.Name = names[0]
			wheels, names = append(wheels, w), append(names, w.Depends...)
		}
	}
	return wheels, err
}

type refusal struct {
	at  time.Time
	err error
}

// lately returns why the wheel's download failed a short while ago, or nil.
func (p *Python) lately(w wheel) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if r := p.refused[w.File]; time.Since(r.at) < retryAfter {
		return r.err
	}
	return nil
}

func (p *Python) download(ctx context.Context, w wheel, say func(string)) error {
	client := fetch.Client{Stall: 20 * time.Second, Instead: "A mirror can be named in ERRAND_PYODIDE_MIRROR, or for PyPI in PIP_INDEX_URL."}
	address, err := w.address(ctx, client)
	if err == nil {
		err = client.SaveSmall(ctx, fetch.File{URL: address, SHA256: w.SHA256}, p.pathOf(w), inQuarters(w.Name, say))
	}
	if err != nil && ctx.Err() == nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.refused[w.File] = refusal{time.Now(), err}
	}
	return err
}

func (w wheel) address(ctx context.Context, client fetch.Client) (string, error) {
	base := func(variable, usual string) string {
		return strings.TrimRight(cmp.Or(strings.TrimSpace(os.Getenv(variable)), usual), "/") + "/"
	}
	if !w.onPyPI {
		return base("ERRAND_PYODIDE_MIRROR", "https://cdn.jsdelivr.net/pyodide/v"+version+"/full") + w.File, nil
	}
	links, err := client.Links(ctx, base("PIP_INDEX_URL", "https://pypi.org/simple")+w.Name+"/")
	for _, link := range links {
		if path.Base(link.Path) == w.File {
			return link.String(), nil
		}
	}
	return "", cmp.Or(err, api.Errorf(api.NotFound, "The package index does not list %s.", w.File))
}
