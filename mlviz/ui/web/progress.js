// Keeps the student's progress in their own browser, as {lesson: 1 for opened, 2 for answered}.

const KEY = "mlviz-progress";

/** @param {Mount} mount */
export default function ({ data, setStateValue }) {
  /** @type {Record<string, number>} */
  const progress = { ...data.known };
  try {
    for (const [slug, level] of Object.entries(JSON.parse(localStorage.getItem(KEY) ?? "{}"))) {
      if (level > (progress[slug] ?? 0)) progress[slug] = level;
    }
    localStorage.setItem(KEY, JSON.stringify(progress));
  } catch {
    // Where storage is blocked, progress lasts as long as the visit.
  }
  if (data.asks && JSON.stringify(progress) !== JSON.stringify(data.known))
    setStateValue("stored", progress);
}
