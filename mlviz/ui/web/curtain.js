// Stands in the place of an experiment's outcome until the picture has shown what the outcome says.

/** @type {Record<string, string>} */
const HINTS = {
  playing: "Watch the picture. The answer appears here when it has played to the end.",
  paused: "To see the answer, press play or drag the picture's slider to its end.",
};

/** @param {Mount} mount */
export default function ({ data, parentElement }) {
  // Each start of an experiment has an element of its own, so a second call is a change of theme.
  if (parentElement.querySelector(".mlviz-curtain")) return;
  const curtain = Object.assign(document.createElement("div"), { className: "mlviz-curtain" });
  parentElement.append(curtain);
  const picture = parentElement.closest("[class*=st-key-mlviz_picture]");
  if (!picture) return void (curtain.hidden = true);
  let isInView = false;

  const follow = () => {
    if (!curtain.isConnected) return removeEventListener("mlviz-status", follow);
    const player = picture.querySelector(`.mlviz-player[data-revision="${data.revision}"]`);
    if (!player) return;
    // On a phone the heading would leave too little room for the picture.
    if (!isInView && matchMedia("(max-width: 700px)").matches) picture.scrollIntoView();
    isInView = true;
    const progress = player.getAttribute("data-progress") ?? "";
    if (progress === "ended" || !data.plays) curtain.hidden = true;
    else curtain.textContent = HINTS[progress];
  };
  addEventListener("mlviz-status", follow);
  follow();
}
