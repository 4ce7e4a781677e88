// Turns taps into moves. All that it knows of a move is its place in the view and the appearance.

import { h, prose } from "./dom.js";
import { shake } from "./motion.js";
import { clearToast, complain, toast } from "./overlays.js";
import { pick } from "./picker.js";

export class Moves {
  armed = new Set();
  #sending = false;
  #picking = null;

  constructor(scene, session, onchange) {
    Object.assign(this, { scene, session, onchange });
  }

  get legal() {
    return this.scene.view.moves;
  }

  kind(name) {
    return this.scene.appearance.moves[name];
  }

  kinds(test) {
    return Object.keys(this.scene.appearance.moves).filter((name) => test(this.kind(name)));
  }

  isLegal(name) {
    return this.legal.some((move) => move.name === name);
  }

  #cardPlace(name) {
    return this.kind(name).parameters.findIndex((parameter) => parameter.type === "Card");
  }

  cardOf(move) {
    return move.arguments[this.#cardPlace(move.name)];
  }

  withCard(card) {
    return this.legal.filter((move) => this.cardOf(move) === card);
  }

  concernCards() {
    return this.legal.every((move) => !move.required || !move.arguments.length || this.cardOf(move));
  }

  /** The name of the move that a tap on this zone makes. */
  onZone(zone) {
    const names = this.scene.view.you ? this.kinds((kind) => kind.tap === zone) : [];
    return names.find((name) => this.isLegal(name)) ?? names[0];
  }

  async make(move) {
    if (this.#sending) return;
    const armed = this.kind(move.name).answers ? [...this.armed] : [];
    this.#sending = true;
    clearToast();
    try {
      await this.session.ask("move", { move: move.text, seen: this.scene.version, armed });
      armed.forEach((name) => this.armed.delete(name));
      this.onchange();
    } catch (error) {
      complain(error);
    }
    this.#sending = false;
  }

  /** Makes one of these moves, asking which only if it must. */
  choose(candidates) {
    if (candidates.length === 1) return this.make(candidates[0]);
    clearToast();
    this.#picking = { candidates, dialog: pick(this, candidates) };
  }

  /** Takes away a sheet of choices once none of them can be made. */
  dropLapsedChoice() {
    const { candidates, dialog } = this.#picking ?? {};
    const legal = new Set(this.legal.map((move) => move.text));
    if (!dialog?.open || candidates.some((move) => legal.has(move.text))) return;
    dialog.close();
    toast("The table moved on before you chose.");
  }

  attempt(name) {
    const candidates = this.legal.filter((move) => move.name === name);
    if (candidates.length) this.choose(candidates);
    else if (!this.kind(name).parameters.length) this.#explain(name, this.kind(name).label);
  }

  toggleArmed(name) {
    if (this.isLegal(name)) {
      this.armed.delete(name);
      this.attempt(name);
    } else if (!this.armed.delete(name)) {
      this.armed.add(name);
      toast(`${this.kind(name).label} will go with your next move, if the rules allow it then.`, 3);
    }
    this.onchange();
  }

  tapCard(card, button) {
    const candidates = this.withCard(card);
    if (candidates.length) return this.choose(candidates);
    shake(button);
    const { label, text } = this.scene.appearance.cards[card];
    const takers = this.kinds((kind) => kind.listed && kind.parameters.some(({ type }) => type === "Card"));
    const name = takers.find((taker) => this.isLegal(taker)) ?? takers[0];
    if (!name) return toast([h("b", {}, label), " ", text]);
    // The other arguments are borrowed from a legal move, so that the card is what is at fault.
    const others =
      this.legal.find((move) => move.name === name)?.arguments ??
      this.kind(name).parameters.map((p) => this.#any(p));
    this.#explain([name, ...others.with(this.#cardPlace(name), card)].join(" "), label);
  }

  /** Every value of a parameter, or null for a number. */
  domain({ type }) {
    const { view, appearance } = this.scene;
    if (type === "int") return null;
    const fixed = { Card: Object.keys(appearance.cards), Player: view.players, bool: ["true", "false"] };
    return fixed[type] ?? Object.keys(appearance.enums[type]);
  }

  #any(parameter) {
    return this.domain(parameter)?.find((value) => value !== this.scene.view.you) ?? 0;
  }

  async #explain(move, subject) {
    try {
      const { reason } = await this.session.ask("why", { move });
      if (reason) toast([h("b", {}, subject), h("span", {}, prose(reason))], 7);
    } catch (error) {
      complain(error);
    }
  }
}
