// The middle of the table: the shared piles, the direction of play, and what the ruleset displays.

import { card, showing } from "./cards.js";
import { h, plural, svg, sync } from "./dom.js";
import { sheet } from "./overlays.js";
import { chip, withRole, zoneDetail } from "./seats.js";

const DEPTH = 4;
const ARC = "M50 4A46 46 0 0 1 95.3 42M91.5 37.5L95.4 42.5L98 36.8";

export class Centre {
  #ring = svg(
    "svg",
    { class: "ring", viewBox: "0 0 100 100", role: "img" },
    svg(
      "g",
      {},
      [0, 90, 180, 270].map((angle) => svg("path", { d: ARC, transform: `rotate(${angle} 50 50)` })),
    ),
  );
  #piles = h("div.piles");
  #used = new Set(); // a pile keeps its place once it has held a card
  #chips = h("div.chips");
  element = h(
    "section.centre",
    { "aria-label": "The middle of the table" },
    this.#ring,
    this.#piles,
    this.#chips,
  );

  constructor(moves) {
    this.moves = moves;
  }

  update(scene) {
    const { view, appearance } = scene;
    const shared = Object.keys(appearance.zones).filter((name) => !appearance.zones[name].per_player);
    for (const name of shared) {
      if (view.zones[name].size || appearance.zones[name].holds_deck || this.moves.onZone(name))
        this.#used.add(name);
    }
    const shown = shared.filter((name) => this.#used.has(name));
    this.element.style.setProperty("--piles", Math.max(2, shown.length));
    sync(
      this.#piles,
      shown.map((name) => this.#pile(scene, name)),
    );
    sync(this.#chips, view.display.filter((item) => !item.player && item.role !== "direction").map(chip));
    const direction = withRole(view, "direction");
    this.#ring.dataset.way = direction ? Math.sign(direction.value) : 0;
    this.#ring.setAttribute("aria-label", direction ? `${direction.label}: ${direction.text}` : "");
  }

  #pile(scene, name) {
    const { appearance } = scene;
    const zone = scene.view.zones[name];
    const { label } = appearance.zones[name];
    const faces = showing(zone, appearance).slice(0, DEPTH);
    const move = this.moves.onZone(name);
    const ready = move && this.moves.isLegal(move);
    const top =
      faces[0] && `${zone.cards || zone.top ? "top card" : "its top card's back is"} ${faces[0].label}`;
    const onclick = () =>
      move ? this.moves.attempt(move) : sheet(label, zoneDetail(scene.view.zones[name], label, appearance));
    // A card keeps its angle for as long as it lies there.
    const lying = (face, depth) =>
      h(
        "span.lying",
        { "--depth": depth, "--angle": zone.cards ? (((zone.size - depth) * 37) % 25) - 12 : 0 },
        card(face),
      );
    return h(
      "button.pile",
      {
        class: [ready && "ready", !zone.cards && "squared"],
        "data-zone": name,
        "data-key": name,
        "aria-label": [label, plural(zone.size, "card"), top, ready && appearance.moves[move].label]
          .filter(Boolean)
          .join(", "),
        onclick,
      },
      faces.map(lying).reverse(),
      !zone.cards && h("span.count", { class: faces[0] && "named" }, faces[0] && `${label} `, zone.size),
      !zone.size && h("small", {}, label),
    );
  }
}
