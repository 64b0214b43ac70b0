// A lesson or a lecture: finds the built view for what the student asks, and shows it.

import { button, make } from "../../drawing/player/dom.js";
import { amended, here, inApp, readAddress } from "./address.js";
import { Ahead } from "./ahead.js";
import { ExperimentView } from "./experiment.js";
import { json, library, loadTheRest, view as loadView } from "./files.js";
import { Guide } from "./guide.js";
import { Layout } from "./layout.js";
import { Notes } from "./notes.js";
import { Notice } from "./notice.js";
import { Presenter } from "./present.js";
import { Stage, cutOf, isFramed } from "./stage.js";
import { Visit } from "./visit.js";

/** @typedef {import("./visit.js").Place} Place */
/** @typedef {{rewinds?: boolean, plays?: boolean, experiment?: Experiment, isNewEntry?: boolean}} Manner */

// Safari stops a page that changes its address too often.
const ADDRESS_DELAY = 120;

/** @implements {ItemHost} */
export class Page {
  visit = new Visit();
  stage = new Stage(
    () => this.#notePosition(),
    (gesture) => this.#gesture(gesture),
  );
  ahead = new Ahead(this.visit, this.stage);
  picture = this.stage.element;
  presenter = new Presenter(() => this.#writeAddress());
  #guide = new Guide(this);
  #notice = new Notice();
  #experiment = new ExperimentView();
  #notes = new Notes(
    this.stage,
    (experiment) => this.ask({ values: {}, experiment }, null),
    (id) => this.goTo(id),
  );
  layout = new Layout(this, {
    tour: this.#guide.element,
    experiment: this.#experiment.element,
    notes: this.#notes.element,
  });
  /** The place on the screen, and the steps at hand there. @type {{place: Place, steps: Step[]} | null} */
  #shown = null;
  #turn = 0;
  #isLoading = false;
  #addressTimer = 0;

  constructor() {
    addEventListener("popstate", () => this.arrive());
    addEventListener("mlviz-paint", () => {
      this.#notes.paint();
      if (this.stage.player) this.#experiment.follow(this.stage.player.clock);
    });
  }

