// What this browser remembers: a name, its seats, and the workshop's draft.

const MOST_SEATS = 200;

export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(`unorules.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(`unorules.${key}`, JSON.stringify(value));
  } catch {
    // With storage turned off, `seatLink` is the way back to a seat.
  }
}

/** Each {table, token, title}, the newest first. */
export const seats = () => recall("seats", []);

const othersThan = (table) => seats().filter((seat) => seat.table !== table);

export const keepSeat = (seat) => remember("seats", [seat, ...othersThan(seat.table)].slice(0, MOST_SEATS));

export const forgetSeat = (table) => remember("seats", othersThan(table));

/** The token stands after the #, which a browser never sends. */
export const seatLink = ({ table, token }) => `/t/${table}#${token}`;

/** The token for a table. One that came in the address is taken out of it, so that the address can be shared. */
export function claimToken(table) {
  const token =
    location.hash.slice(1) || seats().find((seat) => seat.table === table)?.token || history.state;
  history.replaceState(token, "", location.pathname);
  return token ?? "";
}
