package lift

import (
	"strings"

	"errand/backend/internal/system/lazy"
)

// class is what a keyword leads one to expect.
type class int

// The classes, in the order of keyword's groups.
const (
	cardCode class = iota
	code
	token
	phrase
	password
	// loose words mean a password only where the text is about signing in.
	loose
)

var keyword = lazy.Regexp(`(?i)` +
	`(cv[vc]2?|card (?:security|verification) (?:code|value)|kartenprüfnummer|cryptogramme)|` +
	`(pin(?:[ -]?(?:code|number|nummer))?|t?otp(?: code)?|(?:2fa|mfa)(?: code)?|` +
	`(?:one[ -]time|two[ -]factor|verification|security|authenticator|authentication|auth|log-?in|sign[ -]in|sms|access|backup|recovery|(?:\d|six)[ -]digit) code|(?:log|sign) ?in with (?:the )?code|` +
	`(?:bestätigungs|sicherheits|einmal|verifizierungs|verificatie)code|geheimzahl|code (?:pin|secret|de vérification|de sécurité|à usage unique)|` +
	`c[oó]digo de (?:verificaci[oó]n|verificação|seguridad|segurança|acceso|acesso)|codice (?:di verifica|di sicurezza|otp)|doğrulama kodu|kod weryfikacyjny|` +
	`пин(?:-код)?|код подтверждения|одноразовый код|验证码|驗證碼|暗証番号|認証コード|確認コード|인증 ?(?:번호|코드)|رمز التحقق|ओटीपी|पिन|kode verifikasi|mã xác (?:minh|nhận))|` +
	`((?:api|access|secret|private)[ _-]?(?:key|token|schlüssel)|(?:client|api)[ _-]secret|(?:auth_)?token|bearer|jeton|токен|令牌|密钥|トークン|토큰)|` +
	`(pass[ -]?phrase|(?:seed|recovery|secret) phrase|phrase secrète)|` +
	`(pass?[ -]?words?|passwd|passcode|pwd?|p/w|pass?wort|kennwort|mot de passe|mdp|contrase[ñn]a|senha|palavra-passe|wachtwoord|hasłe?[om]|heslem|heslo|jelszó|` +
	`[şs]ifre(?:m|si)?|lösenord(?:et)?|passord(?:et)?|adgangskode|salasana|парол(?:ем|ь)|密[码碼]|口令|パスワード|비밀번호|비번|패스워드|كلمة (?:ال)?(?:مرور|سر)|סיסמה|पासवर्ड|পাসওয়ার্ড|` +
	`kata sandi(?:nya| saya)?|kata laluan|mật khẩu|รหัสผ่าน)|` +
	`(pass|clave|parola|sandi|secret)`)

const (
	verbs = `is|was|are|will be|should be|ist|lautet|es|est|sera|é|è|e'|är|er|to jest|это|adalah|là|هي|هو|คือ`
	// weakLinks also stand in "send the password to Bob".
	weakLinks  = `to|as|with|auf|zu|en|par|por|para|na|на`
	owner      = `(?: (?:for|of|on|at|to|für|von|bei|de|du|pour|para|do|da|di|per|от|для)(?: [^\s:]+){1,4}?)?`
	link       = `(\s*(?:[:：]|=>?|->|→)\s*|\s+[-–—]\s+|(?:'s|\s+(?:` + verbs + `))(?:\s*:\s*|\s+(?:now |just |still )?)|\s*(?:是|[为為]|は|[는은])[:：、]?\s*)`
	userWords  = `user ?(?:name|id)?|login|e-?mail|benutzer(?:name)?|usu[aá]rio|utente|utilisateur|identifiant|gebruikersnaam|логин(?:ом)?`
	bothLabels = `(?:` + userWords + `) ?/ ?(?:pass(?:word)?|pwd?)`
	signIn     = `(?:log|sign)(?:ged|ging|ed|ing)?(?: me)?[ -]?(?:in(?:to)?|on|up)|authenticate`
	quotes     = `"[^"\n]+"|“[^”\n]+”|„[^“”\n]+[“”]|«[^»\n]+»|「[^」\n]+」|『[^』\n]+』|‘[^’\n]+’|'[^\n]+?'(?:\B|$)|` + "`[^`\n]+`"
)