  /** Shows what the address names, or says that it cannot. */
  async arrive() {
    const { settings, step, presents, isFrame } = readAddress();
    const { visit } = this;
    clearTimeout(this.#addressTimer);
    this.presenter.isOn = presents;
    document.body.classList.toggle("framed", isFrame);
    const wanted = visit.at(step, settings);
    const found = await visit.search(wanted).catch(() => null);
    // Some lessons change their data when a link names a cloud, even one that they do not ask for.
    const isUnasked = (/** @type {string} */ key) => key in settings && !found?.asked.includes(key);
    if (found && !mlvizPage.cloudKeys.some(isUnasked)) return this.open(wanted, { rewinds: true });
    const sceneOnly = visit.at(step, amended({}, { scene: settings.scene ?? null }));
    await this.open(visit.find(sceneOnly) ? sceneOnly : visit.at(step, {}), { rewinds: true });
    const words = "This link's settings need the app, so the picture shows the usual ones.";
    this.#notice.show(null, words, this.#appLink(wanted));
  }

  /** @param {string | null} id Null is the plain lab. */
  goTo(id) {
    const { step, query } = this.visit.place;
    if (id === step?.id) return;
    this.#writeAddress();
    const place = this.visit.at(id);
    if (this.#isLoading || !step?.stretch || place.step?.stretch !== step.stretch)
      return void this.open(place, { rewinds: true, isNewEntry: true });
    // The tour has opened this step by itself.
    this.visit.go({ step: place.step, query });
    if (this.#shown) this.#shown.place = this.visit.place;
    this.#notice.hide();
    this.#writeAddress(true);
    this.#prepare();
  }

  /** @param {Place} place A built one. @param {Manner} manner */
  async open(place, manner) {
    const turn = ++this.#turn;
    this.visit.go(place);
    this.ahead.stop();
    this.#notice.hide();
    this.#setLoading(true);
    try {
      const { files } = /** @type {{files: string[]}} */ (await this.visit.search(place));
      const isRecap = place.step && !place.step.stretch;
      const [[view, scene], lesson] = await Promise.all([
        loadView(files),
        isRecap && json(mlvizPage.notes ?? ""),
      ]);
      if (turn !== this.#turn) return;
      this.#setLoading(false);
      const recap = lesson ? lesson.recap.slice(0, 1) : [];
      this.#show(view, scene, view.steps ?? recap, manner);
      // Tells tests and benchmarks which view is on the screen.
      this.picture.dataset.view = files[0];
    } catch (error) {
      console.error(error);
      if (turn === this.#turn)
        this.#stay(null, "That did not load. Check the connection, and try again.");
    }
  }

  /** @param {Change} change @param {HTMLElement | null} asker */
  async ask(change, asker) {
    const { visit } = this;
    let [place, experiment] = [
      visit.after(change.values),
      /** @type {Experiment | undefined} */ (undefined),
    ];
    try {
      if (change.experiment) {
        /** @type {LessonNotes} */
        const { experiments } = await json(mlvizPage.notes ?? "");
        experiment = experiments.find(({ title }) => title === change.experiment);
        place = visit.at(place.step?.id, experiment?.query);
      }
      if (visit.isBuilt(place) === undefined) await visit.loadIndex();
    } catch {
      return this.#stay(asker, "That did not load. Check the connection, and try again.");
    }
    const manner = {
      ...change,
      experiment,
      ...(experiment && { rewinds: true, plays: experiment.plays }),
    };
    if (visit.find(place)) return this.open(place, manner);
    const simpler = visit.only(change.values);
    if (!visit.find(simpler))
      return this.#stay(asker, "This value needs the app.", this.#appLink(place));
    if ("scene" in change.values) return this.#changeScene(place, simpler, manner);
    const reset = button("Show it with the usual settings", () => this.open(simpler, manner));
    this.#stay(asker, "With your other settings, this needs the app.", reset, this.#appLink(place));
  }

  /** @param {Change} change */
  isBuilt({ values }) {
    const { visit } = this;
    return (
      ("scene" in values && visit.isBuilt(visit.only(values))) || visit.isBuilt(visit.after(values))
    );
  }

  /** @param {Change} change */
  prefetch({ values }) {
    this.visit.prefetch(this.visit.after(values));
  }

  /** @param {HTMLElement | null} asker @param {string} words */
  refuse(asker, words) {
    this.#stay(
      asker,
      words,
      this.#appLink(this.visit.at(this.visit.place.step?.id, this.#query())),
    );
  }

  /** @param {Item} item */
  isStale({ name }) {
    return Boolean(this.stage.view?.moving.includes(name ?? "")) && this.stage.hasMoved;
  }

  /** Stops the picture, and gives the link's query for what it shows. */
  pause() {
    const { player } = this.stage;
    if (player && player.clock.playing >= 0) player.clock.toggle(player.clock.playing);
    return this.visit.link({ step: this.visit.place.step, query: this.#query() });
  }

  /** @param {BuiltView} view @param {Scene | null} scene @param {Step[]} steps @param {Manner} manner */
  #show(view, scene, steps, { rewinds = false, plays, experiment, isNewEntry }) {
    const { visit, stage } = this;
    const { step, query } = visit.place;
    const isNewStep = !this.#shown || step !== this.#shown.place.step;
    stage.expect(view, scene);
    this.layout.draw(view, step, Boolean(scene));
    this.#guide.show(isFramed() ? undefined : step?.id, steps);
    this.#experiment.show(experiment);
    const cut = isNewStep ? cutOf(steps.find(({ id }) => id === step?.id)) : undefined;
    if (scene) stage.show(scene, query, rewinds, cut);
    if (plays) stage.player?.clock.autoplay();
    this.#guide.paint();
    // Scrolling lays the page out, so it waits until all has changed.
    if (isNewStep || plays || experiment) scrollTo(0, 0);
    visit.go(visit.at(step?.id, amended(view.link, stage.position(step?.query ?? {}))));
    this.#shown = { place: visit.place, steps };
    if (isNewEntry) this.#writeAddress(true);
    else this.#writeAddressSoon();
    this.#prepare();
  }

  /** What can wait until the picture is on the screen. */
  async #prepare() {
    const { visit, stage } = this;
    const turn = this.#turn;
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    if (turn !== this.#turn) return;
    this.#notes.show(stage.view?.notes);
    try {
      if (stage.view?.needsPlotly) await library(mlvizPage.libraries.plotly);
      await visit.loadIndex();
      if (turn !== this.#turn) return;
      const { steps } = mlvizPage;
      const ahead = visit.place.step ? steps.slice(steps.indexOf(visit.place.step)) : [];
      const next = ahead.find(({ stretch }) => stretch !== ahead[0].stretch);
      if (next) visit.prefetch(visit.at(next.id));
      if (next && !next.stretch) json(mlvizPage.notes ?? "");
      this.layout.mark();
      if (await loadTheRest()) stage.player?.refresh();
      this.ahead.start();
    } catch {
      this.#notice.show(null, "Part of this page did not load. Check the connection, and reload.");
    }
  }

  /** A scene always opens, even if the settings cannot come along. @param {Place} wanted @param {Place} simpler @param {Manner} manner */
  async #changeScene(wanted, simpler, manner) {
    const { asked = [], suggested = {} } = this.visit.find(simpler) ?? {};
    const usual = { ...suggested, ...this.visit.find(this.visit.place)?.suggested };
    const isLost = (/** @type {string} */ key) =>
      key in wanted.query && !(key in simpler.query) && wanted.query[key] !== usual[key];
    await this.open(simpler, manner);
    const words = "With your settings this scene needs the app, so it shows the usual ones.";
    if (asked.some(isLost)) this.#notice.show(null, words, this.#appLink(wanted));
  }

  /** @param {Gesture} gesture */
  async #gesture(gesture) {
    const { view, player } = this.stage;
    const trial = view?.gestures[gesture.name];
    const change = trial && this.stage.answer(trial, gesture);
    if (change) await this.ask(change, null);
    else if (!trial && view?.handled.includes(gesture.name))
      this.refuse(null, "Drawing or moving this needs the app, which works out a new picture.");
    if (change && trial.isCoarse && !this.#notice.isShown)
      this.refuse(null, "This is the nearest place that the site holds. Any other needs the app.");
    player?.setWaiting(false);
  }

  /** Puts the controls back to what the picture shows. @param {HTMLElement | null} asker @param {string} words @param {HTMLElement[]} offers */
  #stay(asker, words, ...offers) {
    const { view, player } = this.stage;
    if (view && this.#shown) {
      const { place, steps } = this.#shown;
      this.#turn++;
      this.visit.go(place);
      this.layout.draw(view, place.step, Boolean(player));
      this.layout.mark();
      this.#guide.show(isFramed() ? undefined : place.step?.id, steps);
    }
    this.#setLoading(false);
    this.#notice.show(asker, words, ...offers);
  }

  /** A lecture's steps are not in the app, but their views are. @param {Place} place */
  #appLink(place) {
    const query = mlvizPage.lesson ? this.visit.link(place) : place.query;
    const href = inApp(this.stage.view?.slug ?? "", query);
    if (href) return make("a", { href, target: "_blank", rel: "noopener" }, "Open it in the app");
    return make(
      "p",
      { class: "caption" },
      "This site holds only pictures that were made beforehand.",
    );
  }

  #query() {
    const { step, query } = this.visit.place;
    return amended(query, this.stage.position(step?.query ?? {}));
  }

  #notePosition() {
    if (this.#isLoading || !this.#shown) return;
    this.visit.go((this.#shown.place = { step: this.visit.place.step, query: this.#query() }));
    this.#writeAddressSoon();
    this.ahead.start();
  }

  /** @param {boolean} isLoading */
  #setLoading(isLoading) {
    this.#isLoading = isLoading;
    this.picture.ariaBusy = String(isLoading);
  }

  #writeAddressSoon() {
    clearTimeout(this.#addressTimer);
    this.#addressTimer = setTimeout(() => this.#writeAddress(), ADDRESS_DELAY);
  }

  #writeAddress(isNewEntry = false) {
    clearTimeout(this.#addressTimer);
    if (!this.#shown) return;
    const flags = { present: this.presenter.isOn, frame: isFramed() };
    const raised = Object.entries(flags).flatMap(([key, isOn]) => (isOn ? [[key, "1"]] : []));
    const address = here({ ...this.visit.link(this.#shown.place), ...Object.fromEntries(raised) });
    if (isNewEntry) history.pushState(null, "", address);
    else if (address !== location.href) history.replaceState(null, "", address);
  }
}
