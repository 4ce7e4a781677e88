// A sheet that asks for a move's arguments one at a time, whatever their types.

import { card, mark, painted } from "./cards.js";
import { h, plural, sync } from "./dom.js";
import { sheet } from "./overlays.js";
import { avatar, ownZones } from "./seats.js";

export function valueLabel(appearance, { type }, value) {
  const described = type === "Card" ? appearance.cards[value] : appearance.enums[type]?.[value];
  return described?.label ?? (type === "bool" ? { true: "Yes", false: "No" }[value] : value);
}

/** A button for one value of a parameter, in that value's own paint. */
export function valueButton(appearance, parameter, value, attributes, prefix = "") {
  if (parameter.type === "Card" && !prefix)
    return h("button.card-choice", attributes, card(appearance.cards[value]));
  const { paint, symbol } = appearance.enums[parameter.type]?.[value] ?? {};
  const label = prefix + valueLabel(appearance, parameter, value);
  return h(
    paint ? "button.button.swatch" : "button.button",
    { ...attributes, ...painted(paint) },
    mark(symbol),
    label,
  );
}

/** The sheet dims the seats, and the size of a hand is what the choice most often turns on. */
function playerButton(scene, name, onclick) {
  const seat = scene.table.seats.find((candidate) => candidate.name === name);
  const size = scene.view.zones[ownZones(scene)[0]]?.[name].size;
  return h(
    "button.button.player",
    { onclick },
    avatar(seat),
    h("b", {}, name),
    size !== undefined && h("small", {}, plural(size, "card")),
  );
}

const distinct = (values) => [...new Set(values)];

class Picker {
  #body = h("div.stack");

  constructor(moves, title) {
    this.moves = moves;
    this.appearance = moves.scene.appearance;
    this.dialog = sheet(title, this.#body);
  }

  show(...content) {
    this.#body.replaceChildren();
    sync(this.#body, content);
    this.#body.querySelector("input, button")?.focus();
  }

  finish(move) {
    this.dialog.close();
    this.moves.make(move);
  }

  ask(name, chosen, values, onchoice) {
    const { text, parameters } = this.moves.kind(name);
    const parameter = parameters[chosen.length];
    const heading =
      (parameter.type === "Player" ? "which player" : parameter.name.replaceAll("_", " ")) + "?";
    const soFar = chosen.map((value, at) => valueLabel(this.appearance, parameters[at], value));
    const button = (value) =>
      parameter.type === "Player"
        ? playerButton(this.moves.scene, value, () => onchoice(value))
        : valueButton(this.appearance, parameter, value, { onclick: () => onchoice(value) });
    this.show(
      h("p.hint", {}, text),
      h("h3.asking", {}, [...soFar, heading].join(" › ")),
      values ? h("div.spread", {}, values.map(button)) : numberForm(parameter, onchoice),
    );
  }

  narrow(candidates, chosen = []) {
    if (candidates.length === 1) return this.finish(candidates[0]);
    const names = distinct(candidates.map((move) => move.name));
    if (names.length > 1) {
      const button = (name) =>
        h(
          "button.button",
          { onclick: () => this.narrow(candidates.filter((move) => move.name === name)) },
          this.moves.kind(name).label,
        );
      return this.show(h("div.spread", {}, names.map(button)));
    }
    const at = chosen.length;
    const values = distinct(candidates.map((move) => move.arguments[at]));
    const onchoice = (value) =>
      this.narrow(
        candidates.filter((move) => move.arguments[at] === value),
        [...chosen, value],
      );
    if (values.length === 1) onchoice(values[0]);
    else this.ask(names[0], chosen, values, onchoice);
  }

  compose(name, chosen = []) {
    const { parameters, label, text } = this.moves.kind(name);
    const parameter = parameters[chosen.length];
    if (parameter)
      return this.ask(name, chosen, this.moves.domain(parameter), (value) =>
        this.compose(name, [...chosen, value]),
      );
    const words = chosen.map((value, at) => valueLabel(this.appearance, parameters[at], value));
    const onclick = () => this.finish({ name, text: [name, ...chosen].join(" ") });
    this.show(h("p.hint", {}, text), h("button.button.primary", { onclick }, [label, ...words].join(" · ")));
  }
}

function numberForm(parameter, onchoice) {
  const field = h("input", { type: "number", required: true, "aria-label": parameter.name });
  const onsubmit = (event) => {
    event.preventDefault();
    onchoice(String(field.valueAsNumber));
  };
  return h("form.inline", { onsubmit }, field, h("button.button.primary", {}, "OK"));
}

/** Chooses among legal moves, and gives the sheet. */
export function pick(moves, candidates) {
  const names = distinct(candidates.map((move) => move.name));
  const picker = new Picker(moves, names.map((name) => moves.kind(name).label).join(" or "));
  picker.narrow(candidates);
  return picker.dialog;
}

/** Builds a move that is never listed, from every value that its parameters could take. */
export const compose = (moves, name) => new Picker(moves, moves.kind(name).label).compose(name);