var (
	// linked matches what leads from a keyword to its value. Its groups are a plain link and a weak one.
	linked = lazy.Regexp(`(?i)^(?:\(s\))?["”'’*]{0,2}(?: (?:field|box|input)s?)?(?:` + owner + link + `|(\s+(?:` + weakLinks + `)\s+|\s*を))`)
	// aside matches a looser lead, which only a value that is no word may follow.
	aside  = lazy.Regexp(`(?i)^(?:,?(?: [\pL']+,?){0,4}? is:?|,) `)
	quoted = lazy.Regexp(`^(?:` + quotes + `)`)
	// ahead matches a value that comes before its keyword.
	ahead = lazy.Regexp(`(?i)(?:\b(?:enter|type|put|use|using|input|paste|fill in|with|and) (` + quotes + `|\S+) (?:as|into|in|for) (?:(?:the|my|a|both|new) )*["“]?|` +
		`(?:^|\s)(` + quotes + `|\S+) is (?:the|my) )$`)
	// pair matches a user's name and the mark before the password, as in "log in as sam / ".
	pair = lazy.Regexp(`(?i)(?:(?:` + signIn + `)(?: (?:to|at|on)?(?: ?[^\s/]\S*){1,3}?)?(?: as| with| using|:)(?: ` + bothLabels + `:?)?|` +
		`\b(?:credentials|creds|login|` + bothLabels + `)(?: are| is|:)?) +["“']?([^\s/:"“”']+)["”']?( / |/|:| with | and )`)
	userinfo = lazy.Regexp(`(?i)\b[a-z][a-z0-9+.-]*://[^\s/:?#]*:([^\s/?#]+)@`)
	digits   = lazy.Regexp(`\b\d(?:[ -]?\d){12,18}\b|\b\d{4}(?:[ -]?\d{4}){3}\b`)
	grouped  = lazy.Regexp(`^\d{2,4}(?: \d{2,4}){1,3}\b`)
	cardWord = lazy.Regexp(`(?i)card|\b(?:visa|amex|maestro|discover|cc|cv[cv]|exp|expir\pL+|pay|carta|carte|cb|kart\pL*)\b|karte|tarjeta|cartão|kaart|карт|卡|カード|카드|بطاقة|कार्ड|thẻ`)
	notACard = lazy.Regexp(`(?i)\b(?:order|tracking|parcel|invoice|reference|booking|imei|serial)(?: (?:number|no|id|is))*\W*$`)

	aboutSignIn = lazy.Regexp(`(?i)\b(?:` + signIn + `|` + userWords + `|account|register|unlock|anmeld\pL*|melde|connect\pL*|sesi[oó]n|entr[ae]r?|accedi)|логин|войд|\S@\S`)
	afterUser   = lazy.Regexp(`(?i)(?:\b(?:as|` + userWords + `):? \S+|\S@\S+),?(?: (?:and|und|et|y|e))?(?: the)? $`)
	afterWith   = lazy.Regexp(`(?i)\b(?:with|using|use|mit|avec|con|com|met)(?: (?:the|my|dem|le|la|a|het))? $|(?:^|, )$`)
	afterUse    = lazy.Regexp(`(?i)\bus(?:e|ing)(?: the)? $`)
	setting     = lazy.Regexp(`(?i)(?:\b(?:set|change|update|reset|fill|enter|type|new|setze|change[rz]|cambi\pL+|alter\pL+|mud\pL+|zmień)|ändere|смени|измени)[^.,;]{0,40}$`)
	asking      = lazy.Regexp(`(?i)(?:^|[.!] )(?:can|could|would|will|why|how|what) [^.!]*$`)
	postal      = lazy.Regexp(`(?i)address|deliver|ship|postal|\bnear\b`)
	anAddress   = lazy.Regexp(`(?i)^(?:https?://|www\.)|^[\w.+@-]+\.[a-z]{2,}(?:[/:].*)?$`)
	aControl    = lazy.Regexp(`(?i)^ (?:field|box|button|link|tab|page|section|option)\b`)
	clauseEnd   = lazy.Regexp(`(?i)[.,;!?)]+(?:\s|$)|[\n，。、；]|\s*$| (?:[-–—]|so|but|if|when|and|then|to|on|at|for|please|und|et|puis|y|e|en|и) | (?:an|ein)\b| \pL+:`)

	sentCode  = lazy.Regexp(`(?i)\bcode\b.*\b(?:sent|texted|e?mailed|received?|sms|phone|authenticator|app)\b|\b(?:sms|texted|e?mailed|sent)\b.*\bcode\b`)
	asksUser  = lazy.Regexp(`(?i)\b(?:` + userWords + `)(?: address)?(?: and |, | ?/ ?| & | und | et | y | e )|\bcredentials\b`)
	noSecret  = lazy.Regexp(`(?i)^(?:yes|no|ok|okay|skip|cancel|none|ja|nein|oui|non|s[ií]|sim|não|да|нет|(?:yes|no),? .*|i (?:don.?t|do not|can.?t|forgot|have no)\b.*)[.!]?$`)
	leadingIn = lazy.Regexp(`(?i)^(?:it.s|it is|use|try|(?:the )?code(?: is|:)) `)
)

// ordinary are words that follow a keyword in a sentence about a secret, and are not it.
var ordinary = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`a an the my your our his her their its this that these it i you we not no too very so in on at to of for from with by
		as is are and or but if when then there here now again also still just please what how why which where same different one something anything
		correct incorrect wrong right valid invalid weak strong secure insecure safe unsafe old new long short good bad fine ok okay blank empty missing
		lost forgotten unknown hidden visible shown optional mandatory necessary below above ready sent set gone broken working expiring
		required needed expired saved stored changed unchanged compromised leaked rejected accepted locked protected provided given attached filled prefilled
		field fields box input reset resets manager managers page form link button policy policies rules requirements strength length hint change
		recovery protection generator settings section prompt expiry confirmation confirm login authentication help tips instead first later today
		password click go open use find check ask enter type leave tell show send email username user
		ändern zurücksetzen vergessen falsch abgelaufen nicht sicher oublié incorrecte expiré faible olvidada incorrecta incorrecto errada incorreta
		esquecida expirada sbagliata errata dimenticata scaduta vergeten wijzigen salah`) {
		set[word] = true
	}
	return set
}()
