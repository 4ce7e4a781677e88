// A button for every legal move that is not made by tapping a card in the hand.

import { h, sync } from "./dom.js";
import { valueButton, valueLabel } from "./picker.js";

const MOST_VALUES = 6; // past this many, one button opens a sheet of them
const MOST_NAMED = 2;

export class Actions {
  element = h("div.actions", { role: "group", "aria-label": "Your moves" });

  constructor(moves) {
    this.moves = moves;
    // The second half of a double tap would land on whichever button took the first one's place.
    this.element.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), true);
  }

  update({ view }, held) {
    const { moves } = this;
    const armable =
      view.you && !view.over ? moves.kinds((kind) => kind.armable && !kind.parameters.length) : [];
    const names = [...new Set(view.moves.map((move) => move.name))].filter((name) => !armable.includes(name));
    const buttons = names.flatMap((name) => {
      const candidates = view.moves.filter((move) => move.name === name);
      const inHand = candidates.every((move) => held.includes(moves.cardOf(move)));
      return inHand ? [] : this.#buttons(name, candidates);
    });
    // Chances come and go under the finger, so they keep to the far end, where no answer takes their place.
    const isChance = (button) => button.matches(".urgent");
    sync(
      this.element,
      buttons.filter((button) => !isChance(button)),
      buttons.filter(isChance),
      armable.map((name) => this.#armButton(name)),
    );
  }

  /** The names of the buttons that may be pressed now, though nobody waits for them. */
  get chances() {
    return [...this.element.querySelectorAll(".urgent, .due")].map((button) => button.textContent);
  }

  /** A move's key is the first letter of its name that no earlier move has taken. */
  #shortcut(wanted) {
    const taken = new Map();
    for (const name of this.moves.kinds(
      (kind) => kind.listed && !kind.parameters.some(({ type }) => type === "Card"),
    )) {
      taken.set(
        name,
        [...name].find((letter) => /[a-z]/.test(letter) && ![...taken.values()].includes(letter)),
      );
    }
    return taken.get(wanted);
  }

  #attributes(name, key, shortcut = this.#shortcut(name)) {
    const title = this.moves.kind(name).text + (shortcut ? ` (${shortcut.toUpperCase()})` : "");
    return { "data-move": key, "data-key": key, "aria-keyshortcuts": shortcut, title };
  }

  #buttons(name, candidates) {
    const { moves } = this;
    const { appearance } = moves.scene;
    const { label, parameters } = moves.kind(name);
    const [first] = candidates;
    const style = first.required ? "primary" : "urgent";
    const direct = (move, shortcut) => ({
      ...this.#attributes(name, move.text, shortcut),
      class: style,
      onclick: () => moves.make(move),
    });
    if (candidates.length === 1) {
      const words = first.arguments.map((value, at) => valueLabel(appearance, parameters[at], value));
      return h("button.button", direct(first), [label, ...words].join(" "));
    }
    const [only, second] = parameters;
    const selfExplaining = first.required && Object.hasOwn(appearance.enums, only.type);
    if (second || only.type === "Card" || candidates.length > (selfExplaining ? MOST_VALUES : MOST_NAMED)) {
      return h(
        "button.button",
        { ...this.#attributes(name, name), class: style, onclick: () => moves.attempt(name) },
        `${label}…`,
      );
    }
    return candidates.map((move, at) =>
      valueButton(
        appearance,
        only,
        move.arguments[0],
        direct(move, first.required ? String(at + 1) : null),
        selfExplaining ? "" : `${label} `,
      ),
    );
  }

  #armButton(name) {
    const { moves } = this;
    return h(
      "button.button.call",
      {
        ...this.#attributes(name, name),
        class: moves.isLegal(name) && "due",
        "aria-pressed": moves.isLegal(name) ? null : String(moves.armed.has(name)),
        onclick: () => moves.toggleArmed(name),
      },
      moves.kind(name).label,
    );
  }

  press(key) {
    this.element.querySelector(`[aria-keyshortcuts="${CSS.escape(key.toLowerCase())}"]`)?.click();
  }
}
