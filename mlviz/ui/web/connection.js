// Keeps the page in touch with the server; connection.py is the other half.
//
// Streamlit reconnects by itself, but does not send what was done meanwhile, and does not notice
// that the server has forgotten the page. So after every cut this calls the server, with the memo.
// A page that is stuck for any other reason gets a call too, and in the end one reload.

const RELOADED = "mlviz-reloaded";
const SECONDS_TO_CALL = 8;
const SECONDS_TO_RELOAD = 30;
const SECONDS_TO_TRUST = 30;
const GIVING_UP =
  "This page has stopped answering. Please reload it. Your settings are kept in its address.";

class Connection {
  /** @type {Mount["setStateValue"] | null} */
  #send = null;
  /** A memo that came before there was a way to send it. @type {any} */
  #unsent = null;
  /** What the server needs to take up this visit. @type {any} */
  #memo = null;
  #app = /** @type {HTMLElement} */ (document.querySelector("[data-testid=stApp]"));
  #connected = true;
  /** The address that Back or Forward gave, until the server has followed. */
  #movedTo = "";
  #secondsStuck = 0;
  #secondsWell = 0;
  #notice = document.createElement("p");

  constructor() {
    const attributeFilter = ["data-test-connection-state"];
    new MutationObserver(() => this.#onChange()).observe(this.#app, { attributeFilter });
    addEventListener("popstate", () => (this.#movedTo = location.href));
    addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("a")) this.#movedTo = "";
    });
    this.#notice.role = "alert";
    this.#notice.textContent = GIVING_UP;
    this.#notice.style.cssText = `position: fixed; inset: 0 0 auto; z-index: 9999999; margin: 0;
      padding: 1rem; text-align: center; color: #1d2330; background: #ffe9a8`;
    this.#watch();
  }

  /** @param {Mount["setStateValue"]} send */
  sendWith(send) {
    const unsent = this.#unsent;
    [this.#send, this.#unsent] = [send, null];
    if (unsent) this.#call(unsent);
  }

  /** @param {any} memo */
  keep(memo) {
    const isFirst = !this.#memo;
    const isNew = memo.visit !== this.#memo?.visit || memo.run !== this.#memo.run;
    if (!isNew) return;
    this.#memo = memo;
    if (this.#movedTo.split("?")[0].endsWith(memo.path)) this.#movedTo = "";
    const fromBeforeReload = isFirst && withStorage((storage) => storage.getItem(RELOADED));
    if (fromBeforeReload) {
      withStorage((storage) => storage.setItem(RELOADED, ""));
      this.#call(JSON.parse(fromBeforeReload));
    }
    // A new session can hear a player only once it has shown it.
    if (memo.resuming) this.#call();
  }

  /** Reruns the page, with everything that its widgets and players now hold. */
  #call(memo = this.#memo) {
    if (!this.#send) this.#unsent ??= memo;
    else if (memo) this.#send("call", { memo, time: Date.now() });
  }

  #onChange() {
    const connected = this.#app.dataset.testConnectionState === "CONNECTED";
    if (connected === this.#connected) return;
    this.#connected = connected;
    // A call without a line waits, so the memo is in whichever message goes out first.
    this.#call();
    if (connected) this.#repeatMove();
  }

  #repeatMove() {
    this.#mendAddress();
    if (this.#movedTo) dispatchEvent(new PopStateEvent("popstate"));
  }

  /** A late answer from the page before writes its own query into the address. */
  #mendAddress() {
    if (this.#movedTo) history.replaceState(history.state, "", this.#movedTo);
  }

  /** Counts its own ticks, and not the clock's, so that a sleep does not count as waiting. */
  async #watch() {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, 1000));
      const { testConnectionState: line, testScriptState: script } = this.#app.dataset;
      if (document.hidden) continue;
      if (line === "DISCONNECTED_FOREVER") {
        if (await serverAnswers()) this.#reload();
      } else if (line !== "CONNECTED") this.#secondsStuck = 0;
      else if (script === "running") continue;
      else if (script === "notRunning" && isDrawn()) this.#onWell();
      else await this.#onStuck();
    }
  }

  #onWell() {
    this.#secondsStuck = 0;
    this.#notice.remove();
    if (++this.#secondsWell === SECONDS_TO_TRUST) withStorage((s) => s.removeItem(RELOADED));
  }

  async #onStuck() {
    if (++this.#secondsStuck < SECONDS_TO_CALL) return;
    // Without a network, a reload would swap the lesson for the browser's error page.
    if (!(await serverAnswers())) this.#secondsStuck = 0;
    else if (this.#secondsStuck >= SECONDS_TO_RELOAD) this.#reload();
    else if (this.#secondsStuck === SECONDS_TO_CALL) {
      this.#call();
      this.#repeatMove();
    }
  }

  /** There is no second reload until the page has been well for a while. */
  #reload() {
    const isAllowed = withStorage((storage) => {
      if (storage.getItem(RELOADED) !== null) return false;
      storage.setItem(RELOADED, JSON.stringify(this.#memo));
      return true;
    });
    this.#mendAddress();
    if (isAllowed) location.reload();
    else if (!this.#notice.isConnected) document.body.append(this.#notice);
  }
}

function isDrawn() {
  const slots = [...document.querySelectorAll("[class*=st-key-player_]")];
  return slots.every((slot) => slot.querySelector(".mlviz-player[aria-busy=false]"));
}

async function serverAnswers() {
  const asking = fetch("_stcore/health", { cache: "no-store", signal: AbortSignal.timeout(3000) });
  return asking.then(({ ok }) => ok).catch(() => false);
}

/** Gives null where storage is blocked. @template T @param {(storage: Storage) => T} use */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/** It is mounted twice, in either order: once to call the server, and once with the memo. @param {Mount} mount */
export default function ({ data, setStateValue }) {
  const tab = /** @type {{mlvizConnection?: Connection}} */ (window);
  const connection = (tab.mlvizConnection ??= new Connection());
  if (data) connection.keep(data);
  else connection.sendWith(setStateValue);
}
