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
  return [{ code: "", severity: "error", message }];
}

/** @param {Query} query */
export function encode(query) {
  const entries = Object.entries(query).filter(([, value]) => value !== null && value !== undefined);
  return new URLSearchParams(entries.map(([name, value]) => [name, String(value)])).toString();
}

/**
 * @template {keyof Views} V
 * @param {V} view
 * @param {Query} query
 * @returns {Promise<Views[V]>}
 */
export function get(view, query = {}) {
  return send(`${view}?${encode(query)}`, {});
}

/**
 * @param {string} action
 * @param {object} body
 */
export function post(action, body) {
  return send(action, { method: "POST", body: JSON.stringify(body) });
}

/**
 * @param {string} path
 * @param {RequestInit} request
 */
async function send(path, request) {
  const headers = { authorization: `Bearer ${localStorage.getItem("token")}`, "content-type": "application/json" };
  const response = await fetch(`/api/${path}`, { ...request, headers }).catch(() => {
    throw new Error("The workbench has stopped. Run `statwright serve` again, and open the address that it prints.");
  });
  if (response.status === 409) throw new Refusal((await response.json()).problems);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}
