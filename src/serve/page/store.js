// What the page knows, and how it keeps up with the server.

import { encode, get, post, problemsOf } from "./api.js";

const POLL_MS = 250;

export const store = {
  /** @type {Project | null} */
  project: null,
  /** Why the server cannot be reached. @type {Problem[]} */
  lost: [],
  /** The last action that was refused, with what was typed for it. @type {{problems: Problem[], field?: string, value?: string} | null} */
  refusal: null,
  /** Values that are entered, and that the server has not shown back yet. @type {Map<string, string>} */
  entered: new Map(),
  /** What the last action did, in words. */
  notice: "",
  /** @type {(() => Tag) | null} */
  dialog: null,
  /** Requests that are not answered yet. */
  waiting: 0,
  draw: () => {},
};

/** @type {Map<string, {asked: string, subject: string, isWaiting: boolean, data?: unknown, problems?: Problem[]}>} */
const answers = new Map();
let actions = Promise.resolve(true);

/**
 * The latest answer of a view. If it is out of date a new one is fetched, and the page is drawn again.
 * Until then the old one stands, unless it is about another subject.
 * @template {keyof Views} V
 * @param {V} view
 * @param {Query} query
 * @param {string} subject
 * @returns {{data?: Views[V], problems?: Problem[]}}
 */
export function ask(view, query, subject = "") {
  const asked = `${store.project?.version} ${encode(query)}`;
  const answer = answers.get(view) ?? { asked: "", subject, isWaiting: false };
  if (answer.asked !== asked && !answer.isWaiting) {
    answers.set(view, { ...answer, isWaiting: true });
    const outcome = get(view, query).then((data) => ({ data }), (error) => ({ problems: problemsOf(error) }));
    wait(outcome.then((result) => answers.set(view, { asked, subject, isWaiting: false, ...result })));
  }
  return answer.subject === subject ? { data: /** @type {Views[V]} */ (answer.data), problems: answer.problems } : {};
}

/**
 * Sends an action after those before it, and says whether it was done.
 * @param {string} action
 * @param {object} body
 * @param {{field?: string, value?: string, notice?: string}} about
 */
export function act(action, body = {}, { field, value = "", notice = "" } = {}) {
  if (field) store.entered.set(field, value);
  actions = actions.then(async () => {
    const problems = await post(action, body).then(() => null, problemsOf);
    await refresh();
    store.refusal = problems && { problems, field, value };
    store.notice = problems ? "" : notice;
    return !problems;
  });
  wait(actions);
  store.draw();
  return actions;
}

/**
 * Changes something that only the page knows.
 * @template {object} T
 * @param {T} state
 * @param {Partial<T>} changes
 */
export function change(state, changes) {
  Object.assign(state, changes);
  store.draw();
}

/** Follows the server for as long as the page is open. */
export async function follow() {
  const version = await get("version").catch(() => null);
  if (version !== store.project?.version || store.lost.length) await wait(refresh());
  setTimeout(follow, store.lost.length ? 8 * POLL_MS : POLL_MS);
}

async function refresh() {
  try {
    const project = await get("project");
    // Answers can pass each other, but a server that was started again counts from 0.
    if (store.lost.length || project.version >= (store.project?.version ?? 0)) store.project = project;
    if (store.lost.length) answers.clear();
    store.lost = [];
  } catch (error) {
    store.lost = problemsOf(error);
  }
}

/** @param {Promise<unknown>} work */
async function wait(work) {
  store.waiting += 1;
  await work;
  store.waiting -= 1;
  store.draw();
}
