// The words by which a page says that a field takes a secret, in the languages of the largest markets.
import type { Secret } from "./facts";

/** Lower case, with no accents, and with `cardNumber2` taken apart into words. */
function plain(text: string): string {
  return text
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .replace(/([a-z])(\d)/gi, "$1 $2")
    .toLowerCase()
    .normalize("NFD")
    .replace(/(?<=[a-z])\p{M}+/gu, "")
    .normalize("NFC")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();
}

/** `whole` are matched as whole words, and `parts` anywhere: compounds, and scripts with no spaces. */
function words(whole: string, parts: string): RegExp {
  const any = (list: string) =>
    list
      .split(/,\s*/)
      .map((word) => word.replaceAll(" ", " ?"))
      .join("|");
  return new RegExp(`(?<![a-zа-я])(?:${any(whole)})(?![a-zа-я])|${any(parts)}`, "u");
}

const CODE = words(
  `t?otp, (2 fa|mfa|two factor|2 step|two step)( code| token)?, one time (code|pass code|pass word|pin), \\d digit code,
   (verification|verify|authentication|authenticator|auth|sms|login|sign in|recovery|backup) code, sms tan,
   codigo de (verificacion|verificacao|autenticacion|autenticacao|un solo uso), code de verification, code a usage unique,
   codice di verifica, kod weryfikacyjny, dogrulama kodu, kode verifikasi, ma xac (minh|thuc), код (подтверждения|из смс)`,
  `bestatigungscode, verifizierungscode, einmal(code|passwort|kennwort), verificatiecode, одноразов, 验证码, 驗證碼, 动态码,
   認証コード, 確認コード, ワンタイム, 인증 (번호|코드), رمز التحقق, ओटीपी, सत्यापन कोड`,
);

const CARD = words(
  `cv[cvn], csc, ccv, (credit |debit )?card (number|num|no|nr|code|verification|expiry|expiration|exp), cc (number|num|no|exp),
   (credit|debit) card$, security code, numero (de|da|do|della|di) (la )?(carte|tarjeta|cartao|carta), numero carta,
   cryptogramme, code de securite, codigo de (seguridad|seguranca), codice di sicurezza, numer karty, kart numarası,
   nomor kartu, номер карты`,
  `kartennummer, kartenprufn, sicherheitscode, kaartnummer, kortnummer, 卡号, 卡號, 安全码, カード番号, セキュリティコード,
   카드 번호, رقم البطاقة, कार्ड (नंबर|संख्या)`,
);

const PASSWORD = words(
  `pass phrase, passwd, pwd, pw, ^(user )?pass$, mot de passe, contrasena, senha, palavra passe, haslo, hasło, sifre(niz)?, parola,
   kata sandi, mat khau, heslo, salasana`,
  `password, passwort, kennwort, wachtwoord, losenord, adgangskode, парол, 密码, 密碼, パスワード, 비밀번호, كلمة (المرور|السر),
   पासवर्ड, รหัสผ่าน`,
);

const PIN = words(
  "m?pin, pin (code|number|kod), puk, pass code, code (secret|confidentiel), пин",
  "geheimzahl, 暗証番号, 핀 번호, الرقم السري",
);

const TOKEN = words(
  `token, (api|access|secret|private|licen[cs]e|recovery) key, (client|api|app|webhook|shared) secret, ^secret$,
   (seed|recovery|secret) phrase, jeton, cle (d )?api, clave (de )?api, chave (de |da )?api, api schlussel, токен`,
  "(access|auth|api)token, zugriffstoken, 令牌, 密钥, 金鑰, トークン, apiキー, 토큰, رمز الوصول",
);

const ID = words(
  `ssn, social (security|insurance), national (id|identity|insurance|identification), ^id (number|no)$, government id,
   (id|identity) (card|document) (number|no), (identity|identification) number, personal id, passport (number|num|no|id),
   ^passport$, tax (id|identification|file number), taxpayer, itin, driver( s|s)? licen[cs]e, driving licen[cs]e, nino, nric,
   aadhaa?r, pan (number|card), steuer id, securite sociale, numero (de|do|di) (passeport|pasaporte|passaporte|passaporto),
   dni, nif, curp, cpf, codice fiscale, bsn, pesel, kimlik (no|numarası), nomor ktp, cccd, инн, снилс, номер паспорта`,
  `ausweisnummer, passnummer, steuer(identifikations)?nummer, sozialversicherungsnummer, burgerservicenummer, personnummer,
   身份证, 身分證, 护照号, マイナンバー, 個人番号, 旅券番号, 주민 등록 번호, 여권 번호, رقم (الهوية|الجواز), आधार (संख्या|नंबर)`,
);

/** In this order: a "one-time password" is a code, and an "ID card number" is no card's. */
const KINDS: [Secret, RegExp][] = [
  ["code", CODE],
  ["id", ID],
  ["card", CARD],
  ["password", PASSWORD],
  ["pin", PIN],
  ["token", TOKEN],
];

/** A field that is only about a secret, or that shares a word with one. */
const ABOUT =
  /\b(hint|reminder|question|(token|key|pin) (name|label|title|description|symbol|count|limit|amount|type|colou?r)|(name|holder) (on|of)|(expiry|expiration|issue) date|date of|country|search|postal|zip|(loyalty|library|gift|member\w*) card|(map|drop a) pin|pin (to|a|this|location)|user ?name|e ?mail address)\b/;

/** The kind of secret that a label, a name or an id speaks of, if any. */
export function namedSecret(name: string): Secret | undefined {
  const text = plain(name.slice(0, 160));
  return ABOUT.test(text) ? undefined : KINDS.find(([, pattern]) => pattern.test(text))?.[0];
}

const SHOWS = words(
  "show, hide, reveal, toggle, visibility, anzeigen, verbergen, afficher, masquer, mostrar, ocultar, mostra, nascondi, показать, скрыть",
  "显示, 隐藏, 表示, 숨기기",
);

/** Whether a button's words are those of a "show password" toggle. */
export function namesToggle(name: string): boolean {
  const text = plain(name.slice(0, 160));
  return text === "hide" || (SHOWS.test(text) && PASSWORD.test(text));
}
