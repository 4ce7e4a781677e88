// A table's page: the lobby until the match begins, and then the board.

import { Board } from "./board.js";
import { Connection } from "./connection.js";
import { byId, h } from "./dom.js";
import { Lobby } from "./lobby.js";
import { claimToken, forgetSeat, keepSeat } from "./memory.js";
import { closeSheets } from "./overlays.js";

const id = location.pathname.split("/")[2];

/** All that the page knows: the server's latest `rules` and `table`, and the way to ask for more. */
const session = { id, rules: null, table: null };
let screen = null;

function show(Screen) {
  if (screen instanceof Screen) return;
  screen = new Screen(session);
  closeSheets();
  byId("page").replaceChildren(screen.element);
}

function keep() {
  const { table, rules, connection } = session;
  if (!table.you) return;
  const title = `${rules.title}: ${table.seats.map((seat) => seat.name).join(", ")}`;
  keepSeat({ table: id, token: connection.token, title });
  history.replaceState(connection.token, "");
}

const handlers = {
  rules(message) {
    session.rules = message;
    screen?.update();
  },
  table(message) {
    message.seats.forEach((seat, number) => (seat.number = number));
    session.table = message;
    keep();
    show(message.started ? Board : Lobby);
    screen.update();
  },
  state: (message) => screen.receive(message),
  closed({ code, text }) {
    if (code === "no_table") forgetSeat(id);
    closeSheets();
    byId("page").replaceChildren(
      h(
        "main.notice.stack",
        {},
        h("p", { role: "alert" }, text),
        h("a.button.primary", { href: "/" }, "To the front page"),
      ),
    );
  },
};

session.connection = new Connection(id, claimToken(id), {
  onmessage: (message) => handlers[message.type](message),
  ononline: (online) => (byId("offline").hidden = online),
});
session.ask = (type, fields) => session.connection.ask(type, fields);
session.sit = async (name) => {
  session.connection.token = (await session.ask("sit", { name })).token;
  keep();
};
addEventListener("hashchange", () => location.reload());
