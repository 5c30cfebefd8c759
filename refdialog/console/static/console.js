// Keeps the page in step with the server, and sends it what is typed.

import { byId, make, showList, showText } from "./dom.js";
import { followLog, showAnswers, showLog, showReason, showTasks } from "./mind.js";
import { showPicture, showWorld } from "./world.js";

const POLL_PERIOD = 150; // milliseconds
const PATIENCE = 5000;
const OFFLINE = "The console is not answering. What you see may be out of date.";

let revision = "";
let view = null;
let picture = null;
let isOnline = true;
let pinned = null; // the serial of a past move that the page is explaining
let lastSaid = "";

function render() {
  const troubles = isOnline ? (view?.troubles ?? []) : [OFFLINE];
  showList(byId("troubles"), troubles, (text) => make("li", "", text));
  document.body.classList.toggle("offline", !isOnline);
  if (!view) return;
  const moves = view.log.filter((entry) => entry.why);
  const past = moves.find((entry) => entry.serial === pinned);
  const move = past ?? moves.at(-1);
  const odds = past ? past.why.odds : (view.odds ?? move?.why.odds);
  showText(byId("source"), view.title);
  byId("stop").hidden = !view.live;
  byId("restart").hidden = view.live;
  byId("latest").hidden = !past;
  const kind = view.objects.find((thing) => thing.kind)?.kind;
  byId("words").placeholder = kind ? `Get the ${kind}` : "The blue one";
  showWorld(view.objects, picture, odds, past ? past.why.options : view.options);
  showReason(move?.why, view.objects);
  showTasks(view.tasks);
  showAnswers(view.options, say);
  showLog(view.log, move, explain);
}

function explain(serial) {
  pinned = serial === view?.log.findLast((entry) => entry.why)?.serial ? null : serial;
  render();
}

async function refresh() {
  const before = JSON.stringify([revision, isOnline, picture?.width, picture?.height]);
  try {
    const signal = AbortSignal.timeout(PATIENCE);
    const state = await (await fetch(`state?known=${revision}`, { signal })).json();
    const timedOut = new Promise((_, reject) => signal.addEventListener("abort", reject));
    await Promise.race([showPicture(state.picture), timedOut]);
    [revision, picture, view, isOnline] = [state.revision, state.picture, state.view ?? view, true];
  } catch {
    isOnline = false;
  }
  if (before !== JSON.stringify([revision, isOnline, picture?.width, picture?.height])) render();
}

// Says whether the server took it.
async function post(path, body) {
  let error = "";
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(path, { method: "POST", headers, body: JSON.stringify(body) });
    if (!response.ok) error = await response.text();
  } catch {
    error = "That did not reach the console.";
  }
  showText(byId("error"), error);
  return !error;
}

function say(text) {
  explain(null);
  followLog();
  return post("say", { text });
}

byId("composer").addEventListener("submit", async (event) => {
  event.preventDefault();
  const input = byId("words");
  const text = input.value.trim();
  if (!text) return;
  [lastSaid, input.value] = [text, ""];
  if (!(await say(text))) input.value ||= text;
});
byId("words").addEventListener("keydown", (event) => {
  if (event.key !== "ArrowUp" || event.target.value) return;
  event.preventDefault();
  event.target.value = lastSaid;
});
byId("stop").addEventListener("click", () => say("Stop"));
byId("restart").addEventListener("click", () => post("restart", {}));
byId("latest").addEventListener("click", () => explain(null));
byId("words").focus({ preventScroll: true });

for (;;) {
  if (!document.hidden) await refresh();
  await new Promise((resolve) => setTimeout(resolve, isOnline ? POLL_PERIOD : 1000));
}
