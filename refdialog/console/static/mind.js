// The conversation, the reason for a move, and the task stack.

import { byId, make, percent, share, showList, showText } from "./dom.js";
import { swatch } from "./world.js";

const MOST_BARS = 4;
const ORDINALS = ["The first one", "The second one", "The third one"];

const log = byId("log");
let isFollowing = true; // until the reader scrolls back
let lastTop = 0;

log.addEventListener("scroll", () => {
  const isAtEnd = log.scrollHeight - log.scrollTop < log.clientHeight + 8;
  isFollowing = isAtEnd || (isFollowing && log.scrollTop >= lastTop);
  lastTop = log.scrollTop;
});
new ResizeObserver(() => isFollowing && followLog()).observe(log);

export function showLog(entries, explained, explain) {
  showList(log, entries, (entry) => (entry.who === "plan" ? plan(entry) : line(entry, explain)));
  entries.forEach((entry, index) => {
    log.children[index].querySelector("button")?.setAttribute("aria-pressed", entry === explained);
  });
  if (isFollowing) followLog();
}

export function followLog() {
  isFollowing = true;
  log.scrollTop = log.scrollHeight;
}

export function showAnswers(options, say) {
  const count = options?.length ?? 0;
  const choices = count > 1 ? [...ORDINALS.slice(0, count), "Neither"] : [];
  showList(byId("answers"), count === 1 ? ["Yes", "No"] : choices, (text) => {
    const button = make("button", "", text);
    button.addEventListener("click", () => say(text));
    return button;
  });
}

export function showReason(why, objects) {
  showText(byId("why-heading"), why ? `Why it ${why.did}` : "Why");
  showText(byId("why"), why ? why.sentences.join(" ") : "");
  const { objects: ranked = [], absent = 0, needed } = why?.odds ?? {};
  const colors = new Map(objects.map((thing) => [thing.id, thing.color]));
  const rows = [...ranked.map(([id, p]) => ({ id, p, color: colors.get(id) })), { p: absent }];
  const shown = rows.filter(({ p }) => p >= 0.01).sort((a, b) => b.p - a.p);
  showList(byId("bars"), shown.slice(0, MOST_BARS).map((row) => ({ ...row, needed })), bar);
}

export function showTasks(tasks) {
  showList(byId("tasks"), [...tasks].reverse(), (task) => make("li", "", make("bdi", "", task)));
}

function line({ who, text, why, serial }, explain) {
  const element = make("div", `entry ${who}`, text && make("p", "", text));
  if (text) element.firstChild.dir = "auto";
  if (why) {
    const best = why.odds?.objects[0];
    const summary = best && best[1] >= why.odds.absent ? ` · ${best[0]} (${percent(best[1])})` : "";
    const button = make("button", "because", `${why.did}${summary}`);
    button.title = "Show why";
    button.addEventListener("click", () => explain(serial));
    element.append(button);
  }
  return element;
}

function plan({ steps, done, running }) {
  const state = (index) =>
    index < done ? "done" : !running ? "undone" : index === done ? "running" : "waiting";
  const items = steps.map((step, index) => {
    const item = make("li", state(index), step);
    item.title = state(index) === "undone" ? "not done" : state(index);
    return item;
  });
  return make("ol", "entry plan", ...items);
}

function bar({ id, p, color, needed }) {
  const [fill, mark] = [make("span", "fill"), make("span", "mark")];
  fill.style.width = share(p);
  mark.style.left = share(needed);
  mark.title = `It needs ${percent(needed)}`;
  return make(
    "li",
    id === undefined ? "absent" : p >= needed ? "sure" : "likely",
    swatch(color),
    make("bdi", "name", id ?? "none of these"),
    make("span", "track", fill, id !== undefined && mark),
    make("b", "", percent(p)),
  );
}
