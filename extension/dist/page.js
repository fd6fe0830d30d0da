"use strict";
(() => {
  // src/failure.ts
  var Failure = class extends Error {
    constructor(code, message = "") {
      super(message);
      this.code = code;
    }
    code;
  };
  function problemOf(error) {
    return {
      code: error instanceof Failure ? error.code : "internal",
      message: error instanceof Error ? error.message : String(error)
    };
  }
  async function answer(methods, name, params) {
    try {
      const method = Object.hasOwn(methods, name) ? methods[name] : void 0;
      if (!method) throw new Failure("internal", `no method ${name}`);
      return { result: await method(params) ?? null };
    } catch (error) {
      return { error: problemOf(error) };
    }
  }

  // src/page/dom.ts
  var HOSTS = new Set(
    "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(" ")
  );
  function shadowOf(el) {
    if (el.shadowRoot) return el.shadowRoot;
    if (!(HOSTS.has(el.localName) || el.localName.includes("-")) || !(el instanceof HTMLElement)) return null;
    if (chrome.dom) return chrome.dom.openOrClosedShadowRoot(el);
    return el.openOrClosedShadowRoot ?? null;
  }
  function eachChild(el, visit) {
    const assigned = el.localName === "slot" ? el.assignedNodes?.() : void 0;
    if (assigned?.length) {
      for (const child of assigned) visit(child);
      return;
    }
    for (let child = (shadowOf(el) ?? el).firstChild; child; child = child.nextSibling) visit(child);
  }
  function everyElement(visit) {
    const walk = (node) => {
      if (node instanceof Element && visit(node) !== false) eachChild(node, walk);
    };
    walk(document.documentElement);
  }
  function parentOf(node) {
    const parent2 = node.parentNode;
    if (parent2 instanceof ShadowRoot) return parent2.host;
    if (!(parent2 instanceof Element)) return null;
    const slots = shadowOf(parent2)?.querySelectorAll("slot") ?? [];
    return [...slots].find((slot) => slot.assignedNodes().includes(node)) ?? parent2;
  }
  function closest(from, test) {
    let el = from;
    while (el && !test(el)) el = parentOf(el);
    return el;
  }
  function within(el, ancestor) {
    return closest(el, (e) => e === ancestor) !== null;
  }
  function elementAt(x, y) {
    let el = document.elementFromPoint(x, y);
    for (; ; ) {
      const inner = el && shadowOf(el)?.elementFromPoint(x, y);
      if (!inner || inner === el || inner.getRootNode() === el?.getRootNode()) return el;
      el = inner;
    }
  }
  function focused() {
    let el = document.activeElement;
    for (; ; ) {
      const inner = el && shadowOf(el)?.activeElement;
      if (!inner) return el;
      el = inner;
    }
  }
  function referenced(el, attribute) {
    const root = el.getRootNode();
    const ids2 = el.getAttribute(attribute)?.trim().split(/\s+/) ?? [];
    return ids2.map((id) => root.getElementById(id)).filter((e) => e !== null);
  }
  function isShown(el) {
    return el.checkVisibility({ visibilityProperty: true });
  }
  function squash(text) {
    return text ? text.replace(/\s+/g, " ").trim() : "";
  }

  // src/page/names.ts
  var NAMED_BY_CONTENT = /^(button|link|checkbox|radio|switch|option|menuitem\w*|tab|treeitem|gridcell)$/;
  var SILENT = /^(script|style|template|noscript|select|textarea|datalist)$/;
  var Labels = class {
    roots = /* @__PURE__ */ new Map();
    of(el) {
      const root = el.getRootNode();
      let map = this.roots.get(root);
      if (!map) {
        map = /* @__PURE__ */ new Map();
        for (const label of root.querySelectorAll("label")) {
          const control = label.control;
          if (control) map.set(control, [...map.get(control) ?? [], label]);
        }
        this.roots.set(root, map);
      }
      return map.get(el) ?? [];
    }
  };
  function contentText(el, skip, hiddenToo = false) {
    let text = "";
    eachChild(el, (child) => {
      if (child.nodeType === Node.TEXT_NODE) text += child.nodeValue;
      else if (child.nodeType === Node.ELEMENT_NODE && child !== skip)
        text += partText(child, skip, hiddenToo);
    });
    return text;
  }
  function partText(el, skip, hiddenToo) {
    if (SILENT.test(el.localName)) return " ";
    const style = getComputedStyle(el);
    const hidden = style.display === "none" || style.visibility !== "visible" || el.getAttribute("aria-hidden") === "true";
    if (hidden && !hiddenToo) return "";
    const own = el.getAttribute("aria-label") || el.getAttribute("alt");
    if (own) return ` ${own} `;
    if (el.localName === "svg") return ` ${el.querySelector("title")?.textContent ?? ""} `;
    const text = contentText(el, skip, hiddenToo) || (el.getAttribute("title") ?? "");
    return (style.display === "inline" || style.display === "contents") && el.localName !== "br" ? text : ` ${text} `;
  }
  function statedName(el) {
    if (el.hasAttribute("aria-labelledby")) {
      const sources = referenced(el, "aria-labelledby").filter((e) => e !== el || el.role !== "combobox");
      const texts = sources.map(
        (e) => e.getAttribute("aria-label") || contentText(e, el, !e.checkVisibility())
      );
      const name = squash(texts.join(" "));
      if (name) return name;
    }
    return squash(el.getAttribute("aria-label"));
  }
  function nativeName(el, labels) {
    if (!/^(input|select|textarea|button)$|-/.test(el.localName)) return "";
    const label = squash(
      labels.of(el).map((l) => contentText(l, el)).join(" ")
    );
    if (label || !(el instanceof HTMLInputElement)) return label;
    if (el.type === "image") return squash(el.alt);
    if (el.type === "submit") return squash(el.value) || "Submit";
    if (el.type === "reset") return squash(el.value) || "Reset";
    return el.type === "button" ? squash(el.value) : "";
  }
  function nameOf(el, role, labels) {
    return statedName(el) || nativeName(el, labels) || (NAMED_BY_CONTENT.test(role) ? squash(el.getAttribute("alt") || contentText(el)) || generatedText(el) : "") || squash(el.getAttribute("title")) || squash(el.getAttribute("placeholder") || el.getAttribute("aria-placeholder")) || hostName(el, labels);
  }
  function generatedText(el) {
    const content = (pseudo) => /^"(.*)"$/.exec(getComputedStyle(el, pseudo).content)?.[1] ?? "";
    return squash((content("::before") + content("::after")).replace(new RegExp("\\p{Co}", "gu"), ""));
  }
  function hostName(el, labels) {
    const root = el.getRootNode();
    if (!(root instanceof ShadowRoot)) return "";
    return statedName(root.host) || nativeName(root.host, labels) || squash(root.host.getAttribute("label"));
  }
  var NO_MEANING = /^(icons?|ico|btn|button|fa[bslr]?|bi|mdi|svg|img|images?|js|ui|mui|css|root|link|solid|regular|outlined?|small|large|sm|md|lg|png|jpe?g|gif|material|glyphicon|lucide|primary|default|active|input|field|wrapper|container)$/;
  function hintOf(el) {
    const icon = el.querySelector("svg, i, img, span[class]");
    const file = (address) => address?.startsWith("data:") ? "" : address?.split(/[/#]/).at(-1);
    const sources = [
      el.getAttribute("name"),
      icon?.getAttribute("data-icon") ?? icon?.getAttribute("data-testid"),
      file(icon?.querySelector("use")?.getAttribute("href") ?? (icon ?? el).getAttribute("src")),
      icon?.getAttribute("class"),
      el.getAttribute("data-testid"),
      el.getAttribute("id"),
      el.getAttribute("class"),
      file(el.getAttribute("href")?.replace(/\/?(\?.*)?$/, ""))
    ];
    for (const source of sources) {
      const words2 = (source ?? "").replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().split(/[^a-z0-9]+/);
      const meant = [...new Set(words2)].filter((w) => /^[a-z]{2,}\d?$/.test(w) && !NO_MEANING.test(w));
      if (meant.length) return meant.slice(0, 3).join(" ");
    }
    return "";
  }

  // src/page/registry.ts
  var doc = crypto.getRandomValues(new Uint32Array(2)).join("-");
  var ids = /* @__PURE__ */ new WeakMap();
  var elements = /* @__PURE__ */ new Map();
  var collected = new FinalizationRegistry((id) => elements.delete(id));
  var last = 0;
  function idOf(el) {
    let id = ids.get(el);
    if (id === void 0) {
      id = ++last;
      ids.set(el, id);
      elements.set(id, new WeakRef(el));
      collected.register(el, id);
    }
    return id;
  }
  function elementOf(id) {
    const el = elements.get(id)?.deref();
    if (!el?.isConnected) throw new Failure("stale");
    return el;
  }

  // src/page/roles.ts
  var OPERABLE = new Set(
    `button link checkbox radio switch textbox searchbox combobox listbox option menuitem menuitemcheckbox
   menuitemradio tab treeitem slider spinbutton`.split(/\s+/)
  );
  var INPUT_ROLES = {
    button: "button",
    submit: "button",
    reset: "button",
    image: "button",
    file: "button",
    checkbox: "checkbox",
    radio: "radio",
    range: "slider",
    number: "spinbutton",
    search: "searchbox"
  };
  function ariaRole(el) {
    return el.getAttribute("role")?.trim().split(" ", 1)[0]?.toLowerCase() ?? "";
  }
  function controlRole(el, stated = ariaRole(el)) {
    if (OPERABLE.has(stated)) return stated;
    switch (el.localName) {
      case "a":
      case "area":
        return el.hasAttribute("href") ? "link" : "";
      case "button":
      case "summary":
        return "button";
      case "textarea":
        return "textbox";
      case "select":
        return el.multiple || el.size > 1 ? "listbox" : "combobox";
      case "input":
        return INPUT_ROLES[el.type] ?? (el.hasAttribute("list") ? "combobox" : "textbox");
    }
    return isEditor(el) ? "textbox" : "";
  }
  function isEditor(el) {
    return el.hasAttribute("contenteditable") && el.isContentEditable && !el.parentElement?.isContentEditable;
  }
  var BY_ROLE = {
    navigation: "nav",
    menubar: "nav",
    banner: "header",
    contentinfo: "footer",
    complementary: "aside",
    main: "main",
    dialog: "dialog",
    alertdialog: "dialog",
    alert: "alert",
    listitem: "item",
    article: "item",
    row: "tr",
    cell: "td",
    gridcell: "td",
    columnheader: "td",
    rowheader: "td"
  };
  var SAME_NAME = "h1 h2 h3 h4 h5 h6 pre tr td nav header footer aside main dialog".split(" ");
  var BY_TAG = new Map([
    ...SAME_NAME.map((k) => [k, k]),
    ["th", "td"],
    ["li", "item"],
    ["article", "item"]
  ]);
  function blockKind(el, stated) {
    if (stated === "heading") return `h${Math.min(6, Number(el.getAttribute("aria-level")) || 2)}`;
    const kind = (Object.hasOwn(BY_ROLE, stated) ? BY_ROLE[stated] : void 0) ?? BY_TAG.get(el.localName);
    if (kind !== "dialog") return kind;
    return el.getAttribute("aria-modal") === "true" || el.matches(":modal") ? "modal" : "dialog";
  }

  // src/page/motion.ts
  function canScroll(el) {
    return el.scrollHeight > el.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(el).overflowY);
  }
  function mainScroller() {
    const page = document.scrollingElement ?? document.documentElement;
    if (page.scrollHeight > page.clientHeight + 1) return page;
    const area = (el) => el.clientWidth * el.clientHeight;
    return [...document.querySelectorAll("*")].filter(canScroll).sort((a, b) => area(b) - area(a))[0] ?? page;
  }
  function scroll({ id, way }) {
    const el = id ? elementOf(id) : null;
    const area = closest(el, (e) => e !== document.body && canScroll(e)) ?? mainScroller();
    const [top, left] = [area.scrollTop, area.scrollLeft];
    const [high, wide] = [area.clientHeight * 0.9, area.clientWidth * 0.9];
    if (way === "") el?.scrollIntoView({ block: "center", behavior: "instant" });
    else {
      const by = {
        up: [-high, 0],
        down: [high, 0],
        top: [-top, 0],
        bottom: [area.scrollHeight, 0],
        left: [0, -wide],
        right: [0, wide]
      }[way];
      area.scrollBy({ top: by[0], left: by[1], behavior: "instant" });
    }
    const room = area.scrollHeight - area.clientHeight;
    return {
      moved: top !== area.scrollTop || left !== area.scrollLeft,
      percent: room > 0 ? Math.round(100 * area.scrollTop / room) : 100
    };
  }
  function drawn() {
    return new Promise((resolve) => {
      requestAnimationFrame(() => requestAnimationFrame(() => resolve()));
      setTimeout(resolve, 250);
    });
  }
  async function dragNatively({ id, to }) {
    const source = closest(elementOf(id), (e) => e.getAttribute("draggable") === "true");
    if (!source) return false;
    const target = elementOf(to);
    const dataTransfer = new DataTransfer();
    const send = (el, type) => {
      const box = el.getBoundingClientRect();
      const at = { clientX: box.left + box.width / 2, clientY: box.top + box.height / 2 };
      return el.dispatchEvent(
        new DragEvent(type, { bubbles: true, cancelable: true, composed: true, dataTransfer, ...at })
      );
    };
    send(source, "dragstart");
    await drawn();
    send(target, "dragenter");
    if (!send(target, "dragover")) send(target, "drop");
    send(source, "dragend");
    return true;
  }

  // src/page/secret_names.ts
  function plain(text) {
    return text.replace(new RegExp("(\\p{Ll})(\\p{Lu})", "gu"), "$1 $2").replace(/([a-z])(\d)/gi, "$1 $2").toLowerCase().normalize("NFD").replace(new RegExp("(?<=[a-z])\\p{M}+", "gu"), "").normalize("NFC").replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").trim();
  }
  function words(whole, parts) {
    const any = (list) => list.split(/,\s*/).map((word) => word.replaceAll(" ", " ?")).join("|");
    return new RegExp(`(?<![a-z\u0430-\u044F])(?:${any(whole)})(?![a-z\u0430-\u044F])|${any(parts)}`, "u");
  }
  var CODE = words(
    `t?otp, (2 fa|mfa|two factor|2 step|two step)( code| token)?, one time (code|pass code|pass word|pin), \\d digit code,
   (verification|verify|authentication|authenticator|auth|sms|login|sign in|recovery|backup) code, sms tan,
   codigo de (verificacion|verificacao|autenticacion|autenticacao|un solo uso), code de verification, code a usage unique,
   codice di verifica, kod weryfikacyjny, dogrulama kodu, kode verifikasi, ma xac (minh|thuc), \u043A\u043E\u0434 (\u043F\u043E\u0434\u0442\u0432\u0435\u0440\u0436\u0434\u0435\u043D\u0438\u044F|\u0438\u0437 \u0441\u043C\u0441)`,
    `bestatigungscode, verifizierungscode, einmal(code|passwort|kennwort), verificatiecode, \u043E\u0434\u043D\u043E\u0440\u0430\u0437\u043E\u0432, \u9A8C\u8BC1\u7801, \u9A57\u8B49\u78BC, \u52A8\u6001\u7801,
   \u8A8D\u8A3C\u30B3\u30FC\u30C9, \u78BA\u8A8D\u30B3\u30FC\u30C9, \u30EF\u30F3\u30BF\u30A4\u30E0, \uC778\uC99D (\uBC88\uD638|\uCF54\uB4DC), \u0631\u0645\u0632 \u0627\u0644\u062A\u062D\u0642\u0642, \u0913\u091F\u0940\u092A\u0940, \u0938\u0924\u094D\u092F\u093E\u092A\u0928 \u0915\u094B\u0921`
  );
  var CARD = words(
    `cv[cvn], csc, ccv, (credit |debit )?card (number|num|no|nr|code|verification|expiry|expiration|exp), cc (number|num|no|exp),
   (credit|debit) card$, security code, numero (de|da|do|della|di) (la )?(carte|tarjeta|cartao|carta), numero carta,
   cryptogramme, code de securite, codigo de (seguridad|seguranca), codice di sicurezza, numer karty, kart numaras\u0131,
   nomor kartu, \u043D\u043E\u043C\u0435\u0440 \u043A\u0430\u0440\u0442\u044B`,
    `kartennummer, kartenprufn, sicherheitscode, kaartnummer, kortnummer, \u5361\u53F7, \u5361\u865F, \u5B89\u5168\u7801, \u30AB\u30FC\u30C9\u756A\u53F7, \u30BB\u30AD\u30E5\u30EA\u30C6\u30A3\u30B3\u30FC\u30C9,
   \uCE74\uB4DC \uBC88\uD638, \u0631\u0642\u0645 \u0627\u0644\u0628\u0637\u0627\u0642\u0629, \u0915\u093E\u0930\u094D\u0921 (\u0928\u0902\u092C\u0930|\u0938\u0902\u0916\u094D\u092F\u093E)`
  );
  var PASSWORD = words(
    `pass phrase, passwd, pwd, pw, ^(user )?pass$, mot de passe, contrasena, senha, palavra passe, haslo, has\u0142o, sifre(niz)?, parola,
   kata sandi, mat khau, heslo, salasana`,
    `password, passwort, kennwort, wachtwoord, losenord, adgangskode, \u043F\u0430\u0440\u043E\u043B, \u5BC6\u7801, \u5BC6\u78BC, \u30D1\u30B9\u30EF\u30FC\u30C9, \uBE44\uBC00\uBC88\uD638, \u0643\u0644\u0645\u0629 (\u0627\u0644\u0645\u0631\u0648\u0631|\u0627\u0644\u0633\u0631),
   \u092A\u093E\u0938\u0935\u0930\u094D\u0921, \u0E23\u0E2B\u0E31\u0E2A\u0E1C\u0E48\u0E32\u0E19`
  );
  var PIN = words(
    "m?pin, pin (code|number|kod), puk, pass code, code (secret|confidentiel), \u043F\u0438\u043D",
    "geheimzahl, \u6697\u8A3C\u756A\u53F7, \uD540 \uBC88\uD638, \u0627\u0644\u0631\u0642\u0645 \u0627\u0644\u0633\u0631\u064A"
  );
  var TOKEN = words(
    `token, (api|access|secret|private|licen[cs]e|recovery) key, (client|api|app|webhook|shared) secret, ^secret$,
   (seed|recovery|secret) phrase, jeton, cle (d )?api, clave (de )?api, chave (de |da )?api, api schlussel, \u0442\u043E\u043A\u0435\u043D`,
    "(access|auth|api)token, zugriffstoken, \u4EE4\u724C, \u5BC6\u94A5, \u91D1\u9470, \u30C8\u30FC\u30AF\u30F3, api\u30AD\u30FC, \uD1A0\uD070, \u0631\u0645\u0632 \u0627\u0644\u0648\u0635\u0648\u0644"
  );
  var ID = words(
    `ssn, social (security|insurance), national (id|identity|insurance|identification), ^id (number|no)$, government id,
   (id|identity) (card|document) (number|no), (identity|identification) number, personal id, passport (number|num|no|id),
   ^passport$, tax (id|identification|file number), taxpayer, itin, driver( s|s)? licen[cs]e, driving licen[cs]e, nino, nric,
   aadhaa?r, pan (number|card), steuer id, securite sociale, numero (de|do|di) (passeport|pasaporte|passaporte|passaporto),
   dni, nif, curp, cpf, codice fiscale, bsn, pesel, kimlik (no|numaras\u0131), nomor ktp, cccd, \u0438\u043D\u043D, \u0441\u043D\u0438\u043B\u0441, \u043D\u043E\u043C\u0435\u0440 \u043F\u0430\u0441\u043F\u043E\u0440\u0442\u0430`,
    `ausweisnummer, passnummer, steuer(identifikations)?nummer, sozialversicherungsnummer, burgerservicenummer, personnummer,
   \u8EAB\u4EFD\u8BC1, \u8EAB\u5206\u8B49, \u62A4\u7167\u53F7, \u30DE\u30A4\u30CA\u30F3\u30D0\u30FC, \u500B\u4EBA\u756A\u53F7, \u65C5\u5238\u756A\u53F7, \uC8FC\uBBFC \uB4F1\uB85D \uBC88\uD638, \uC5EC\uAD8C \uBC88\uD638, \u0631\u0642\u0645 (\u0627\u0644\u0647\u0648\u064A\u0629|\u0627\u0644\u062C\u0648\u0627\u0632), \u0906\u0927\u093E\u0930 (\u0938\u0902\u0916\u094D\u092F\u093E|\u0928\u0902\u092C\u0930)`
  );
  var KINDS = [
    ["code", CODE],
    ["id", ID],
    ["card", CARD],
    ["password", PASSWORD],
    ["pin", PIN],
    ["token", TOKEN]
  ];
  var ABOUT = /\b(hint|reminder|question|(token|key|pin) (name|label|title|description|symbol|count|limit|amount|type|colou?r)|(name|holder) (on|of)|(expiry|expiration|issue) date|date of|country|search|postal|zip|(loyalty|library|gift|member\w*) card|(map|drop a) pin|pin (to|a|this|location)|user ?name|e ?mail address)\b/;
  function namedSecret(name) {
    const text = plain(name.slice(0, 160));
    return ABOUT.test(text) ? void 0 : KINDS.find(([, pattern]) => pattern.test(text))?.[0];
  }
  var SHOWS = words(
    "show, hide, reveal, toggle, visibility, anzeigen, verbergen, afficher, masquer, mostrar, ocultar, mostra, nascondi, \u043F\u043E\u043A\u0430\u0437\u0430\u0442\u044C, \u0441\u043A\u0440\u044B\u0442\u044C",
    "\u663E\u793A, \u9690\u85CF, \u8868\u793A, \uC228\uAE30\uAE30"
  );
  function namesToggle(name) {
    const text = plain(name.slice(0, 160));
    return text === "hide" || SHOWS.test(text) && PASSWORD.test(text);
  }

  // src/page/secrets.ts
  var DOTS = "\u2022\u2022\u2022\u2022\u2022\u2022\u2022\u2022";
  var MOST_SOUGHT = 50;
  var LONGEST_MASK = 6e4;
  var BY_AUTOCOMPLETE = [
    [/\b(current|new)-password\b/i, "password"],
    [/\bone-time-code\b/i, "code"],
    [/\bcc-(number|csc|exp)\b/i, "card"]
  ];
  var PUBLIC = /\b(username|email|postal-code|tel|cc-name|street-address)\b/i;
  var kinds = /* @__PURE__ */ new WeakMap();
  var recent = /* @__PURE__ */ new Set();
  function remember(el, kind) {
    kinds.set(el, kind);
    if (!/cc-exp/.test(el.getAttribute("autocomplete") ?? "")) recent.add(el);
    if (recent.size > MOST_SOUGHT) recent.delete(recent.values().next().value);
    return kind;
  }
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) {
      const el = target;
      if (oldValue?.toLowerCase() === "password" && !kinds.has(el)) remember(el, "password");
    }
  }).observe(document, { subtree: true, attributeFilter: ["type"], attributeOldValue: true });
  function textOf(el) {
    return el.value ?? el.textContent ?? "";
  }
  function caption(el) {
    for (let at = el, steps = 0; at && steps < 6; steps++) {
      const before = at.previousSibling;
      if (before instanceof Element && (before.matches("input, a") || before.querySelector("input"))) return "";
      const text = squash(before?.textContent);
      if (text) return text.length < 60 ? text : "";
      at = before ?? at.parentNode;
    }
    return "";
  }
  function hasToggle(el) {
    for (const from of [el, el.parentElement]) {
      let next = from?.nextElementSibling;
      for (let n = 0; next && n < 2 && next.childElementCount < 4; n++, next = next.nextElementSibling) {
        const parts = [next, ...next.children];
        if (parts.some(
          (e) => e.matches("input:not([type=checkbox])") || e.querySelector("input:not([type=checkbox])")
        ))
          return false;
        if (parts.some((e) => namesToggle(e.ariaLabel ?? e.getAttribute("title") ?? e.textContent ?? "")))
          return true;
      }
    }
    return false;
  }
  function isDigitBox(el) {
    if (el.getAttribute("maxlength") !== "1") return false;
    return [el.parentElement, el.parentElement?.parentElement].some(
      (row) => row && row.childElementCount < 16 && row.querySelectorAll("input[maxlength='1']").length >= 4
    );
  }
  function byName(el, labels) {
    const labelled = [...labels.of(el), ...referenced(el, "aria-labelledby")].map((l) => l.textContent);
    const names = [...labelled, el.ariaLabel, el.getAttribute("title")].filter((name) => name !== null);
    if (!names.length) names.push(caption(el));
    for (const attribute of ["placeholder", "name", "id"]) names.push(el.getAttribute(attribute) ?? "");
    for (const name of names) {
      const kind = name && namedSecret(name);
      if (kind && (el.localName === "input" || kind === "token" || squash(name).split(" ").length < 3))
        return kind;
    }
    return void 0;
  }
  function classify(el, labels) {
    const type = el.localName === "input" ? el.type : el.localName;
    const typed = /^(text|password|tel|number|textarea)$/.test(type) || isEditor(el);
    if (!typed && !/^(select|month|date|search|email|url)$/.test(type)) return void 0;
    const autocomplete = el.getAttribute("autocomplete") ?? "";
    const stated = BY_AUTOCOMPLETE.find(([pattern]) => pattern.test(autocomplete))?.[1];
    const masked2 = type === "password" || /disc|circle|square/.test(getComputedStyle(el).getPropertyValue("-webkit-text-security"));
    if (stated && (masked2 || stated !== "password" || !(el.role === "combobox" || el.ariaAutoComplete)))
      return stated;
    if (masked2) return byName(el, labels) ?? "password";
    if (!typed || PUBLIC.test(autocomplete)) return void 0;
    const named = byName(el, labels);
    if (named || type === "textarea") return named;
    if (isDigitBox(el)) return "code";
    const text = textOf(el);
    if (hasToggle(el)) return "password";
    const twin = text && [...recent].find((old) => textOf(old) === text && !old.checkVisibility());
    return twin ? kinds.get(twin) : void 0;
  }
  function secretKind(el, labels) {
    const kind = kinds.get(el) ?? classify(el, labels);
    return kind && remember(el, kind);
  }
  function notePasswords(labels) {
    for (const field of document.querySelectorAll("input[type=password]")) secretKind(field, labels);
  }
  function echoes() {
    const texts = [...recent].map((el) => textOf(el).trim().slice(0, 2e3));
    const patterns = texts.filter((text) => text.length >= 3 && !(new RegExp("^\\p{L}+$", "u").test(text) && namedSecret(text))).sort((a, b) => b.length - a.length).map((text) => {
      const pattern = /^\d[\d -]{5,}$/.test(text) ? [...text.replace(/\D/g, "")].join("[\\s-]?") : text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s+");
      return text.length < 8 ? `(?<![a-zA-Z0-9])${pattern}(?![a-zA-Z0-9])` : pattern;
    });
    return patterns.length ? new RegExp(patterns.join("|"), "g") : void 0;
  }
  function withoutSecrets(text) {
    const pattern = echoes();
    return pattern ? text.replace(pattern, DOTS) : text;
  }
  var WORDED = new Set("t title name text hint value placeholder label group error min max".split(" "));
  function redactedJSON(facts) {
    const pattern = echoes();
    if (!pattern) return JSON.stringify(facts);
    return JSON.stringify(
      facts,
      (key2, value) => typeof value === "string" && WORDED.has(key2) ? (
        // A quantity or an option may equal a short code by chance, and must still be told.
        value.replace(pattern, (echo) => echo.length < 6 && /^(value|label)$/.test(key2) ? echo : DOTS)
      ) : value
    );
  }
  var masked = /* @__PURE__ */ new Map();
  var unmasking;
  async function mask({ on }) {
    clearTimeout(unmasking);
    for (const [el, style] of masked) {
      el.style.cssText = style ?? "";
      if (style === null && el.getAttribute("style") === "") el.removeAttribute("style");
    }
    masked = /* @__PURE__ */ new Map();
    if (!on) return;
    const labels = new Labels();
    notePasswords(labels);
    const all = [];
    everyElement((el) => all.push(el) > 0);
    const fields = new Set(all.filter((el) => secretKind(el, labels)));
    const pattern = echoes();
    const repeats = (el) => pattern && [el.value, ...[...el.childNodes].map((n) => n.nodeValue)].some(
      (text) => typeof text === "string" && text.search(pattern) >= 0
    );
    for (const el of all.filter((e) => fields.has(e) || repeats(e))) {
      if (!el.style) continue;
      masked.set(el, el.hasAttribute("style") ? el.style.cssText : null);
      el.style.setProperty("transition", "none", "important");
      if (el.matches("select, [type=number], [type=month], [type=date], svg *"))
        el.style.setProperty("opacity", "0", "important");
      else el.style.setProperty("-webkit-text-security", "disc", "important");
    }
    if (masked.size === 0) return;
    unmasking = setTimeout(() => mask({ on: false }), LONGEST_MASK);
    await drawn();
  }

  // src/page/aim.ts
  var SPOTS = [0.5, 0.15, 0.85].flatMap((y) => [0.5, 0.15, 0.85].map((x) => ({ x, y })));
  function surfacesOf(el) {
    return (el.localName === "input" ? [el, ...new Labels().of(el)] : [el]).filter(isShown);
  }
  function reaches(hit, el, surface) {
    const owner = closest(hit, (e) => e === el || e === surface || controlRole(e) !== "");
    if (owner === el || owner === surface) return true;
    return hit !== null && hit === surface.getRootNode().host;
  }
  function spotsOn(surface) {
    const boxes = [...surface.getClientRects()];
    if (!boxes.some((b) => b.width && b.height))
      boxes.push(...[...surface.children].map((c) => c.getBoundingClientRect()));
    return boxes.flatMap((box) => {
      const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
      const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
      if (width < 1 || height < 1) return [];
      return SPOTS.map((s) => ({ x: Math.floor(left + s.x * width), y: Math.floor(top + s.y * height) }));
    });
  }
  function coverName(cover) {
    const floats = (e) => /^(fixed|sticky|absolute)$/.test(getComputedStyle(e).position);
    const layer = closest(cover, floats) ?? cover;
    const text = statedName(layer) || squash(layer.innerText);
    return withoutSecrets(text).slice(0, 80).toWellFormed();
  }
  function moving(el) {
    const finite = (a) => a.playState === "running" && a.effect?.getComputedTiming().endTime !== Infinity;
    const shifts = (a) => a.effect instanceof KeyframeEffect && a.effect.getKeyframes().some(
      (k) => Object.keys(k).some(
        (p) => /^(transform|translate|scale|top|left|right|bottom|height|margin)/.test(p)
      )
    );
    for (let e = el; e; e = parentOf(e)) {
      if (e.getAnimations().some((a) => finite(a) && shifts(a))) return true;
    }
    return false;
  }
  var guard;
  function stand(el, surface) {
    guard?.control.abort();
    const mine = { control: new AbortController(), state: "waiting" };
    guard = mine;
    const check = (event) => {
      if (!event.isTrusted) return;
      if (mine.state === "waiting") {
        mine.state = reaches(elementAt(event.clientX, event.clientY), el, surface) ? "landed" : "blocked";
      }
      if (mine.state === "landed") return mine.control.abort();
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    const signal = AbortSignal.any([mine.control.signal, AbortSignal.timeout(3e3)]);
    for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
      addEventListener(type, check, { capture: true, signal });
    }
  }
  function aim({ id, guarded }) {
    const el = elementOf(id);
    let cover = null;
    for (const block of [void 0, "center", "end", "start"]) {
      for (const surface of surfacesOf(el)) {
        if (block) surface.scrollIntoView({ block, inline: "center", behavior: "instant" });
        for (const point of spotsOn(surface)) {
          const hit = elementAt(point.x, point.y);
          if (reaches(hit, el, surface)) {
            if (guarded) stand(el, surface);
            return { point, moving: moving(surface) };
          }
          if (hit && !within(surface, hit) && !decorates(hit, el)) cover ??= hit;
        }
      }
    }
    if (cover) throw new Failure("covered", coverName(cover));
    return {};
  }
  function decorates(hit, el) {
    const parent2 = parentOf(el);
    return within(hit, el) || el.localName === "input" && parent2 !== null && parent2.children.length < 6 && within(hit, parent2) && parent2.localName !== "body" && parent2.localName !== "form";
  }
  function landed() {
    const state = guard?.state ?? "landed";
    if (guard?.state === "waiting") guard.state = "blocked";
    return state;
  }
  function throughFrame({ id, point }) {
    const frame2 = elementOf(id);
    const style = getComputedStyle(frame2);
    for (const retry of [false, true]) {
      const box = frame2.getBoundingClientRect();
      const x = Math.round(box.left + frame2.clientLeft + Number.parseFloat(style.paddingLeft) + point.x);
      const y = Math.round(box.top + frame2.clientTop + Number.parseFloat(style.paddingTop) + point.y);
      const hit = elementAt(x, y);
      if (hit === frame2) return { x, y };
      if (retry && hit) throw new Failure("covered", coverName(hit));
      scrollBy({
        left: x < 0 || x >= innerWidth ? x - innerWidth / 2 : 0,
        top: y - innerHeight / 2,
        behavior: "instant"
      });
    }
    throw new Failure("covered");
  }

  // src/page/control.ts
  var SET = /^(date|time|datetime-local|month|week|color|range)$/;
  var PRESSED = /^(button|submit|reset|image)$/;
  function isField(el) {
    return el.localName === "input" || el.localName === "textarea" || el.localName === "select";
  }
  function widgetOf(el) {
    if (!isField(el)) return isEditor(el) ? "editor" : void 0;
    if (el.localName === "select") return "select";
    if (el.type === "checkbox" || el.type === "radio") return "check";
    if (el.type === "file") return "file";
    if (SET.test(el.type)) return "set";
    return PRESSED.test(el.type) ? void 0 : "text";
  }
  function isSecret(el) {
    return secretKind(el, { of: () => [] }) !== void 0;
  }
  function currentValue(el) {
    switch (widgetOf(el)) {
      case "select":
        return [...el.selectedOptions].map((o) => squash(o.label)).join(", ");
      case "file":
        return [...el.files ?? []].map((f) => f.name).join(", ");
      case "check":
        return String(el.checked);
      case "editor":
        return el.innerText.replace(/\n+$/, "");
      case "text":
      case "set":
        return el.value;
      default:
        return el.getAttribute("aria-checked") ?? el.getAttribute("aria-valuenow") ?? "";
    }
  }
  var ARIA_FLAGS = {
    "aria-checked": { true: "checked", mixed: "mixed" },
    "aria-selected": { true: "selected" },
    "aria-pressed": { true: "pressed" },
    "aria-expanded": { true: "expanded", false: "collapsed" },
    "aria-required": { true: "required" },
    "aria-invalid": { true: "invalid" },
    "aria-disabled": { true: "disabled" },
    "aria-readonly": { true: "readonly" },
    "aria-multiselectable": { true: "multiple" },
    "aria-autocomplete": { list: "suggests", both: "suggests" },
    "aria-haspopup": { listbox: "popup", grid: "popup" },
    draggable: { true: "draggable" }
  };
  function flagsOf(el, widget) {
    const flags = /* @__PURE__ */ new Set();
    for (const name of el.getAttributeNames()) {
      const flag = Object.hasOwn(ARIA_FLAGS, name) ? ARIA_FLAGS[name]?.[el.getAttribute(name) ?? ""] : void 0;
      if (typeof flag === "string") flags.add(flag);
      if (name === "download") flags.add("download");
    }
    if (el.localName === "summary")
      flags.add(el.parentElement?.hasAttribute("open") ? "expanded" : "collapsed");
    if (!isField(el) && el.localName !== "button") return [...flags];
    const input = el;
    if (el.matches(":disabled")) flags.add("disabled");
    if (input.form && (input.type === "submit" || input.type === "image")) flags.add("submit");
    if (!widget) return [...flags];
    if (input.checked) flags.add("checked");
    if (input.required) flags.add("required");
    if (input.readOnly) flags.add("readonly");
    if (input.multiple) flags.add("multiple");
    if (el.hasAttribute("list")) flags.add("listed");
    const suggests = /autocomplete|typeahead|autosuggest/i.test(el.className) || el.getAttribute("autocomplete") === "off";
    if (suggests && /^(text|search)$/.test(input.type)) flags.add("suggests");
    if (input.willValidate && !input.validity.valid && (!input.validity.valueMissing || el.matches(":user-invalid"))) {
      flags.add("invalid");
    }
    return [...flags];
  }
  function errorOf(el) {
    const sources = [...referenced(el, "aria-errormessage"), ...referenced(el, "aria-describedby")];
    const said = sources.filter((e) => e.checkVisibility()).map((e) => squash(contentText(e)));
    return said.find(Boolean) ?? (isField(el) ? el.validationMessage : "");
  }
  function leadsNowhere(link) {
    const href = link.getAttribute("href")?.trim() ?? "";
    if (href && !href.startsWith("#")) return false;
    return !/^#!?\/./.test(href) && !document.getElementById(href.slice(1)) && !document.anchors.namedItem(href.slice(1));
  }
  function chosenBeside(input) {
    const box = [input.parentElement, input.parentElement?.parentElement].find((e) => squash(e?.textContent));
    if (!box || box.querySelector("label, legend, [role=option], [class*=placeholder], [id*=placeholder]"))
      return "";
    const chips = [...box.children].filter(
      (e) => /value|chip|tag|select/i.test(e.className) && !e.contains(input)
    );
    return chips.map((e) => squash(e.textContent)).filter(Boolean).join(", ");
  }
  function describe(el, role, labels) {
    const x = { id: idOf(el), role, name: nameOf(el, role, labels) };
    if (!x.name) x.hint = hintOf(el);
    const widget = widgetOf(el);
    const flags = flagsOf(el, widget);
    x.secret = widget && secretKind(el, labels);
    if (x.secret) flags.push("secret");
    if (el === document.activeElement) flags.push("focused");
    if (flags.length) x.flags = flags;
    if (flags.includes("invalid")) x.error = errorOf(el);
    if (el instanceof HTMLAnchorElement && el.hasAttribute("href")) {
      x.href = leadsNowhere(el) ? "#" : el.href;
      return x;
    }
    x.widget = widget;
    if (role === "slider" || role === "spinbutton") {
      x.min = el.getAttribute("aria-valuemin") ?? el.getAttribute("min") ?? void 0;
      x.max = el.getAttribute("aria-valuemax") ?? el.getAttribute("max") ?? void 0;
    }
    if (widget && widget !== "check" || el.hasAttribute("aria-valuenow")) {
      x.value = x.secret ? currentValue(el) && DOTS : currentValue(el);
    }
    if (role === "combobox" && widget === "text" && !x.value && el.role) x.value = chosenBeside(el);
    if (!isField(el)) return x;
    if (el instanceof HTMLSelectElement) {
      x.options = [...el.options].filter((o) => !o.hidden).map((o) => ({
        label: squash(o.label),
        value: o.value,
        disabled: o.matches(":disabled") || void 0
      }));
    } else {
      x.type = el.type;
      x.placeholder = squash(el.placeholder) || void 0;
    }
    if (el.type === "radio" && el.name) x.set = `${el.form ? idOf(el.form) : ""}/${el.name}`;
    if (el.form) x.form = idOf(el.form);
    return x;
  }

  // src/signals.ts
  var WATCH = "errand:watch";
  var REST = "errand:rest";
  var BUSY = "errand:busy";
  var IDLE = "errand:idle";
  var PICKER = "errand:picker";
  var PICKED = "errand:picked";

  // src/page/pulse.ts
  var EVERYTHING = { subtree: true, childList: true, characterData: true, attributes: true };
  var changedAt = 0;
  var busy = 0;
  var leaving;
  var watching;
  var changed = () => {
    changedAt = performance.now();
  };
  var observer = new MutationObserver(changed);
  var roots = /* @__PURE__ */ new Set();
  var known = /* @__PURE__ */ new WeakSet();
  function watchRoot(root) {
    if (known.has(root)) return;
    known.add(root);
    roots.add(new WeakRef(root));
  }
  function watch({ holdForms }) {
    rest();
    watching = new AbortController();
    const options = { signal: watching.signal, capture: true };
    busy = 0;
    leaving = void 0;
    changed();
    observer.observe(document, EVERYTHING);
    for (const ref of roots) {
      const root = ref.deref();
      if (root) observer.observe(root, EVERYTHING);
      else roots.delete(ref);
    }
    addEventListener(BUSY, () => busy++, options);
    const idle = () => {
      busy--;
      changed();
    };
    addEventListener(IDLE, idle, options);
    const leave = (event) => {
      leaving = event;
    };
    const hold = (event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    const briefly = AbortSignal.any([watching.signal, AbortSignal.timeout(1e4)]);
    if (holdForms) addEventListener("submit", hold, { capture: true, signal: briefly });
    addEventListener("submit", leave, options);
    addEventListener("beforeunload", leave, options);
    return !dispatchEvent(new Event(WATCH, { cancelable: true }));
  }
  function rest() {
    watching?.abort();
    watching = void 0;
    observer.disconnect();
    dispatchEvent(new Event(REST));
  }
  function pulse() {
    if (!watching) watch({});
    return {
      quietMs: Math.round(performance.now() - changedAt),
      busy: busy > 0,
      leaving: leaving !== void 0 && !leaving.defaultPrevented,
      parsed: document.readyState !== "loading"
    };
  }

  // src/page/collect.ts
  var MOST_ELEMENTS = 2e5;
  var MOST_DEPTH = 1e3;
  var MOST_TEXT = 8e6;
  var LONGEST_NAME = 160;
  var UNREAD = new Set(
    "script style template noscript head datalist video audio canvas defs title desc".split(" ")
  );
  var TABLE_PARTS = { "table-row": "tr", "table-cell": "td" };
  function frameIndex(parent2, child) {
    for (let i = 0; i < parent2.length; i++) if (parent2[i] === child) return i;
    return -1;
  }
  var Reader = class {
    /** `pinned` are elements to be told as controls, though nothing marks them as such. */
    constructor(pinned) {
      this.pinned = pinned;
      notePasswords(this.labels);
    }
    pinned;
    labels = new Labels();
    elements = 0;
    characters = 0;
    controls = 0;
    element(el, out, outer) {
      const tag = el.localName;
      if (UNREAD.has(tag)) return;
      if (++this.elements > MOST_ELEMENTS || outer.depth > MOST_DEPTH) throw new Failure("too-large");
      const style = getComputedStyle(el);
      const display = style.display;
      if (display === "none") return;
      const shown = style.visibility === "visible";
      const stated = ariaRole(el);
      const pointer = style.cursor === "pointer";
      const around = { ...outer, depth: outer.depth + 1, pointer };
      if (tag === "form") around.form = idOf(el);
      if (tag === "fieldset" || stated === "radiogroup" || stated === "group") this.enterGroup(el, out, around);
      if (tag === "label" && shown) this.hiddenBehind(el, out, around);
      let role = controlRole(el, stated);
      if (!role && !outer.inControl) role = clickableRole(el, stated, pointer && !outer.pointer);
      if (!role && this.pinned.has(el)) role = "button";
      const kind = blockKind(el, stated) ?? TABLE_PARTS[display];
      if (isStandIn(el)) return;
      if (role && shown) this.control(el, role, out, around, style);
      else if (tag === "br") out.push({ k: "b" });
      else if (tag === "iframe" || tag === "frame") frame(el, out, shown);
      else if (tag === "img") image(el, out, shown && !outer.inControl);
      else if (!kind && (display === "inline" || display === "contents")) this.children(el, out, around, style);
      else if (!kind && display.startsWith("inline") && !scrolls(el, style)) {
        addText(out, " ");
        this.children(el, out, around, style);
        addText(out, " ");
      } else if (style.contentVisibility !== "hidden") {
        const inner = [];
        if (shown && scrolls(el, style))
          inner.push({ x: { ...describe(el, "region", this.labels), flags: ["scrollable"] } });
        this.children(el, inner, around, style);
        addBlock(out, kind ?? "b", inner);
      }
    }
    children(el, out, around, style) {
      const closed = el.localName === "details" && !el.hasAttribute("open");
      let keepsLines;
      const root = el.localName.includes("-") ? shadowOf(el) : el.shadowRoot;
      if (root) watchRoot(root);
      eachChild(el, (child) => {
        if (closed && child.localName !== "summary") return;
        if (child.nodeType === Node.ELEMENT_NODE) return this.element(child, out, around);
        if (child.nodeType !== Node.TEXT_NODE) return;
        const text = child.nodeValue ?? "";
        if (!text.trim()) return addText(out, " ");
        if (style.visibility !== "visible") return;
        this.characters += text.length;
        if (this.characters > MOST_TEXT) throw new Failure("too-large");
        if (text.includes("\n")) keepsLines ??= style.whiteSpaceCollapse !== "collapse";
        addText(out, keepsLines ? text : text.replaceAll("\n", " "));
      });
    }
    control(el, role, out, around, style) {
      const x = this.describe(el, role, around);
      const inner = [];
      const before = this.controls;
      if (!x.widget) this.children(el, inner, { ...around, inControl: role !== "listbox" }, style);
      const text = squash(flatten(inner));
      const holdsControls = this.controls > before;
      if (role === "combobox") x.value ??= holdsControls ? "" : text;
      if (holdsControls && !controlRole(el) && !this.pinned.has(el) && wrapsOne(inner)) {
        addBlock(out, "b", inner);
      } else if (holdsControls || text.length > LONGEST_NAME) {
        const start = text.length > 80 ? `${text.slice(0, 80).toWellFormed()}\u2026` : text;
        if (!statedName(el) && role !== "listbox") x.name = start;
        addBlock(out, "b", [{ x }, { k: "b", c: inner }]);
      } else {
        if (text && role !== "combobox" && !x.name.replaceAll(" ", "").includes(text.replaceAll(" ", "")))
          x.text = text;
        const heading = inner.find((f) => /^h\d$/.test(f.k ?? ""))?.k;
        out.push(heading ? { k: heading, c: [{ x }] } : { x });
      }
    }
    describe(el, role, around) {
      const x = describe(el, role, this.labels);
      this.controls++;
      if (x.href) return x;
      x.form ??= el.form ? idOf(el.form) : around.form;
      if (around.group) {
        x.group = around.group.name || void 0;
        if (role === "radio") x.set ??= String(around.group.id);
      }
      return x;
    }
    enterGroup(el, out, around) {
      const legend = el.querySelector(":scope > legend");
      const name = statedName(el) || (legend ? squash(contentText(legend)) : "");
      if (name || !around.group) around.group = { id: idOf(el), name };
      if (!legend && el.hasAttribute("aria-label")) out.push({ k: "b", t: name });
    }
    /** A styled checkbox or file input is often hidden, with its label drawn in its place. */
    hiddenBehind(label, out, around) {
      const input = label.control;
      if (!(input instanceof HTMLInputElement) || !/^(checkbox|radio|file)$/.test(input.type) || isShown(input))
        return;
      if (this.labels.of(input).find(isShown) === label)
        out.push({ x: this.describe(input, controlRole(input), around) });
    }
  };
  function clickableRole(el, stated, firstPointer) {
    if (el.localName === "body" || el.localName === "html") return "";
    if (el.localName === "label" && el.control) return "";
    if (firstPointer || el.hasAttribute("onclick")) return stated === "gridcell" ? stated : "button";
    if (stated === "gridcell" && el.hasAttribute("tabindex")) return stated;
    if (el.localName === "a" && el.hasAttribute("title") && !el.hasAttribute("name")) return "button";
    return el.getAttribute("draggable") === "true" ? "button" : "";
  }
  function isStandIn(el) {
    return el.localName === "input" && el.ariaHidden === "true" && el.tabIndex < 0 && el.type === "text";
  }
  function scrolls(el, style) {
    const overflow = style.overflowY;
    if (overflow !== "auto" && overflow !== "scroll" || el === document.scrollingElement) return false;
    return el.clientHeight > 0 && el.scrollHeight > el.clientHeight + 24;
  }
  function frame(el, out, shown) {
    if (!shown || el.offsetWidth < 4 || el.offsetHeight < 4) return;
    const f = { id: idOf(el), index: frameIndex(window, el.contentWindow), src: el.src };
    const runtime = chrome.runtime;
    f.frameId = runtime.getFrameId?.(el);
    out.push({ k: "frame", t: squash(el.title), f });
  }
  function image(el, out, shown) {
    const alt = squash(el.getAttribute("alt"));
    if (alt && shown) out.push({ k: "img", t: alt });
  }
  function addText(out, text) {
    const last2 = out.at(-1);
    if (last2 && !last2.k && !last2.x) last2.t += text === " " && last2.t?.endsWith(" ") ? "" : text;
    else if (text !== " " || last2?.x) out.push({ t: text });
  }
  function addBlock(out, kind, inner) {
    const only = inner.length === 1 ? inner[0] : void 0;
    if (inner.length === 0) {
      if (kind === "td" || out.length && !out.at(-1)?.k) out.push({ k: kind === "td" ? kind : "b" });
    } else if (only && !only.k && !only.x) out.push({ k: kind, t: only.t });
    else out.push(only?.k && kind === "b" ? only : { k: kind, c: inner });
  }
  function flatten(facts) {
    return facts.map((f) => f.k ? ` ${f.t ?? flatten(f.c ?? [])} ` : f.t ?? " ").join("");
  }
  function controlsIn(facts) {
    return facts.flatMap((f) => f.x ? [f.x] : controlsIn(f.c ?? []));
  }
  function wrapsOne(facts) {
    const [only, ...more] = controlsIn(facts);
    return only !== void 0 && more.length === 0 && only.name.includes(squash(flatten(facts)));
  }
  function collect({ pins }) {
    const facts = [];
    const root = document.body ?? document.documentElement;
    if (root)
      new Reader(new Set(pins?.map(elementOf))).element(root, facts, {
        depth: 0,
        pointer: false,
        inControl: false
      });
    return redactedJSON({
      doc,
      url: location.href,
      title: document.title,
      contentType: document.contentType,
      lang: document.documentElement?.lang ?? "",
      index: window === parent ? 0 : frameIndex(parent, window),
      facts
    });
  }

  // src/page/synthetic.ts
  function fire(el, type) {
    el.dispatchEvent(new Event(type, { bubbles: true, composed: type === "input" }));
  }
  function mouse(el, type) {
    const box = el.getBoundingClientRect();
    const init = {
      bubbles: !type.endsWith("enter"),
      cancelable: true,
      composed: true,
      view: window,
      clientX: box.left + box.width / 2,
      clientY: box.top + box.height / 2,
      buttons: type.endsWith("down") ? 1 : 0,
      detail: 1
    };
    return el.dispatchEvent(
      type.startsWith("pointer") ? new PointerEvent(type, { ...init, pointerType: "mouse", isPrimary: true }) : new MouseEvent(type, init)
    );
  }
  function hover(el) {
    for (const type of ["pointerover", "pointerenter", "mouseover", "mouseenter", "pointermove", "mousemove"])
      mouse(el, type);
  }
  function click(el) {
    hover(el);
    mouse(el, "pointerdown");
    if (mouse(el, "mousedown")) focus(el);
    mouse(el, "pointerup");
    mouse(el, "mouseup");
    mouse(el, "click");
  }
  function withFocusEvents(el, types, change) {
    let fired = false;
    const note = () => {
      fired = true;
    };
    el.addEventListener(types[0], note);
    change();
    el.removeEventListener(types[0], note);
    if (fired || document.hasFocus()) return;
    el.dispatchEvent(new FocusEvent(types[0], { composed: true }));
    el.dispatchEvent(new FocusEvent(types[1], { bubbles: true, composed: true }));
  }
  function focus(el) {
    withFocusEvents(el, ["focus", "focusin"], () => el.focus({ preventScroll: true }));
  }
  function blur(el) {
    withFocusEvents(el, ["blur", "focusout"], () => el.blur());
  }
  function key(el, type, init) {
    return el.dispatchEvent(
      new KeyboardEvent(type, { bubbles: true, cancelable: true, composed: true, ...init })
    );
  }

  // src/page/fields.ts
  function typeInto(el, text, stay) {
    focus(el);
    if (isField(el)) el.select();
    else getSelection()?.selectAllChildren(el);
    const last2 = { key: text.trim().at(-1) ?? "Backspace" };
    key(el, "keydown", last2);
    const edited = focused() === el && document.execCommand(text ? "insertText" : "delete", false, text);
    if (!edited) {
      if (isField(el)) el.value = text;
      else el.innerText = text;
      el.dispatchEvent(
        new InputEvent("input", { bubbles: true, composed: true, inputType: "insertText", data: text })
      );
    }
    key(el, "keyup", last2);
    if (stay) return;
    let changed2 = false;
    const note = () => {
      changed2 = true;
    };
    el.addEventListener("change", note);
    blur(el);
    el.removeEventListener("change", note);
    if (!changed2 && isField(el)) fire(el, "change");
  }
  function enter({ id, op, value, options }) {
    const el = elementOf(id);
    if (op === "type" || op === "search") typeInto(el, value, op === "search");
    else if (op !== "check") {
      focus(el);
      if (op === "set") el.value = value;
      else choose(el, options ?? [], value);
      fire(el, "input");
      fire(el, "change");
      blur(el);
    } else if (currentValue(el) === "true" !== (value === "true")) click(el);
  }
  function choose(select, values, label) {
    const wanted = [...select.options].filter((o) => values.includes(o.value));
    if (!select.multiple)
      select.selectedIndex = (wanted.find((o) => o.label.trim() === label) ?? wanted[0])?.index ?? -1;
    else for (const option of select.options) option.selected = wanted.includes(option);
  }
  function nextTask() {
    return new Promise((resolve) => {
      const channel = new MessageChannel();
      channel.port1.onmessage = () => resolve();
      channel.port2.postMessage(null);
    });
  }
  async function fill({ entries }) {
    for (const [done, entry] of entries.entries()) {
      try {
        enter(entry);
      } catch (error) {
        return { done, problem: problemOf(error) };
      }
      await nextTask();
    }
    return { done: entries.length };
  }
  function holds({ id, value }) {
    return currentValue(elementOf(id)) === value;
  }
  function press(init) {
    const el = focused() ?? document.body;
    const plain2 = !init.ctrlKey && !init.metaKey && !init.altKey;
    if (key(el, "keydown", init) && key(el, "keypress", init) && plain2) {
      if (init.key === "Enter" && el instanceof HTMLInputElement && el.form)
        HTMLFormElement.prototype.requestSubmit.call(el.form);
      else if (init.key === "Backspace") document.execCommand("delete");
      else if ([...init.key].length === 1) document.execCommand("insertText", false, init.key);
    }
    key(el, "keyup", init);
  }

  // src/page/forms.ts
  function sent(field) {
    if (!field.name || field.matches(":disabled") || /^(submit|button|reset|image)$/.test(field.type))
      return false;
    return !/^(checkbox|radio)$/.test(field.type) || field.checked;
  }
  function sends({ id, secrets }) {
    const el = elementOf(id);
    const texts = Object.fromEntries(secrets.map((s) => [s, elementOf(s).value]));
    const form = el.form ?? closest(el, (e) => e.localName === "form");
    if (!form) return { secrets: texts };
    const own = (name) => Reflect.get(HTMLFormElement.prototype, name, form);
    const fields = [...own("elements")].filter(isField);
    const checked = !own("noValidate") && !el.formNoValidate;
    return {
      secrets: texts,
      action: el.hasAttribute("formaction") ? el.formAction : own("action"),
      method: el.hasAttribute("formmethod") ? el.formMethod : own("method"),
      search: closest(el, (e) => e.localName === "search" || e.role === "search") !== null,
      entries: fields.filter(sent).map((f) => ({
        id: idOf(f),
        name: f.name,
        value: f instanceof HTMLSelectElement ? [...f.selectedOptions].map((o) => o.value).join() : f.value,
        secret: isSecret(f)
      })),
      invalid: fields.filter((f) => checked && f.willValidate && !f.validity.valid).map((f) => ({ id: idOf(f), name: f.name, message: withoutSecrets(f.validationMessage) }))
    };
  }

  // src/page/locate.ts
  var MOST = 20;
  function bySelector({ selector }) {
    const found = /* @__PURE__ */ new Set();
    const search = (root) => {
      for (const el of root.querySelectorAll(selector)) found.add(el);
    };
    try {
      search(document);
    } catch {
      throw new Failure("bad-selector");
    }
    if (found.size === 0) {
      everyElement((el) => {
        const root = shadowOf(el);
        if (root) search(root);
        return true;
      });
    }
    return [...found].slice(0, MOST).map(idOf);
  }
  function byText({ text }) {
    const want = squash(text).toLowerCase();
    const is = (el) => (el.textContent?.length ?? 0) < 2e3 && squash(el.textContent).toLowerCase() === want;
    const found = [];
    everyElement((el) => {
      if (!is(el) || [...el.children].some(is)) return true;
      if (isShown(el)) found.push(el);
      return false;
    });
    return found.slice(0, MOST).map(idOf);
  }

  // src/page/upload.ts
  var caught;
  var catching;
  function catchPicker() {
    catching?.abort();
    catching = new AbortController();
    caught = void 0;
    const signal = AbortSignal.any([catching.signal, AbortSignal.timeout(1e4)]);
    const onClick = (event) => {
      const input = event.composedPath()[0];
      if (!(input instanceof HTMLInputElement) || input.type !== "file") return;
      event.preventDefault();
      caught = input;
    };
    addEventListener("click", onClick, { capture: true, signal });
    dispatchEvent(new Event(PICKER));
    signal.addEventListener("abort", () => dispatchEvent(new Event(PICKED)));
  }
  function upload({ id, files }) {
    const input = id ? elementOf(id) : caught;
    try {
      if (!input) throw new Failure("no-picker");
      const transfer = new DataTransfer();
      for (const { name, type, data } of files) {
        const text = atob(data);
        const bytes = new Uint8Array(text.length);
        for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
        transfer.items.add(new File([bytes], name, { type }));
      }
      input.files = transfer.files;
      fire(input, "input");
      fire(input, "change");
    } finally {
      catching?.abort();
    }
  }

  // src/page/main.ts
  var primitives = {
    collect,
    watch,
    pulse,
    rest,
    aim,
    landed,
    throughFrame,
    fill,
    holds,
    mask,
    sends,
    bySelector,
    byText,
    scroll,
    drawn,
    dragNatively,
    catchPicker,
    upload,
    press,
    hover: ({ id }) => hover(elementOf(id)),
    focus: ({ id }) => focus(elementOf(id)),
    blur: ({ id }) => blur(elementOf(id)),
    extent: () => ({
      width: document.documentElement.scrollWidth,
      height: document.documentElement.scrollHeight
    }),
    months: () => {
      const names = (month) => {
        const format = new Intl.DateTimeFormat(
          /^[a-z]{2,3}\b/i.exec(document.documentElement.lang)?.[0] ?? "en",
          { month }
        );
        return Array.from({ length: 12 }, (_, i) => format.format(new Date(2e3, i, 15)));
      };
      return [...names("long"), ...names("short")];
    },
    click: ({ id }) => click(elementOf(id)),
    // Marionette knows tabs by other names than the extension does. A mark that both can see ties the two.
    mark: ({ mark }) => {
      if (mark) document.documentElement.setAttribute("data-errand", mark);
      else document.documentElement.removeAttribute("data-errand");
    }
  };
  var world = globalThis;
  if (!world.errandListens) {
    world.errandListens = true;
    chrome.runtime.onMessage.addListener(
      (message, _sender, reply) => {
        if (message.doc && message.doc !== doc) reply({ error: problemOf(new Failure("stale")) });
        else void answer(primitives, message.op, message.args).then(reply);
        return true;
      }
    );
  }
})();
