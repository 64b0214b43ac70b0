// The course's menu opens by itself. This closes it, and unfolds it on a phone.

export function runMenu() {
  const menu = document.querySelector(".menu");
  const opener = menu?.querySelector("button");
  if (!menu || !opener) return;
  const close = () => menu.querySelector("[open]")?.removeAttribute("open");
  opener.onclick = () => (opener.ariaExpanded = String(opener.ariaExpanded !== "true"));
  addEventListener("click", ({ target }) => menu.contains(/** @type {Node} */ (target)) || close());
  addEventListener("keydown", ({ key }) => key === "Escape" && close());
}
