// Talks to the server.

// The token leaves the address bar, so that it is not copied by mistake. Other tabs find it in storage.
const given = new URLSearchParams(location.search).get("token");
if (given) {
  localStorage.setItem("token", given);
  history.replaceState(null, "", location.pathname + location.hash);
}

/** Why the server did not do something. */
export class Refusal extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems[0]?.message);
    this.problems = problems;
  }
}

/**
 * @param {unknown} error
 * @returns {Problem[]}
 */
export function problemsOf(error) {
  if (error instanceof Refusal) return error.problems;
  const message = error instanceof Error ? error.message : String(error);
  return [{ code: "", severity: "error", message, help: null, file: null, line: null, waivable: false, repeats: 0 }];
}

/** @param {Query} query */
export function encode(query) {
  const entries = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  return new URLSearchParams(entries.map(([name, value]) => [name, String(value)])).toString();
}

/**
 * @template {keyof Views} V
 * @param {V} view
 * @param {Views[V]["takes"]} query
 * @returns {Promise<Views[V]["gives"]>}
 */
export async function get(view, query) {
  return (await request(`${view}?${encode(query)}`, {})).json();
}

/**
 * @template {keyof Actions} A
 * @param {A} action
 * @param {Actions[A]["takes"]} body
 * @returns {Promise<Actions[A]["gives"]>}
 */
export async function post(action, body) {
  return (await request(action, { method: "POST", body: JSON.stringify(body) })).json();
}

/**
 * Has the browser save a file that the server makes.
 * @param {Download} what
 * @param {string} name
 */
export async function download(what, name) {
  const href = URL.createObjectURL(await (await request(`download?${encode(what)}`, {})).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Imports a spreadsheet's creatures, and gives a remark for each row that is left out.
 * @param {string} game
 * @param {File} file
 * @returns {Promise<string[]>}
 */
export async function upload(game, file) {
  return (await request(`import?${encode({ game, name: file.name })}`, { method: "POST", body: file })).json();
}

/**
 * @param {string} path
 * @param {RequestInit} details
 */
async function request(path, details) {
  const headers = { authorization: `Bearer ${localStorage.getItem("token")}`, "content-type": "application/json" };
  const response = await fetch(`/api/${path}`, { ...details, headers }).catch(() => {
    throw new Error("The workbench has stopped. Run `statwright serve` again, and open the address that it prints.");
  });
  if (response.status === 409) throw new Refusal(await response.json());
  if (response.status === 413) throw new Error("This is more than the workbench takes at once.");
  if (!response.ok) throw new Error(await response.text());
  return response;
}
