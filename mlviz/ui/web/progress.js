// Keeps the student's progress in their own browser, as {lesson: 1 for opened, 2 for answered}.
// streamlit_tour.js keeps their place on a tour beside it, as {lesson, step}.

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
    const place = JSON.parse(localStorage.getItem("mlviz-place") ?? "null");
    if (data.asks_place && place) setStateValue("place", place);
  } catch {
    // Where storage is blocked, progress lasts as long as the visit.
  }
  if (data.asks && JSON.stringify(progress) !== JSON.stringify(data.known))
    setStateValue("stored", progress);
}
