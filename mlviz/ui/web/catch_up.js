// Share, the tabs and the downloads quote the players' position, which the server hears of only
// after a pause. So a click on one of them pauses the players and brings the server up to date.

const SHARE = ".st-key-mlviz_share button[aria-expanded=false]";
const TAB = ".st-key-mlviz_notes [role=tab]";
const DOWNLOAD = "[data-testid=stDownloadButton] button";
const AHEAD = '.mlviz-player[data-stamp=""]';
const RUNNING = "[data-testid=stApp]:not([data-test-script-state=notRunning])";
const POLL_DELAY = 50;

const catchUp = () => dispatchEvent(new Event("mlviz-catch-up"));

/** @param {MouseEvent} event */
function click(event) {
  if (!(event.target instanceof Element)) return;
  const download = event.target.closest(DOWNLOAD);
  const isAhead = document.querySelector(AHEAD);
  // Share always asks, so that what it showed when it was last open is out of date.
  if (event.target.closest(SHARE) || (isAhead && event.target.closest(TAB))) catchUp();
  else if (isAhead && download instanceof HTMLElement) {
    event.stopPropagation();
    if (!download.ariaBusy) clickWhenCaughtUp(download);
  }
}

/** A download is a request of its own, which would overtake the report. @param {HTMLElement} button */
async function clickWhenCaughtUp(button) {
  button.ariaBusy = "true";
  catchUp();
  while (button.isConnected && document.querySelector(`${AHEAD}, ${RUNNING}`))
    await new Promise((resolve) => setTimeout(resolve, POLL_DELAY));
  button.ariaBusy = null;
  button.click();
}

export default function () {
  addEventListener("click", click, true);
}
