//! The sizes past which input is refused. `docs/limits.md` states each one.

const MEBIBYTE: usize = 1 << 20;

pub const SCRIPT_BYTES: usize = 256 * MEBIBYTE;
pub const SCRIPT_LINE_BYTES: usize = 4 * MEBIBYTE;
pub const SCRIPT_ENTRIES: usize = 20_000_000;
pub const CREATURE_ENTRIES: usize = 500_000;
pub const SPREADSHEET_BYTES: usize = 64 * MEBIBYTE;
/// Those that hold something.
pub const SPREADSHEET_CELLS: usize = 5_000_000;
pub const SPREADSHEET_COLUMNS: usize = 16_384;
/// The files inside a workbook, unpacked.
pub const WORKBOOK_BYTES: usize = 512 * MEBIBYTE;
pub const PRICE_LIST_FORMS: usize = 100_000;
/// The forms of one kind of part that a search tells apart beforehand. Past this, their inputs stay open.
pub const PART_FORMS: usize = 4_000;
/// The combinations of required and suggested inputs that `audit` and `build --random` go through.
pub const SEARCH_SETTINGS: usize = 200;
pub const RANDOM_CREATURES: usize = 100_000;
pub const RULES_BYTES: usize = MEBIBYTE;
pub const YAML_BYTES: usize = 8 * MEBIBYTE;
/// Counted with every alias written out.
pub const YAML_VALUES: usize = 1_000_000;
pub const YAML_EXPANDED_BYTES: usize = 32 * MEBIBYTE;
/// Blocks, brackets and YAML collections.
pub const NESTING: usize = 64;
/// Operations of a formula that each work on the result of the last.
pub const OPERATION_CHAIN: usize = 256;
pub const FORMULA_BYTES: usize = 20_000;
pub const NAME_BYTES: usize = 1_000;
pub const TABLE_CELLS: usize = 5_000_000;
/// Inputs, lets and stats, counted once for each row that they are made for.
pub const GAME_VALUES: usize = 1_000_000;
pub const DEFINITION_CHAIN: usize = 5_000;
pub const LAYOUTS: usize = 64;
pub const OVERLAYS: usize = 64;
pub const ANCESTORS: usize = 256;
/// Those that one creature names, however indirectly.
pub const NAMED_CREATURES: usize = 10_000;
/// Loop turns, function calls, values of parts and bytes of text, for one creature.
pub const EVALUATION_STEPS: usize = 5_000_000;
/// The pairs of creatures in one `versus --all`.
pub const MATCHUPS: usize = 4_000_000;
/// A template, or a file that it takes in.
pub const TEMPLATE_BYTES: usize = 64 * MEBIBYTE;
pub const TEMPLATE_STEPS: usize = 20_000_000;
/// For each creature, on top of those.
pub const TEMPLATE_STEPS_EACH: usize = 20_000;
/// What a template makes.
pub const DOCUMENT_BYTES: usize = 1024 * MEBIBYTE;
/// One request to the workbench.
pub const REQUEST_BYTES: usize = 64 * 1024;
/// How far back the workbench can undo.
pub const UNDO_STEPS: usize = 1_000;
pub const PROBLEMS_PRINTED: usize = 50;
/// What one creature, or one piece of a file, keeps of its mistakes.
pub const PROBLEMS_KEPT: usize = 1_000;
/// The levels of an explanation. Programs refuse JSON that is nested much deeper.
pub const EXPLANATION_DEPTH: usize = 60;
/// Past this, an explanation's JSON gives each value's reasons only once.
pub const EXPLANATION_STEPS: usize = 5_000;
/// What one list of an explanation or a diff shows without `--all`.
pub const LINES_LISTED: usize = 50;
