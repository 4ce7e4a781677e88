// Before the match: who sits down, and the invitation.

import { h, iconButton, listed, prose, sync } from "./dom.js";
import { recall, remember } from "./memory.js";
import { MixEditor } from "./mix-editor.js";
import { complain } from "./overlays.js";
import { avatar } from "./seats.js";
import { invitation, speedControl } from "./settings.js";

function allowed(counts) {
  const [least, most] = [counts[0], counts.at(-1)];
  if (counts.length > 2 && most - least === counts.length - 1) return `${least} to ${most}`;
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(counts.map(String));
}

export class Lobby {
  #seats = h("ul.roster");
  #controls = h("div.stack");
  #launch = h("div.launch");
  #join = this.#joinForm();
  #dealing = false;

  constructor(session) {
    this.session = session;
    this.mix = new MixEditor(session);
    this.element = h(
      "main.lobby",
      {},
      h(
        "header.masthead",
        {},
        h("a.wordmark", { href: "/" }, "uno", h("span", {}, "rules")),
        h("h1", {}, "New table"),
      ),
      h(
        "div.stack.company",
        {},
        this.#join,
        h("section.panel.stack", {}, h("h2", {}, "Players"), this.#seats, this.#controls),
        h("section.panel.stack", {}, h("h2", {}, "Invite friends"), invitation(session)),
      ),
      this.mix.element,
      this.#launch,
    );
  }

  #ask(type, fields) {
    return this.session.ask(type, fields).catch(complain);
  }

  /** The match must be of the rules on show, and the last tick may still be on its way. */
  async #deal() {
    if (this.#dealing) return;
    this.#dealing = true;
    if (await this.mix.settled()) await this.#ask("start");
    this.#dealing = false;
  }

  #joinForm() {
    const name = h("input", { required: true, autocomplete: "nickname", value: recall("name", "") });
    const onsubmit = (event) => {
      event.preventDefault();
      remember("name", name.value.trim());
      this.session.sit(name.value).catch(complain);
    };
    return h(
      "form.panel.stack.invited",
      { onsubmit },
      h("h2", {}, "You are invited"),
      h("label.field", {}, "Your name", name),
      h("button.button.primary.large", {}, "Take a seat"),
    );
  }

  update() {
    const { table, rules } = this.session;
    const hosting = table.you !== null && table.you === table.host;
    document.title = `${rules.title} · unorules`;
    this.#join.hidden = table.you !== null;
    this.mix.update(hosting);
    sync(
      this.#seats,
      table.seats.map((seat) => this.#seat(seat, hosting)),
    );
    sync(this.#controls, hosting && [this.#botAdder(), speedControl(this.session)]);
    this.#showLaunch(hosting);
  }

  #seat(seat, hosting) {
    const { you, host, seats } = this.session.table;
    const movable = hosting && seat.number > 0 && seats[seat.number - 1].name !== host;
    const notes = [
      seat.name === you && "you",
      seat.name === host && "host",
      seat.bot ? `${seat.bot} bot` : !seat.present && "away",
    ];
    const leave = () => this.#ask("remove", { name: seat.name });
    return h(
      "li",
      {},
      avatar(seat),
      h("span.who", {}, h("b", {}, seat.name), h("small", {}, notes.filter(Boolean).join(" · "))),
      movable && iconButton("up", `Move ${seat.name} up`, () => this.#ask("move_up", { name: seat.name })),
      seat.name === you
        ? iconButton("close", "Give up your seat", leave)
        : hosting && iconButton("close", `Remove ${seat.name}`, leave),
    );
  }

  #botAdder() {
    const { bots } = this.session.rules;
    const kind = h(
      "select",
      { "aria-label": "Kind of bot" },
      bots.map(({ name, text }) => h("option", { value: name, title: text }, `${name} bot`)),
    );
    const onclick = () => this.#ask("add_bot", { bot: kind.value });
    return bots.length > 0 && h("div.inline", {}, kind, h("button.button", { onclick }, "Add a bot"));
  }

  #showLaunch(hosting) {
    const { table, rules } = this.session;
    const counts = rules.player_counts;
    const misfit = !rules.problems.length && !counts.includes(table.seats.length);
    const waiting = table.host
      ? `Waiting for ${table.host} to deal.`
      : "The first to sit down becomes the host.";
    const ready = hosting ? `${listed(table.seats.map((seat) => seat.name))} will play.` : waiting;
    const tooFew = hosting && table.seats.length < counts[0];
    const needs = `This game needs ${misfit && allowed(counts)} players.`;
    const advice = tooFew ? `${needs} Invite a friend, or add a bot.` : needs;
    const disabled = misfit || rules.problems.length > 0;
    sync(
      this.#launch,
      rules.problems.length
        ? h(
            "div.problem",
            { role: "alert" },
            rules.problems.map((problem) => h("p", {}, prose(problem))),
          )
        : h("p.hint", { role: "status" }, misfit ? advice : ready),
      hosting &&
        h("button.button.primary.large", { disabled, "data-key": "deal", onclick: () => this.#deal() }, "Deal"),
    );
  }
}
