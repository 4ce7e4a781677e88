// What has happened, in the ruleset's own words.

import { card, tag } from "./cards.js";
import { h, sync } from "./dom.js";

const KEPT = 400;
const LATEST = 3;

export function told(event, appearance) {
  return (event.parts ?? [{ text: event.text }]).map((part) => {
    if (part.card) return tag(appearance.cards[part.card], part.text);
    if (part.player) return h("b", {}, part.text);
    return part.paint ? tag(part, part.text) : part.text;
  });
}

export const cardsIn = (event) => (event.parts ?? []).map((part) => part.card).filter(Boolean);

/** As `told`, but a list of cards is drawn as cards. */
export function illustrated(event, appearance) {
  const names = cardsIn(event);
  if (names.length < 2) return h("p", {}, told(event, appearance));
  const before = event.parts.slice(
    0,
    event.parts.findIndex((part) => part.card),
  );
  const after = event.parts.slice(event.parts.findLastIndex((part) => part.card) + 1);
  const cards = h(
    "span.spread.small",
    {},
    names.map((name) => card(appearance.cards[name])),
  );
  const ending = after.some((part) => /[^\s.]/.test(part.text)) && told({ parts: after }, appearance);
  return h("p.illustrated", {}, told({ parts: before }, appearance), cards, ending);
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
