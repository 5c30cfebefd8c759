// Finding each box's label a spot where it covers no other. The likeliest objects choose first.

const SPOTS = ["above", "above leftward", "below", "below leftward", "inside"];
const MOST_PLACED = 60; // beyond this many there is no room to find

export function placeLabels(layer) {
  const frame = layer.getBoundingClientRect();
  const taken = [];
  const isFree = (rect) =>
    rect.left >= frame.left &&
    rect.right <= frame.right &&
    rect.top >= frame.top &&
    rect.bottom <= frame.bottom &&
    !taken.some((other) => overlap(rect, other));
  const boxes = [...layer.children].sort((a, b) => b.dataset.p - a.dataset.p);
  for (const box of boxes.slice(0, MOST_PLACED)) {
    const label = box.firstChild;
    // Rivals often stand side by side, where a long name would seem to be the neighbour's.
    const lengths = box.matches(".likely, .unlikely") ? ["brief"] : ["", "brief"];
    const layouts = lengths.flatMap((length) => SPOTS.map((spot) => `label ${spot} ${length}`));
    const fits = layouts.some((layout) => {
      label.className = layout;
      return isFree(label.getBoundingClientRect());
    });
    if (fits) taken.push(label.getBoundingClientRect());
  }
}

const overlap = (a, b) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
