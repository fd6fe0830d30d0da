package web_test

import (
	"bytes"
	"image/jpeg"
	"net/http"
	"testing"

	"errand/backend/internal/browser/arm"
)

func TestTheLivePictureMarksTheControlInUseThroughAFrame(t *testing.T) {
	inBoth(t, "", func(s *session) {
		s.site.page("/inner", `<button style="position:absolute;left:90px;top:40px;width:80px;height:40px;border:0;background:#00f;color:#fff;outline:0">Blue</button>`)
		s.open(s.site.page("/", `<title>Outer</title><div style="height:1500px"></div><iframe src="/inner" style="margin-left:200px;border:9px solid #fff"></iframe>`))
		s.ok("act", `{"label":"Blue","op":"hover"}`)
		var seen arm.Glance
		for run, err := range s.backend.Runs(s.Context()) {
			if err == nil {
				err = s.backend.Do(s.Context(), http.MethodGet, "/ui/runs/"+run.ID+"/picture", nil, &seen)
			}
			if err != nil {
				s.Fatal(err)
			}
			break
		}
		picture, err := jpeg.Decode(bytes.NewReader(seen.Image))
		if err != nil || seen.Mark == nil || seen.Title != "Outer" {
			s.Fatalf("got the mark %v on %q: %v", seen.Mark, seen.Title, err)
		}
		size, m := picture.Bounds().Size(), seen.Mark
		// Blue just inside each corner of the mark, and white just outside.
		for inset, wantBlue := range map[float64]bool{0.12: true, -0.15: false} {
			for _, at := range []float64{inset, 1 - inset} {
				red, _, _, _ := picture.At(int((m.X+at*m.Width)*float64(size.X)), int((m.Y+at*m.Height)*float64(size.Y))).RGBA()
				if (red < 0x8000) != wantBlue {
					s.Errorf("at %.2f of the mark %+v, red is %#x", at, *m, red)
				}
			}
		}
	})
}
