// What the page knows, and how it keeps up with the server.

import { encode, get, post, problemsOf } from "./api.js";

const POLL_MS = 250;

export const store = {
  /** @type {Project | null} */
  project: null,
  /** Why the server cannot be reached. @type {Problem[]} */
  lost: [],
  /** Why the last action was refused. It goes with the next action, change on disk or step to another page. @type {Problem[]} */
  refusal: [],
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
/** @type {Promise<unknown>} */
let latest = Promise.resolve();

/**
 * The latest answer of a view. If it is out of date a new one is fetched, and the page is drawn again.
 * Until then the old one stands, unless it is about another subject.
 * @template {keyof Views} V
 * @param {V} view
 * @param {Views[V]["takes"]} query
 * @param {string} subject
 * @returns {{data?: Views[V]["gives"], problems?: Problem[], isFresh?: boolean}}
 */
export function ask(view, query, subject = "") {
  const asked = `${store.project?.version} ${subject} ${encode(query)}`;
  const answer = answers.get(view) ?? { asked: "", subject, isWaiting: false };
  if (answer.asked !== asked && !answer.isWaiting) {
    answers.set(view, { ...answer, isWaiting: true });
    const outcome = get(view, query).then((data) => ({ data }), (error) => ({ problems: problemsOf(error) }));
    wait(outcome.then((result) => answers.set(view, { asked, subject, isWaiting: false, ...result })));
  }
  if (answer.subject !== subject) return {};
  return { data: /** @type {Views[V]["gives"]} */ (answer.data), problems: answer.problems, isFresh: answer.asked === asked };
}

/**
 * Does some work after all that came before it, and says why it was refused, if it was.
 * @param {() => Promise<unknown>} work
 */
export function queue(work) {
  const outcome = latest.then(async () => {
    Object.assign(store, { refusal: [], notice: "" });
    const problems = await work().then(() => /** @type {Problem[]} */ ([]), problemsOf);
    await refresh();
    return problems;
  });
  latest = wait(outcome);
  store.draw();
  return outcome;
}

/**
 * Shows how some work went, and says whether it was done.
 * @param {Promise<Problem[]>} outcome
 * @param {string} notice
 */
export async function report(outcome, notice = "") {
  const refusal = await outcome;
  change(store, { refusal, notice: refusal.length > 0 ? "" : notice || store.notice });
  return refusal.length === 0;
}

/**
 * @template {keyof Actions} A
 * @param {A} action
 * @param {Actions[A]["takes"]} body
 * @param {string} notice
 */
export function act(action, body, notice = "") {
  return report(queue(() => post(action, body)), notice);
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
  const version = await get("version", {}).catch(() => null);
  if (version === null || version > (store.project?.version ?? -1) || store.lost.length) {
    if (!store.dialog) store.refusal = [];
    await wait(refresh());
  }
  setTimeout(follow, store.lost.length ? 8 * POLL_MS : POLL_MS);
}

async function refresh() {
  try {
    const project = await get("project", {});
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
