// The language that the page speaks, and how a template is filled in it. See web/words.py.

/** @typedef {{2: string, start: string, middle: string, end: string}} ListPatterns */

/**
 * @typedef {object} Language
 * @property {string} code
 * @property {Record<string, string[]>} messages The forms of each, by gettext's key.
 * @property {number[]} plurals The form for each count from 0 to 199.
 * @property {Record<string, ListPatterns>} lists
 */

/** @type {(word: string) => ListPatterns} */
function inEnglish(word) {
  const last = `{0} ${word} {1}`;
  return { 2: last, start: "{0}, {1}", middle: "{0}, {1}", end: last };
}

/** @type {Language} */
const ENGLISH = {
  code: "en",
  messages: {},
  plurals: [],
  lists: { standard: inEnglish("and"), or: inEnglish("or") },
};

/** @type {Language} */
export let language = ENGLISH;
let formats = formatsOf(language.code);

/** @type {(code: string) => Record<string, Intl.NumberFormat>} By Python's name for each. */
function formatsOf(code) {
  return {
    ",": new Intl.NumberFormat(code, { useGrouping: true }),
    ".0%": new Intl.NumberFormat(code, { style: "percent" }),
  };
}

/** @param {Partial<Language>} reply What it leaves out is as in English. */
export function setLanguage(reply) {
  language = { ...ENGLISH, ...reply };
  formats = formatsOf(language.code);
  document.documentElement.lang = language.code;
}

/** @type {(value: unknown, format?: string) => string} */
export const formatted = (value, format) =>
  format ? formats[format].format(Number(value)) : String(value);

/** @type {(template: string, values: Record<string, unknown>) => string} */
export const filled = (template, values) =>
  template.replace(/\{(\w+)(?::([^}]+))?\}/g, (_field, name, format) =>
    formatted(values[name], format),
  );

/**
 * The catalogue's text for some English, if it has one.
 * @param {string} english
 * @param {{context?: string, count?: number}} [which]
 * @returns {string | undefined}
 */
export function translation(english, { context, count } = {}) {
  const forms = language.messages[context ? `${context}\u0004${english}` : english];
  if (!forms) return undefined;
  // Past 100, every language's plural goes by the last two digits.
  const like = count === undefined || count < 100 ? count : 100 + (count % 100);
  return forms[like === undefined ? 0 : language.plurals[like]];
}
