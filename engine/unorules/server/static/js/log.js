// What has happened, in the ruleset's own words.

import { card, tag } from "./cards.js";
import { h, sync } from "./dom.js";

const KEPT = 400;
const LATEST = 3;
const SEPARATOR = /^,?\s*(and\s+)?$/;

export function told(event, appearance) {
  return (event.parts ?? [{ text: event.text }]).map((part) => {
    if (part.card) return tag(appearance.cards[part.card], part.text);
    if (part.player) return h("b", {}, part.text);
    return part.paint ? tag(part, part.text) : part.text;
  });
}

export const cardsIn = (event) => (event.parts ?? []).map((part) => part.card).filter(Boolean);

/** For a message that ends in a list of cards, perhaps with a note in brackets: its lead, and that note. */
export function aroundCards({ kind, parts }) {
  const first = kind === "message" ? parts.findIndex((part) => part.card) : -1;
  if (first < 0) return null;
  const last = parts.findLastIndex((part) => part.card);
  const isList = parts.slice(first, last).every((part) => part.card || SEPARATOR.test(part.text));
  const rest = parts.slice(last + 1).map((part) => part.text);
  const tail = /^\s*(?:\((.*)\))?[.!]?$/.exec(rest.join(""));
  return isList && tail && { lead: parts.slice(0, first), note: tail[1] };
}

/** As `told`, but such a list is drawn as cards. */
export function illustrated(event, appearance) {
  const around = aroundCards(event);
  if (!around) return h("p", {}, told(event, appearance));
  const cards = cardsIn(event).map((name) => card(appearance.cards[name]));
  return h(
    "p.illustrated",
    {},
    h("span", {}, told({ parts: around.lead }, appearance)),
    h("span.spread.small", {}, cards),
    around.note && h("small", {}, around.note),
  );
}

export class Log {
  list = h("ol.log");
  ticker = h("div.ticker", { "aria-hidden": "true" });
  /** Read aloud as it grows. The list cannot be, since a phone shows it only on request. */
  spoken = h("div.unseen", { role: "log" });

  add(events, appearance, fresh) {
    const titled = (event) => (event.kind === "round" ? { ...event, text: `Round ${event.round}` } : event);
    const lines = events.map(titled).filter((event) => event.text);
    if (fresh) this.list.replaceChildren();
    const line = (event) =>
      h("li", { class: [event.kind, event.private && "private"] }, told(event, appearance));
    // Newest first in a reversed column: it stays scrolled to the end by itself.
    this.list.prepend(...lines.map(line).reverse());
    while (this.list.children.length > KEPT) this.list.lastChild.remove();
    const latest = [...this.list.children]
      .slice(0, LATEST)
      .map((item) => h("p", {}, [...item.cloneNode(true).childNodes]));
    sync(this.ticker, latest);
    if (!fresh) this.say(lines.map((event) => event.text).join(" "));
  }

  say(text) {
    if (text) this.spoken.append(h("p", {}, text));
    if (this.spoken.children.length > 20) this.spoken.firstChild.remove();
  }
}
