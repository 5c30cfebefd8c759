// Every element is made here, and words only ever become text nodes.

export const byId = (id) => document.getElementById(id);

export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children.filter((child) => child || child === 0));
  return element;
}

// Shows `items` in `parent`. An element whose item is unchanged stays as it is, so that it keeps
// its focus and selection, and a screen reader does not read it out again.
export function showList(parent, items, build) {
  const old = new Map([...parent.children].map((element) => [element.itemKey, element]));
  const wanted = items.map((item) => {
    const itemKey = JSON.stringify(item);
    const element = old.get(itemKey) ?? Object.assign(build(item), { itemKey });
    old.delete(itemKey);
    return element;
  });
  const kept = new Set(wanted);
  for (const element of [...parent.children]) if (!kept.has(element)) element.remove();
  wanted.forEach((element, index) => {
    const there = parent.children[index] ?? null;
    if (there !== element) parent.insertBefore(element, there);
  });
}

export function showText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export const share = (part) => `${100 * part}%`;

// Rounded down, as the reasons are, so that doubt is never shown as certainty.
export const percent = (p) => (p < 0.01 ? "<1%" : `${Math.floor(100 * p + 1e-9)}%`);
