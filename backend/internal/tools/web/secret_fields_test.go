package web_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestSecretFieldsAreRedactedInThePage(t *testing.T) {
	secret := []string{
		`<input type=password value=%s>`, `<input autocomplete=current-password value=%s>`, `<input autocomplete=one-time-code value=%s>`,
		`<input autocomplete="billing cc-number" value=%s>`, `<input autocomplete=cc-csc value=%s>`, `<input autocomplete=cc-exp value=%s>`,
		`<input name=userPin value=%s>`, `<input id=api_token value=%s>`, `<input name=ssn value=%s>`, `<input name=cvv2 value=%s>`,
		`<label>Passport number <input value=%s></label>`, `<label>Contraseña <input value=%s></label>`, `<label>身份证号 <input value=%s></label>`,
		`<label>Номер карты <input value=%s></label>`, `<input placeholder="Code de vérification" value=%s>`, `PIN: <input value=%s>`,
		`<input style="-webkit-text-security:disc" value=%s>`, `<input value=%s><button>Hide password</button>`,
		`<textarea aria-label="Private key">%s</textarea>`, `<div contenteditable aria-label="API key">%s</div>`,
		`<input type=password hidden value=%[1]s><input value=%[1]s>`, `<input type=password value=%[1]s aria-label="Is %[1]s" title=%[1]s><b>%[1]s</b>`,
		`<input name=pin value=%[1]s aria-invalid=true aria-describedby=why><p id=why>%[1]s is wrong</p>`,
	}
	open := []string{
		`<input name=shipping value=%s>`, `<label>Pinned note <input value=%s></label>`, `<input name=opinion value=%s>`,
		`<label>Name on card <input value=%s></label>`, `<label>Password hint <input value=%s></label>`, `<input name=order_id value=%s>`,
		`<label>PIN code <input autocomplete=postal-code value=%s></label>`, `<label>Promo code <input value=%s></label>`,
		`<label>Token name <input value=%s></label>`, `<input value=%s><a href=/x>Forgot password?</a>`,
	}
	var html strings.Builder
	var wants []string
	for i, field := range append(secret, open...) {
		value := fmt.Sprintf("kiwi%02dx", i)
		fmt.Fprintf(&html, "<div>"+field+"</div>", value)
		if i < len(secret) {
			value = "!" + value
		}
		wants = append(wants, value)
	}
	html.WriteString(`<select autocomplete=cc-exp-year aria-label=Year><option>2030<option selected>2031</select>
		<div><input maxlength=1 value=Q><input maxlength=1 value=Q><input maxlength=1 value=Q><input maxlength=1 value=Q></div>`)
	inBoth(t, html.String(), func(s *session) {
		wants := append(wants, `"Year" = "••••••••" secret options: 2030, 2031`, `!"Q"`)
		s.shows(s.first, wants...)
		s.ok("form", `{}`, wants...)
	})
}

func TestShowPasswordShowsNothing(t *testing.T) {
	inBoth(t, `<p><input id=a type=password aria-label=One><p><input id=b type=password aria-label=Two><p><input id=c type=password aria-label=Three><p id=d></p>
		<button onclick="a.type = 'text'; b.outerHTML = '<input aria-label=Two value=' + b.value + '>'; document.title = d.textContent = 'It is ' + c.value">Peek</button>
		<script>c.oninput = () => c.setCustomValidity(c.value + " is too weak")</script>`, func(s *session) {
		s.shows(s.fill("", "One", "first-plum", "Two", "second-plum", "Three", "third-plum"), "is too weak", "!plum")
		s.ok("click", `{"label":"Peek"}`, "It is ••••••••", "!plum")
		s.ok("snapshot", `{}`, `"One" = "••••••••" password`, `"Two" = "••••••••" password`, "!plum")
	})
}

func TestAPictureShowsNoSecret(t *testing.T) {
	inBoth(t, "", func(s *session) {
		picture := func(path, digits, note string) []byte {
			fields := fmt.Sprintf(`<input name=pin value=%[1]s><input type=number name=cvc value=%[1]s><p>%[1]s</p>`, digits)
			s.open(s.site.page(path, fields+`<input value=`+note+`><iframe srcdoc="`+fields+`"></iframe>`), note)
			result, _ := s.try("screenshot", `{}`)
			s.ok("eval", `{"code":"document.querySelectorAll('[style]').length"}`, "Value: 0")
			image, _ := result.Content[1].(*mcp.ImageContent)
			return image.Data
		}
		first := picture("/a", "1111", "same")
		if !bytes.Equal(first, picture("/b", "8080", "same")) {
			s.Error("the picture depends on the secrets")
		}
		if bytes.Equal(first, picture("/c", "1111", "other")) {
			s.Error("the picture hides an ordinary field")
		}
	})
}
