// The shapes that Python sends (board/scene.py and board/connection.py), and those the views share.

interface Tensor { shape: number[]; data: number[] }
/** A step's result, a constant array or a plain number. */
type Ref = { step: number } | Tensor | number | boolean;
/** Each input's numbers: one, or one for each row. Never changed in place. */
type Values = Record<string, number[]>;

interface Input {
  label: string; value: Tensor; low: number; high: number; step: number | null; fresh: number | null; fractions: boolean;
  options: string[]; column: boolean;
}
interface Notation { decimal: string; group: string; percent: string; separator: string }
interface Spec {
  inputs: Record<string, Input>;
  rows: { noun: string; names: string[]; numbers: string; last: number; most: number; plain: Record<string, string> };
  guided: boolean;
  notation: Notation;
  words: Record<string, string>;
  smallest: number;
  mostAside: number;
  lateInputs: string[];
  steps: [string, ...any[]][];
  phrases: string[][];
  parts: Part[];
}

interface Part { kind: string; shown: Ref | null }
interface Axis {
  title: string; include: Ref[]; range: number[] | null; ticks: string[] | null; whole: boolean;
}
interface Mark extends Part {
  trace: Record<string, any>; x: Ref; y: Ref; text: string; widen: Ref | null; fit: boolean;
}
interface Drag { input: string; gain: Ref }
interface Handle extends Part {
  x: Ref; y: Ref; up: Drag | null; across: Drag | null; label: string; extra: boolean;
}
interface Chart extends Part {
  title: string; layers: Part[]; about: string; x: Axis; y: Axis; equal: boolean; grow: number;
}
interface Readout extends Part {
  label: string; value: Ref; caption: string; metric: string; digits: number; strong: Ref;
  role: string; percent: boolean; covered: boolean;
}
interface Table extends Part {
  edit: string[]; computed: Record<string, string>; totals: Record<string, string[]>; grow: number;
}
interface Grid extends Part {
  title: string; header: string[]; rows: (string | Readout)[][]; grow: number;
}
interface Note extends Part { text: string; formula: boolean }
interface Checklist extends Part { conditions: [string, Ref][]; leads: [string, string] }
interface Control extends Part { input: string; text: string }
interface Button extends Part { label: string; changes: Record<string, Ref> }

/** A mark with its numbers filled in. */
interface Drawn { mark: Mark; x: number[]; y: number[]; widen: number[] | null; name: string; text: string[]; stale: boolean }
/** A mark's points in the window, in pixels. */
interface Outline { x: number[]; y: number[] }
interface Ticks { values: number[]; labels: string[] }
interface View {
  element: HTMLElement;
  /** Runs on every frame of a gesture, so it has to be cheap. */
  update(): void;
  /** Runs at rest. `refit` asks a chart to frame its marks afresh. */
  settle?(refit: boolean): void;
  outlines?(): [string, Outline][];
  /** Move in from where `take` says that marks of each look were. */
  glide?(take: (look: string) => Outline | undefined): void;
  dispose?(): void;
}

interface PendingUpdate { id: string; basis: string; link: string; note: string }
/** Other people's boards: each is its values of `inputs`. `names` are for the legend. */
interface Crowd { inputs: string[]; role: string; boards: number[][]; average: number[] | null; names: [string, string] }
interface BoardData {
  key: string; run: string; specId: string; spec: string; storageKey: string; inAddress: boolean; link: string;
  late: Record<string, Tensor>; update: PendingUpdate | null; crowd: Crowd | null;
}
interface Component<Data> {
  data: Data; parentElement: HTMLElement; setStateValue(name: string, value: unknown): void;
}
interface Window { Plotly: any }
