// The front page: one click to play, or a table to invite others to.

import { openTable, request } from "./api.js";
import { card, styleDeck } from "./cards.js";
import { byId, h } from "./dom.js";
import { recall, remember, seats } from "./memory.js";
import { complain, toast } from "./overlays.js";

const offered = request("catalog").then(showCatalog, complain);
const [name, game] = [byId("name"), byId("game")];
name.value = recall("name", "");

byId("begin").addEventListener("submit", async (event) => {
  event.preventDefault();
  const bots = event.submitter?.value !== "friends";
  const typed = name.value.trim();
  if (!typed && !bots) {
    name.focus();
    return toast("Give a name first, so that the others know who you are.");
  }
  remember("name", typed);
  event.target.inert = true;
  await offered;
  remember("game", game.value);
  await openTable(typed || "You", { game: game.value }, bots).catch(complain);
  event.target.inert = false;
});

const recent = seats().slice(0, 4);
byId("recent").hidden = !recent.length;
byId("recent").append(
  h("h2", {}, "Back to your tables"),
  ...recent.map(({ table, title }) => h("a.row-link", { href: `/t/${table}` }, title)),
);

function showCatalog(catalog) {
  name.maxLength = catalog.name_length;
  const last = recall("game", "");
  game.append(
    ...catalog.games.map((entry) =>
      h("option", { value: entry.name, selected: entry.name === last }, entry.title),
    ),
  );
  styleDeck(catalog.sample);
  byId("hero").append(
    ...catalog.sample.map((face, at, all) => h("span", { "--at": at - (all.length - 1) / 2 }, card(face))),
  );
}
