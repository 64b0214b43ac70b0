// What mlviz/site writes for a page. Each type names the module that makes it.

type Query = Record<string, string>;

/** items.py. Null returns a key to its default. */
interface Change {
  values: Record<string, string | null>;
  rewinds?: boolean;
  plays?: boolean;
  experiment?: string;
}

interface Option {
  label: string;
  chosen: boolean;
  change: Change;
}

/** items.py. Its other fields depend on its kind. */
type Item = { kind: string; name: string | null } & Record<string, any>;

/** index.py */
interface Group {
  stretch: string;
  defaults: Record<string, string | null>;
  suggested: Query;
  views: { changed: Query; files: string[] }[];
}

/** contents.py. The lab's step has an empty stretch. */
interface Outline {
  id: string;
  title: string;
  stretch: string;
  query: Query;
  solution: Query | null;
}

interface Experiment {
  title: string;
  question: string;
  outcome: string;
  query: Query;
  plays: boolean;
}

interface LessonNotes {
  experiments: Experiment[];
  recap: Step[];
}

/** gestures.py */
interface Trial {
  across: number[];
  up: number[];
  rows: number[];
  isCoarse: boolean;
  changes: Change[];
  answers: number[][];
}

/** views.py */
interface BuiltView {
  link: Query;
  cloud: Query;
  slug: string;
  parcels: string[];
  frames: number[];
  needsPlotly: boolean;
  gestures: Record<string, Trial>;
  handled: string[];
  moving: string[];
  stood: Record<string, number>;
  main: Item[];
  steps?: Step[];
  controls?: Item[];
  selector?: Item[];
  instruction?: string;
  sidebar?: Item[];
  notes?: Record<
    "maths" | "mathsPlace" | "source" | "call" | "snippet" | "snippetPlace",
    string
  > | null;
}

interface Neighbour {
  title: string;
  tour: string;
  lab: string;
}

/** contents.py and pages.py */
declare const mlvizPage: {
  root: string;
  app: string;
  titles: Record<string, string>;
  libraries: Record<"plotly" | "qr", string>;
  /** Null in a lecture. */
  lesson: string | null;
  before: Neighbour;
  after: Neighbour;
  steps: Outline[];
  openings: Group[];
  cloudKeys: string[];
  index: string;
  emptyPage: string;
  notes: string | null;
};

/** What an item may ask of the page around it. */
interface ItemHost {
  picture: HTMLElement;
  stage: import("./stage.js").Stage;
  ahead: import("./ahead.js").Ahead;
  /** Undefined until the index has come. */
  isBuilt(change: Change): boolean | undefined;
  ask(change: Change, asker: HTMLElement | null): void;
  prefetch(change: Change): void;
  refuse(asker: HTMLElement | null, words: string): void;
  /** Whether the item's effect was worked out for another position of the player. */
  isStale(item: Item): boolean;
}

interface ItemView {
  element: HTMLElement;
  update(item: Item): void;
  /** Shows which values were built, and fetches the likely ones. */
  mark?(): void;
}

interface Window {
  mlvizData(digest: string, base64: string): void;
  leanQr: {
    generate(text: string): { toCanvas(canvas: HTMLCanvasElement, options: object): void };
  };
}
