package web_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"errand/backend/internal/system/limittest"
)

// inChromium is for limits that are held by code which both browsers share, and are costly to reach.
func inChromium(t *testing.T, test func(*session)) {
	if testing.Short() {
		t.Skip("it keeps a core busy for seconds")
	}
	inBoth(t, "", func(s *session) {
		if s.backend != backends["chromium"] {
			s.Skip("Chromium stands for it")
		}
		test(s)
	})
}

// edge opens what address makes of each size, and wants to read "The end" there.
func (s *session) edge(most int, says string, address func(size int) string) {
	s.Helper()
	limittest.Edge(s.T, most, says, func(size int) error {
		result, text := s.try("open_url", `{"url":"`+address(size)+`"}`)
		if result.IsError || !strings.Contains(text, "The end") {
			return errors.New(text)
		}
		return nil
	})
}

func TestAPagesTextAndNestingAtAndPastTheLimits(t *testing.T) {
	inChromium(t, func(s *session) {
		s.edge(8_000_000, "too-large", func(n int) string {
			// White space counts, and takes no time to lay out.
			return s.site.page(fmt.Sprint("/text", n), fmt.Sprintf(`<body><script>document.body.textContent = "The end".padEnd(%d)</script>`, n))
		})
		s.edge(1000, "too-large", func(n int) string {
			// A parser would nest no deeper than 512.
			return s.site.page(fmt.Sprint("/deep", n), fmt.Sprintf(`<body><script>
				let at = document.body;
				for (let depth = 2; depth <= %d; depth++) at = at.appendChild(document.createElement("span"));
				at.append("The end");
			</script>`, n))
		})
	})
}

func TestFramesAtAndPastTheLimit(t *testing.T) {
	inChromium(t, func(s *session) {
		const most = 49 // beside the page itself
		frame := `<iframe width=60 height=30 src="` + s.site.page("/frame", "Inside") + `"></iframe>`
		for _, frames := range []int{most, most + 1} {
			text := s.open(s.site.page(fmt.Sprint("/frames", frames), strings.Repeat(frame, frames)))
			for tries := 0; strings.Count(text, "Inside") < most && tries < 20; tries++ { // on a busy computer, a frame may answer too late
				text = s.ok("snapshot", `{}`)
			}
			if read, unread := strings.Count(text, "Inside"), strings.Count(text, "could not be read"); read != most || unread != frames-most {
				s.Errorf("of %d frames, %d were read, and %d are said not to be", frames, read, unread)
			}
		}
	})
}

func TestAPDFInATabAtAndPastTheLimit(t *testing.T) {
	inChromium(t, func(s *session) {
		objects, trailer, _ := strings.Cut(strings.Replace(smallPDF, "Invoice", "The end", 1), "trailer")
		s.edge(30<<20, "too-large", func(n int) string {
			return s.site.file(fmt.Sprint("/", n, ".pdf"), "application/pdf", limittest.Padded(objects, n-len("trailer"+trailer))+"trailer"+trailer)
		})
	})
}
