// How the locales that we know write numbers and dates. QuickJS has no Intl of its own.

/** @internal */
export interface Locale {
  group: string;
  decimal: string;
  /** `#` is the number and `¤` the symbol. */
  currency: string;
  percent: string;
  /** With `d`, `m` and `y`, doubled where they are padded. */
  date: string;
  /** The same, when the month is a word. */
  longDate: string;
  months: string;
  weekdays: string;
  hour12: boolean;
}

const ENGLISH: Locale = {
  group: ",",
  decimal: ".",
  currency: "¤#",
  percent: "#%",
  date: "m/d/y",
  longDate: "{m}{ d,}{ y}",
  months: "January February March April May June July August September October November December",
  weekdays: "Sunday Monday Tuesday Wednesday Thursday Friday Saturday",
  hour12: true,
};
const BRITISH: Locale = { ...ENGLISH, date: "dd/mm/y", longDate: "{d }{m}{ y}", hour12: false };
const CONTINENTAL: Locale = { ...BRITISH, group: ".", decimal: ",", currency: "#\u00a0¤", percent: "#\u00a0%" };
const EAST_ASIAN: Locale = {
  ...ENGLISH,
  date: "y/m/d",
  longDate: "{y年}{m}{d日}",
  months: "1月 2月 3月 4月 5月 6月 7月 8月 9月 10月 11月 12月",
  hour12: false,
};
const GERMAN: Locale = {
  ...CONTINENTAL,
  date: "d.m.y",
  longDate: "{d. }{m}{ y}",
  months: "Januar Februar März April Mai Juni Juli August September Oktober November Dezember",
  weekdays: "Sonntag Montag Dienstag Mittwoch Donnerstag Freitag Samstag",
};

const LOCALES: Record<string, Locale> = {
  en: ENGLISH,
  "en-gb": BRITISH,
  "en-ie": BRITISH,
  "en-au": { ...BRITISH, hour12: true },
  "en-in": { ...BRITISH, date: "d/m/y", hour12: true },
  "en-ca": { ...ENGLISH, date: "y-mm-dd" },
  de: GERMAN,
  "de-ch": { ...GERMAN, group: "’", decimal: ".", currency: "¤\u00a0#", percent: "#%" },
  fr: {
    ...CONTINENTAL,
    group: "\u202f",
    months: "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    weekdays: "dimanche lundi mardi mercredi jeudi vendredi samedi",
  },
  es: {
    ...CONTINENTAL,
    date: "d/m/y",
    longDate: "{d de }{m}{ de y}",
    months: "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
    weekdays: "domingo lunes martes miércoles jueves viernes sábado",
  },
  it: {
    ...CONTINENTAL,
    percent: "#%",
    months: "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    weekdays: "domenica lunedì martedì mercoledì giovedì venerdì sabato",
  },
  pt: {
    ...CONTINENTAL,
    currency: "¤\u00a0#",
    percent: "#%",
    longDate: "{d de }{m}{ de y}",
    months: "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    weekdays: "domingo segunda-feira terça-feira quarta-feira quinta-feira sexta-feira sábado",
  },
  nl: {
    ...CONTINENTAL,
    currency: "¤\u00a0#",
    percent: "#%",
    date: "d-m-y",
    months: "januari februari maart april mei juni juli augustus september oktober november december",
    weekdays: "zondag maandag dinsdag woensdag donderdag vrijdag zaterdag",
  },
  sv: {
    ...CONTINENTAL,
    group: "\u00a0",
    date: "y-mm-dd",
    months: "januari februari mars april maj juni juli augusti september oktober november december",
    weekdays: "söndag måndag tisdag onsdag torsdag fredag lördag",
  },
  ja: { ...EAST_ASIAN, weekdays: "日曜日 月曜日 火曜日 水曜日 木曜日 金曜日 土曜日" },
  zh: { ...EAST_ASIAN, weekdays: "星期日 星期一 星期二 星期三 星期四 星期五 星期六" },
};

/** @internal */
export type Tags = string | string[] | undefined;

export function tagOf(tags: Tags): string {
  const tag = ([tags].flat()[0] ?? "default").toLowerCase();
  return tag === "default" ? "en-us" : tag;
}

export function localeOf(tags: Tags): Locale {
  const tag = tagOf(tags);
  const locale = LOCALES[tag] ?? LOCALES[tag.split("-")[0] ?? ""];
  if (locale) return locale;
  throw new RangeError(
    `The locale "${tag}" is not one of ${Object.keys(LOCALES).join(", ")}. Use workbook.formatValue(value, code).`,
  );
}
