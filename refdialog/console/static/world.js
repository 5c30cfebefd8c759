// The camera view and the list of objects, each with its probability.

import { byId, make, percent, share, showList } from "./dom.js";
import { placeLabels } from "./labels.js";

const CONTENDS = 0.02;

new ResizeObserver(() => placeLabels(byId("boxes"))).observe(byId("boxes"));

export function showWorld(objects, picture, odds, options) {
  const probabilities = new Map(odds?.objects);
  const things = objects.map((thing) => {
    const p = odds ? (probabilities.get(thing.id) ?? 0) : null;
    const option = options?.length > 1 ? options.findIndex((ids) => ids.includes(thing.id)) + 1 : 0;
    const standing =
      p === null ? "idle" : p >= odds.needed ? "sure" : p >= CONTENDS ? "likely" : "unlikely";
    return { ...thing, p, option, standing };
  });
  things.sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }));
  const size = picture && [picture.width, picture.height];
  const boxed = things.filter((thing) => thing.box && size).map((thing) => ({ ...thing, size }));
  showList(byId("boxes"), boxed, box);
  placeLabels(byId("boxes"));
  showList(byId("objects"), things.map((thing) => ({ ...thing, box: null })), tile);
}

export async function showPicture(picture) {
  const image = byId("picture");
  byId("camera").hidden = !picture;
  if (!picture || image.dataset.revision === picture.revision) return;
  byId("frame").style.setProperty("--aspect", picture.width / picture.height);
  image.src = `picture?revision=${picture.revision}`;
  await image.decode();
  image.dataset.revision = picture.revision;
}

export function swatch(color) {
  const element = make("span", color ? "swatch" : "swatch unknown");
  if (color) element.style.background = `rgb(${color.join(" ")})`;
  return element;
}

function box({ id, box: [x0, y0, x1, y1], size: [width, height], p, option, standing }) {
  const label = make(
    "span",
    "label above brief",
    option > 0 && make("span", "option", String(option)),
    make("bdi", "name", id),
    p !== null && make("b", "", percent(p)),
  );
  const element = make("div", `box ${standing}`, label);
  element.dataset.p = p ?? 0;
  Object.assign(element.style, {
    left: share(x0 / width),
    top: share(y0 / height),
    width: share((x1 - x0) / width),
    height: share((y1 - y0) / height),
  });
  return pointable(element, id);
}

function tile({ id, kind, color, place, held, p, option, standing }) {
  const where = held ? "in the gripper" : place;
  const about = [kind !== id.replaceAll("_", " ") && kind, where].filter(Boolean).join(" · ");
  const element = make(
    "li",
    `tile ${standing}`,
    swatch(color),
    make("span", "about", make("bdi", "name", id), about && make("small", "", about)),
    option > 0 && make("span", "option", String(option)),
    p !== null && make("b", "", percent(p)),
  );
  element.title = [id, about].filter(Boolean).join(": ");
  return pointable(element, id);
}

// Pointing at an object in one place lights it up in the other.
function pointable(element, id) {
  const light = (isOn) => {
    for (const other of document.querySelectorAll("[data-object]")) {
      other.classList.toggle("pointed", isOn && other.dataset.object === id);
    }
  };
  element.dataset.object = id;
  element.addEventListener("pointerenter", () => light(true));
  element.addEventListener("pointerleave", () => light(false));
  return element;
}
