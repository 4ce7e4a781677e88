// The game, its house rules and its options. The host edits them, and everyone else reads along.

import { request } from "./api.js";
import { h, icon, sync } from "./dom.js";
import { complain } from "./overlays.js";
import { rulebookSheet } from "./rulebook.js";
import { mixDownload } from "./settings.js";

export class MixEditor {
  #games = h("select", { "aria-label": "Game", onchange: () => this.#chooseGame(this.#games.value) });
  #about = h("p.hint");
  #filter = h("input", {
    type: "search",
    placeholder: "Find a rule",
    "aria-label": "Find a rule",
    oninput: () => this.#draw(),
  });
  #houseRules = h("div.choices");
  #chosen = h("div.chosen");
  #options = h("div.stack");
  #links = h("div.inline.wrapping");
  #catalog = null;
  #hosting = false;
  #draft = null; // the host's edits, until the server has them all
  #sending = null;

  constructor(session) {
    this.session = session;
    this.element = h(
      "div.stack.mix",
      {},
      h("section.panel.stack", {}, h("h2", {}, "Game"), this.#games, this.#about, this.#links),
      h(
        "section.panel.stack",
        {},
        h("div.heading", {}, h("h2", {}, "House rules"), this.#filter),
        this.#houseRules,
        this.#chosen,
      ),
      h("section.panel.stack", {}, h("h2", {}, "Options"), this.#options),
    );
    request("catalog").then((catalog) => {
      catalog.house_rules.sort((one, other) => one.title.localeCompare(other.title));
      this.#catalog = catalog;
      this.#draw();
    }, complain);
  }

  get #mix() {
    return this.#draft ?? this.session.rules.mix;
  }

  update(hosting) {
    this.#hosting = hosting;
    this.#draw();
  }

  /** Waits until the server has every edit, and says whether they can be played. */
  async settled() {
    if (![...this.#options.querySelectorAll("input")].every((input) => input.reportValidity())) return false;
    const arrived = (await this.#sending) ?? true;
    return arrived && !this.session.rules.problems.length;
  }

  #edit(changes) {
    const { game, house_rules, options } = this.#mix;
    this.#draft = { game, house_rules, options, ...changes };
    this.#draw();
    this.#sending ??= this.#send();
  }

  async #send() {
    let arrived;
    for (let sent = null; sent !== this.#draft;) {
      sent = this.#draft;
      arrived = Boolean(await this.session.ask("mix", { mix: sent }).catch(complain));
    }
    this.#sending = this.#draft = null;
    this.#draw();
    return arrived;
  }

  #choose(name, wanted) {
    const others = this.#mix.house_rules.filter((other) => other !== name);
    this.#edit({ house_rules: wanted ? [...others, name] : others });
  }

  #suiting(game) {
    return this.#catalog.house_rules.filter((rule) => rule.games.includes(game));
  }

  #chooseGame(game) {
    const suiting = this.#suiting(game).map((rule) => rule.name);
    this.#edit({
      game,
      house_rules: this.#mix.house_rules.filter((name) => suiting.includes(name)),
      options: {},
    });
  }

  #draw() {
    if (!this.#catalog) return;
    const { rules } = this.session;
    const { game } = this.#mix;
    const pasted = rules.mix.source;
    const games = pasted
      ? [{ name: game, title: rules.title, text: "Written in the workshop." }]
      : this.#catalog.games;
    sync(
      this.#games,
      games.map(({ name, title }) => h("option", { value: name }, title)),
    );
    this.#games.value = game;
    this.#games.disabled = pasted || !this.#hosting;
    this.#about.textContent = games.find(({ name }) => name === game)?.text ?? "";
    const read = h("button.button", { onclick: () => rulebookSheet(this.session.rules) }, "Read the rules");
    sync(this.#links, !rules.problems.length && [read, mixDownload(this.session)]);
    this.#drawHouseRules(this.#suiting(game));
    sync(
      this.#options,
      rules.options.map((option) => this.#option(option)),
    );
    this.#options.parentNode.hidden = !rules.options.length;
    for (const input of this.#options.querySelectorAll("[name]")) {
      const value =
        this.#mix.options[input.name] ?? rules.options.find(({ name }) => name === input.name).default;
      if (input.type === "checkbox") input.checked = value;
      else if (input !== document.activeElement) input.value = value;
    }
  }

  #drawHouseRules(offered) {
    const chosen = this.#mix.house_rules;
    const sought = this.#filter.value.trim().toLowerCase();
    const shown = offered.filter((rule) =>
      this.#hosting
        ? `${rule.title} ${rule.text}`.toLowerCase().includes(sought)
        : chosen.includes(rule.name),
    );
    const nothing = this.#hosting && sought ? "No rule has those words." : "None.";
    this.#filter.hidden = !this.#hosting || !offered.length;
    sync(
      this.#houseRules,
      shown.length ? shown.map((rule) => this.#houseRule(rule)) : h("p.hint", {}, nothing),
    );
    // The list is long, so what is ticked in it is mostly out of sight.
    sync(
      this.#chosen,
      this.#hosting && offered.filter(({ name }) => chosen.includes(name)).map((rule) => this.#ticked(rule)),
    );
    for (const box of this.#houseRules.querySelectorAll("input"))
      box.checked = chosen.includes(box.value) || this.#comesAlong(box.value);
  }

  /** Whether the game, or another house rule, brings this one with it. */
  #comesAlong(name) {
    return this.session.rules.included.includes(name);
  }

  #ticked({ name, title }) {
    return h(
      "button.ticked",
      {
        class: this.session.rules.at_fault.includes(name) && "at-fault",
        "aria-label": `Drop ${title}`,
        "data-rule": name,
        onclick: () => this.#choose(name, false),
      },
      title,
      icon("close"),
    );
  }

  #houseRule({ name, title, text }) {
    const onchange = (event) => this.#choose(name, event.target.checked);
    return h(
      "label.choice",
      { class: this.session.rules.at_fault.includes(name) && "at-fault" },
      h("input", {
        type: "checkbox",
        value: name,
        "data-key": name,
        disabled: !this.#hosting || this.#comesAlong(name),
        onchange,
      }),
      h("span", {}, h("b", {}, title), h("small", {}, text)),
    );
  }

  #option({ name, label, text, choices, min, max, default: usual }) {
    const set = (value) => this.#edit({ options: { ...this.#mix.options, [name]: value } });
    const control = (tag, attributes, read, ...children) =>
      h(
        tag,
        {
          name,
          disabled: !this.#hosting,
          onchange: ({ target }) => target.reportValidity() && set(read(target)),
          ...attributes,
        },
        children,
      );
    const input = choices
      ? control(
          "select",
          {},
          (select) => select.value,
          choices.map((choice) => h("option", {}, choice)),
        )
      : typeof usual === "boolean"
        ? control("input", { type: "checkbox" }, (box) => box.checked)
        : control("input", { type: "number", required: true, min, max }, (field) => field.valueAsNumber);
    return h("label.setting", {}, h("span", {}, h("b", {}, label), h("small", {}, text)), input);
  }
}
