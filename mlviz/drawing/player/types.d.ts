// The scene as the player sees it. mlviz/drawing/marks.py, handles.py and views.py explain each field.

type Pair = [number, number];

/** A flat array with its shape. Lists of numbers arrive as tensors too. */
interface Tensor<T = number> {
  data: ArrayLike<T>;
  shape: number[];
}

/** One number for all items, or one for each. */
type Each = number | Tensor;

/** A part of the scene before `Clock.now` has looked its moving attributes up. */
type Spec = { kind: string } & Record<string, any>;

interface Axis {
  key: string;
  label: string;
  values: number[];
  texts: string[];
  seconds: number;
  ease: number;
  smooth: boolean;
  stops: [string, number][];
}

interface Scene {
  description: string;
  view: Spec;
  axes: Axis[];
}

interface Theme {
  dark: boolean;
  /** The text size in pixels; `unit` scales lines and markers along with it. */
  size: number;
  unit: number;
  font: string;
  color(light: string): string;
}

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** Maps data to the canvas: a flat viewport or a 3-D orbit. */
interface Projection {
  box: Box;
  /** Pixel pairs for the rows of `points`. */
  project(points: Tensor): Float32Array;
}

interface Brush {
  /** The clip in CSS pixels, while nothing has been painted inside it. */
  blank?: number[];
  context: CanvasRenderingContext2D;
  view: Projection;
  theme: Theme;
}

interface Gesture {
  name: string;
  points: number[][];
  picked: number[];
}

/** What a view may ask of the player around it. */
interface Host {
  clock: import("./clock.js").Clock;
  theme: Theme;
  repaint(): void;
  /** Hands a gesture to the page. Null in a saved file, where no page listens. */
  report: ((gesture: Gesture) => void) | null;
  /** The only points that a click on this handle may pick, where the page cannot answer for all. */
  answeredRows(handle: string): Set<number> | null;
  /** Whether the page has yet to answer a gesture. */
  waiting: boolean;
  /** The table cell whose points are lit, or -1. */
  lit: number;
}

interface View {
  element: HTMLElement;
  kind: string;
  /** Whether it holds something of the student's, such as a zoom or a chosen tool. */
  isInUse?: boolean;
  update(spec: Spec): void;
  /** Measures and draws what stands still. */
  layout(): Promise<unknown> | void;
  paint(onlyText: boolean): void;
  dispose(): void;
}

interface PointsMark {
  xy: Tensor;
  classes: Each;
  colors: string[];
  symbols: string[];
  size: Each;
  opacity: number;
  hollow: Tensor | null;
  ringed: Tensor | null;
  ring_color: string;
  dimmed: Tensor | null;
  sprites: Tensor | null;
  notes: string[] | null;
  note_index: Each | null;
  pickable: boolean;
  cells: Tensor | null;
}

interface PathsMark {
  xy: Tensor;
  color: string | string[];
  classes: Each;
  width: Each;
  opacity: Each;
  fill: Each;
  dashed: boolean;
  arrow: boolean;
  upto: Each | null;
  label: string | null;
}

interface LineMark {
  theta: Tensor;
  color: string;
  width: number;
  opacity: number;
  dashed: boolean;
  label: string | null;
}

interface RampMark {
  theta: Tensor;
  span: Tensor;
  values: Tensor;
  colors: string[];
}

interface Placed {
  extent: Tensor | null;
  opacity: number;
  smooth: boolean;
}

interface FieldMark extends Placed {
  values: Tensor;
  colors: string[];
  domain: Tensor | null;
  level: number | null;
  level_color: string;
}

interface ImageMark extends Placed {
  pixels: Tensor;
}

interface SurfaceMark {
  heights: Tensor;
  extent: Tensor;
  colors: string[];
  domain: Tensor;
  opacity: number;
}

interface LabelsMark {
  xy: Tensor;
  texts: string[];
  color: string | string[];
  size: number;
  align: CanvasTextAlign;
  shift: Tensor;
  opacity: Each;
  optional: boolean;
}

/** What Streamlit passes to a component. */
interface Mount {
  data: any;
  key: string;
  parentElement: HTMLElement;
  setStateValue(name: string, value: unknown): void;
}

interface Window {
  Plotly?: {
    react(element: HTMLElement, data: unknown[], layout: object, config: object): Promise<unknown>;
    purge(element: HTMLElement): void;
    toImage(element: HTMLElement, options: object): Promise<string>;
  };
  /** The linked modules, once per browser tab. */
  mlviz?: PromiseWithResolvers<any>;
}

/** The names of the parts that show, or none for all, and of those that are left out. */
interface Cut {
  show: string[];
  hide: string[];
}

interface Condition {
  name: string;
  relation: string;
  value: string;
}

/** From mlviz/course/script.py. A step outside the stretch in view has only its id and title. */
interface Step extends Cut {
  id: string;
  title: string;
  words: string;
  outcome: string;
  answers: { text: string; reason: string; right: boolean }[];
  goal: Condition[];
  at: Record<string, number>;
  reveal: string[];
  controls: string[];
  play: string | null;
  /** For the speaker. Null unless the step is a lecture's. */
  notes: string | null;
  /** Whether it is words with no picture. */
  alone: boolean;
  lab: boolean;
  question: boolean;
}

/** What a tour may ask of the page around it. */
interface TourHost {
  player(): import("./player.js").Player | null;
  /** Says which step the student wants, or has already opened. */
  report(step: string, solved: boolean): void;
  opened(step: Step): void;
}
