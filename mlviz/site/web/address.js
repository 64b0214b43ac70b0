// Addresses on the site and in the app, which take the same query keys.

/** The keys that say how a view is shown, and not what it shows. */
const HOST_KEYS = ["tour", "present", "frame"];

/** @param {Query} query */
export function search(query) {
  const text = String(new URLSearchParams(query)).replaceAll("%2C", ",");
  return text && `?${text}`;
}

export function readAddress() {
  const all = Object.fromEntries(new URLSearchParams(location.search));
  const settings = Object.fromEntries(Object.entries(all).filter(([k]) => !HOST_KEYS.includes(k)));
  return { settings, step: all.tour, presents: all.present === "1", isFrame: all.frame === "1" };
}

/** @param {Query} query */
export const here = (query) => location.href.split(/[?#]/)[0] + search(query);

/** Null if the site lacks the lesson. @param {string} slug @param {Query} query */
export const onSite = (slug, query) =>
  slug in mlvizPage.titles ? `${mlvizPage.root}${slug}/index.html${search(query)}` : null;

/** Null if the build was given no app. @param {string} slug @param {Query} query */
export const inApp = (slug, query) =>
  mlvizPage.app ? `${mlvizPage.app}/${slug}${search(query)}` : null;

/** @param {Query} query @param {Change["values"]} values @returns {Query} */
export function amended(query, values) {
  const entries = Object.entries({ ...query, ...values }).filter(([, text]) => text !== null);
  return /** @type {Query} */ (Object.fromEntries(entries));
}

/** The frames that a query names, or the usual ones. @param {Axis[]} axes @param {Query} query @param {number[]} usual */
export function framesOf(axes, query, usual) {
  return axes.map(({ key, values }, i) => {
    const wanted = query[key]?.trim() ? Number(query[key]) : NaN;
    if (!(wanted >= values[0] - 1e-9 && wanted <= values[values.length - 1] + 1e-9))
      return usual[i];
    return nearest(values, wanted);
  });
}

/** The place of the closest value. @param {number[]} values @param {number} wanted */
export function nearest(values, wanted) {
  const gaps = values.map((value) => Math.abs(value - wanted));
  return gaps.indexOf(gaps.reduce((a, b) => Math.min(a, b)));
}

/** Without the rounding dust of a computed grid, which would clutter a link. @param {number} value */
export function tidy(value) {
  const short = Number(value.toPrecision(6));
  return String(Math.abs(short - value) <= 1e-14 * Math.abs(value) ? short : value);
}
