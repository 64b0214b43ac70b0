// A frame shares the history of the page around it. Its changes of address must add no entries
// there, or that page's Back button would first undo every drag.

export default function () {
  history.pushState = history.replaceState;
}
