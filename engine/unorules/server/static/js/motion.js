// Cards in flight. The table is always drawn as it now is; motion only shows how it came to be so.

import { card } from "./cards.js";
import { h } from "./dom.js";

const FLIGHT = 380;
const LONGEST_SEQUENCE = 900;
const MOST_FLIGHTS = 36;
const GHOST = 80; // pixels wide, before scaling
const BAR = 44; // pixels at the top that belong to the buttons
const EASE = "cubic-bezier(.3, .1, .2, 1)";

export const isStill = () => document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;

export function shake(element) {
  if (!isStill()) element.animate({ translate: ["0", "-6px", "5px", "-3px", "0"] }, 280);
}

const seatOf = (player) => document.querySelector(`[data-seat="${CSS.escape(player)}"] .avatar`);

/** Where a zone is drawn, and the card's own element if it has one there. */
function locate({ zone, player }, name, taken = new Set()) {
  const owner = player ? `[data-player="${CSS.escape(player)}"]` : "";
  const home = document.querySelector(`[data-zone="${CSS.escape(zone)}"]${owner}`);
  const copies = [...(home?.querySelectorAll(`[data-card="${CSS.escape(name)}"]`) ?? [])];
  const own = copies.findLast((copy) => !taken.has(copy));
  const element = own ?? (player && !home?.matches(".hand") ? seatOf(player) : home);
  if (!element) return null;
  const { x, y, width, height } = element.getBoundingClientRect();
  const size = own || !player ? element.offsetWidth : Math.min(width * 0.6, GHOST * 0.7);
  const top = !player && !home.matches(".squared") && home.querySelector(".lying:last-of-type");
  const transform = `translate(${x + (width - GHOST) / 2}px, ${y + (height - GHOST * 1.5) / 2}px) scale(${size / GHOST})`;
  return { transform, element: own ?? top };
}

function journeys(events) {
  return events.flatMap(({ kind, source, target, count, card: name }) => {
    const bundle = (from, to, size) => Array(Math.min(size, 4)).fill({ from, to, name });
    if (kind === "put" && JSON.stringify(source) !== JSON.stringify(target))
      return bundle(source, target, count);
    return kind === "exchange" ? [...bundle(source, target, 3), ...bundle(target, source, 3)] : [];
  });
}

function fly(face, from, to, delay) {
  const ghost = document.body.appendChild(
    h("div.ghost", { "--card": `${GHOST}px`, "aria-hidden": "true" }, card(face)),
  );
  const angle = to.element ? to.element.style.getPropertyValue("--angle") || 0 : 0;
  const frames = {
    transform: [`${from.transform} rotate(0deg)`, `${to.transform} rotate(${angle}deg)`],
    visibility: ["visible", "visible"],
  };
  const flight = ghost.animate(frames, { duration: FLIGHT, delay, easing: EASE });
  if (to.element) to.element.animate({ opacity: [0, 0] }, FLIGHT + delay - 16);
  flight.finished.finally(() => ghost.remove());
}

/** Calls `redraw`, and flies the cards that the events moved from their old places to their new. */
export function animate(events, appearance, redraw) {
  if (isStill()) return redraw();
  const trips = journeys(events).slice(-MOST_FLIGHTS);
  const starts = trips.map(({ from, name }) => locate(from, name));
  redraw();
  const gap = Math.min(110, LONGEST_SEQUENCE / trips.length);
  const landed = new Set();
  trips.forEach(({ to, name }, at) => {
    const end = locate(to, name, landed);
    if (!starts[at] || !end) return;
    landed.add(end.element);
    fly(name && appearance.cards[name], starts[at], end, at * gap);
  });
  for (const { kind, target } of events) {
    if (kind !== "turn_over" && kind !== "shuffle") continue;
    const frames =
      kind === "shuffle" ? { rotate: ["0deg", "-7deg", "7deg", "0deg"] } : { scale: ["0 1", "1 1"] };
    document
      .querySelectorAll(`[data-zone="${CSS.escape(target.zone)}"] .card`)
      .forEach((face) => face.animate(frames, FLIGHT));
  }
}

/** What a player just did, said from their seat. */
export function speak(player, words) {
  const seat = seatOf(player)?.getBoundingClientRect();
  if (!seat) return;
  const bubble = document.body.appendChild(h("div.bubble", { "aria-hidden": "true" }, words));
  const left = seat.x + (seat.width - bubble.offsetWidth) / 2;
  bubble.style.left = `${Math.max(4, Math.min(innerWidth - bubble.offsetWidth - 4, left))}px`;
  const above = seat.y - bubble.offsetHeight + 4;
  bubble.style.top = `${above > BAR ? above : seat.bottom + 18}px`;
  setTimeout(() => bubble.remove(), 1700);
}
