package backend_test

import (
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
)

var (
	limitRow = regexp.MustCompile(`(?m)^\| (.+?) \| (.*\d.*?) \| [^|]+ \|$`)
	aLink    = regexp.MustCompile(`\[(.*?)\]\(.*?\)`)
	figure   = regexp.MustCompile(`(\d+(?:,\d{3})*) ?(KiB|MiB|GiB|GB|second|minute|hour)?`)
	units    = map[string]int64{
		"": 1, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30, "GB": 1e9, "second": int64(time.Second), "minute": int64(time.Minute), "hour": int64(time.Hour),
	}
	durations = strings.NewReplacer("time.Second", "1e9", "time.Minute", "60e9", "time.Hour", "3600e9")
)

// TestTheLimitsPageIsTrue holds each row of docs/limits.md to the constants and the tests that testdata/limits.txt names for it.
func TestTheLimitsPageIsTrue(t *testing.T) {
	ledger := map[string][]string{}
	for line := range strings.Lines(textOf(t, "testdata/limits.txt")) {
		if cells := strings.Split(line, " | "); line[0] != '#' && len(cells) == 3 {
			ledger[cells[0]] = cells[1:]
		}
	}
	for _, row := range limitRow.FindAllStringSubmatch(textOf(t, "../docs/limits.md"), -1) {
		what, figures := aLink.ReplaceAllString(row[1], "$1"), figure.FindAllStringSubmatch(row[2], -1)
		entry := ledger[what]
		if delete(ledger, what); entry == nil || len(strings.Fields(entry[0])) != len(figures) {
			t.Errorf("%q needs a line in testdata/limits.txt, with a constant for each of its %d figures", what, len(figures))
			continue
		}
		for i, named := range strings.Fields(entry[0]) {
			n, _ := strconv.ParseInt(strings.ReplaceAll(figures[i][1], ",", ""), 10, 64)
			if values := valuesOf(t, named); !slices.Contains(values, n*units[figures[i][2]]) {
				t.Errorf("%q says %s, but %s is %v", what, figures[i][0], named, values)
			}
		}
		for named := range strings.FieldsSeq(entry[1]) {
			if len(filesWith(t, named, "*_test.go", "func %s(")) == 0 {
				t.Errorf("%q is said to be tried by %s, which does not exist", what, named)
			}
		}
	}
	for what := range ledger {
		t.Errorf("docs/limits.md has no row %q", what)
	}
}

func textOf(t *testing.T, path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// filesWith returns, of the files in the folder of "folder:name", those that hold the name in a form.
func filesWith(t *testing.T, named, pattern, form string) []string {
	folder, name, _ := strings.Cut(named, ":")
	paths, _ := filepath.Glob(filepath.Join("internal", folder, pattern))
	return slices.DeleteFunc(paths, func(path string) bool {
		return !strings.Contains(textOf(t, path), strings.Replace(form, "%s", name, 1))
	})
}

// valuesOf returns the numbers that a package gives to a name: as a constant, or as a field of a literal.
func valuesOf(t *testing.T, named string) (values []int64) {
	_, name, _ := strings.Cut(named, ":")
	take := func(expression string) {
		if v, err := types.Eval(token.NewFileSet(), nil, token.NoPos, durations.Replace(expression)); err == nil && v.Value != nil {
			n, _ := constant.Int64Val(constant.ToInt(v.Value))
			values = append(values, n)
		}
	}
	for _, path := range filesWith(t, named, "*.ts", "const %s = ") {
		_, rest, _ := strings.Cut(textOf(t, path), "const "+name+" = ")
		take(rest[:strings.Index(rest+";", ";")])
	}
	for _, path := range filesWith(t, named, "*.go", "%s") {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil || strings.HasSuffix(path, "_test.go") {
			continue
		}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.ValueSpec:
				if i := slices.IndexFunc(node.Names, func(id *ast.Ident) bool { return id.Name == name }); i >= 0 && i < len(node.Values) {
					take(types.ExprString(node.Values[i]))
				}
			case *ast.KeyValueExpr:
				if types.ExprString(node.Key) == name {
					take(types.ExprString(node.Value))
				}
			}
		}
	}
	return values
}
