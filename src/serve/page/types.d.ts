// The shapes of what the server sends, for the type checker. `views/` makes them.

type Verdict = "legal" | "illegal" | "unreadable";
interface Address { file: string; name: string }
interface Standing { verdict: Verdict; warnings?: number }
interface Paged<T> { items: T[]; number: number; size: number; total: number }
interface Control { numeric: boolean; choices: string[] | null }

interface Problem {
  code: string; severity: "error" | "warning" | "waived"; message: string;
  help?: string; reason?: string; file?: string; line?: number;
}

interface Measure {
  id: string; label: string; group: string; numeric: boolean; required: boolean; prominence: number | null;
}
interface Game {
  id: string; name: string; title: string; origin: string; credit: string; builtIn: boolean;
  creatures: number; scripts: string[];
  tables: { id: string; label: string }[]; rulings: number; measures: Measure[];
}
interface Project {
  version: number; games: Game[]; problems: Problem[]; breakage: Problem[];
  draft: { edits: number; files: string[]; conflicts: Problem[] };
}
interface FileChange { file: string; lines: { added: boolean; number: number; text: string }[] }

interface ListRow extends Standing { creature: Address; title: string | null; value?: string | null }
interface Section { title: string; style: string; facts: { label: string | null; value: string }[] }
interface Sheet extends Standing {
  creature: Address; place: string; parents: string[]; title: string | null;
  sections: Section[]; notes: string[]; problems: Problem[];
}
interface Reason {
  name: string; value: string; basis: string; ancestor: string | null; place: string; doc: string;
  numeric: boolean; wording: boolean;
  working: { written: string; filled: string } | null; from: { reason: number; folded: boolean }[];
}

interface Field {
  key: string | null; value: string; formula: string | null;
  written: boolean; ancestor: string | null; blamed: boolean;
}
interface Input { name: string; label: string; doc: string; control: Control; fixed: boolean; fields: Field[] }
interface Part { name: string; nth: number; ancestor: string | null; blamed: boolean; form: Form }
interface PartKind { name: string; label: string; doc: string; once: boolean; control: Control | null; parts: Part[] }
interface Form { inputs: Input[]; kinds: PartKind[] }

interface Cell { path: string; text: string; was: string | null; origin: string; place: string }
interface Column { label: string; doc: string; keys: string[] | null; control: Control }
interface GridRow { name: string; path: string; cells: Cell[][]; grids: Grid[] }
interface Grid { label: string; doc: string; columns: Column[]; rows: Paged<GridRow> }
interface Ruling {
  name: string; question: string; reason: string; control: Control;
  answer: string; was: string | null; inherited: boolean;
}

interface Move { label: string; old: string | null; new: string | null; causes: string[] }
interface Affected {
  creature: Address; old: Verdict; new: Verdict; moves: Move[];
  problems: { message: string; severity: string; gone: boolean; causes: string[] }[];
}
interface Shift { old: string; new: string; from: number; to: number; count: number; first: string }
interface Effect {
  compared: number; broken: number; unreadable: number; mended: number;
  stats: { label: string; count: number; causes: string[] }[];
  chart: { label: string; shifts: Shift[]; leftOut: number } | null;
  creatures: Paged<Affected>;
}

interface Axis { label: string; names: string[] | null }
interface Point { x: number; y: number; xText: string; yText: string; count: number; legal: number; first: Address }
interface Plot { x: Axis; y: Axis; points: Point[]; leftOut: number; chosen: Paged<ListRow> | null }

interface Pending {
  seal: string; name: string; file: string; kind: "new" | "changed" | "orphaned";
  lines: { old: string | null; new: string | null; changed: boolean }[];
}
interface Review { folder: string; seal: string; rejected: number; problems: Problem[]; pending: Paged<Pending> }

interface Views {
  version: number; project: Project; changes: FileChange[]; creature: Sheet;
  creatures: Paged<ListRow> & { legal: number };
  explanation: Reason[]; form: Form; table: Grid; rulings: Ruling[]; effect: Effect; plot: Plot; review: Review;
}

type Query = Record<string, string | number | boolean | null | undefined>;
interface Tag { name: string; attributes: Record<string, unknown>; children: (Tag | string)[] }
type Child = Tag | string | number | false | null | undefined | Child[];
