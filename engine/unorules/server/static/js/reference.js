// The names that a rule can use, as `uno names` lists them.

import { h, prose, sync } from "./dom.js";
import { sheet } from "./overlays.js";

export function referenceSheet(names) {
  const list = h("div.stack");
  const search = h("input", { type: "search", placeholder: "Find a name", "aria-label": "Find a name" });
  const entry = ({ form, about }) => [h("dt", {}, h("code", {}, form)), h("dd", {}, prose(about))];
  search.oninput = () => {
    const sought = search.value.trim().toLowerCase();
    const sections = Object.entries(names).flatMap(([heading, group]) => {
      const found = group.filter(({ form, about }) => `${form} ${about}`.toLowerCase().includes(sought));
      const section = h("section.rulebook", {}, h("h3", {}, prose(heading)), h("dl", {}, found.map(entry)));
      return found.length ? section : [];
    });
    sync(list, sections.length ? sections : h("p.hint", {}, "No name has those words."));
  };
  search.oninput();
  sheet("What a rule can use", search, list).classList.add("reference");
  search.focus();
}
