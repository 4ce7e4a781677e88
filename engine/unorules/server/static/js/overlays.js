// What appears over a page: passing remarks, and sheets that wait to be closed.

import { h, iconButton, prose } from "./dom.js";

const toasts = document.body.appendChild(h("div.toasts", { role: "alert" }));

export function toast(content, seconds = 5) {
  const note = h("div.toast", {}, content);
  // An open sheet covers the rest of the page.
  const home = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (toasts.parentNode !== home) home.append(toasts);
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), seconds * 1000);
}

export const clearToast = () => toasts.replaceChildren();

export const complain = (error) => toast(h("span", {}, prose(error.message)));

export function sheet(title, ...content) {
  const close = () => dialog.close();
  const dialog = h(
    "dialog.sheet",
    {
      "aria-label": title,
      onclick: (event) => event.target === dialog && close(),
      onclose: () => {
        if (dialog.contains(toasts)) document.body.append(toasts);
        dialog.remove();
      },
    },
    h("header", {}, h("h2", {}, title), iconButton("close", "Close", close)),
    h("div.sheet-body.stack", { tabindex: 0 }, content),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export const closeSheets = () =>
  document.querySelectorAll("dialog[open]").forEach((dialog) => dialog.close());
