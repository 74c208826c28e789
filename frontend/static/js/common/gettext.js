/** The client's words in the page's language. Its catalogue loads first, unless it is English. */

/**
 * @typedef {Record<string, string>} Noun Its grammatical forms by name, and its plain one under "".
 * @typedef {Record<string, string | number | Noun>} Values
 * @typedef {{ plural: (count: number) => number, messages: Record<string, any> }} Catalogue
 */

/** @type {Catalogue | undefined} */
const catalogue = /** @type {any} */ (globalThis).catalogue;

export const language = globalThis.document?.documentElement.lang ?? "en";

/** @type {(message: string, values?: Values) => string} */
export const gettext = (message, values) => fill(catalogue?.messages[message] ?? message, values);

/** @type {(context: string, message: string, values?: Values) => string} */
export const pgettext = (context, message, values) =>
  fill(catalogue?.messages[`${context}\x04${message}`] ?? message, values);

/**
 * Either message may hold `%(count)s`.
 * @type {(singular: string, plural: string, count: number, values?: Values) => string}
 */
export function ngettext(singular, plural, count, values) {
  const translated = catalogue?.messages[singular]?.[catalogue.plural(count)];
  return fill(translated ?? (count === 1 ? singular : plural), { count, ...values });
}

/**
 * A noun's translation lists its forms: `König|nom=der König|acc=den König`.
 * @type {(message: string, values?: Values) => Noun}
 */
export function noun(message, values) {
  const forms = `=${gettext(message, values)}`.split("|");
  return Object.fromEntries(forms.map((form) => form.split("=")));
}

/** @type {(text: string, values?: Values) => string} */
const fill = (text, values = {}) =>
  text.replace(/%\((\w+):?(\w*)\)([sd])|%%/g, (_, name, form, kind) => {
    const value = name ? values[name] : "%";
    if (typeof value !== "object")
      return kind === "d" ? value.toLocaleString(language) : `${value}`;
    const said = value[form.toLowerCase()] ?? value[""];
    return form === form.toLowerCase() ? said : said[0].toUpperCase() + said.slice(1);
  });
