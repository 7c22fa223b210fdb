// Opens networks, and changes the plan that all views show.

import { linkName } from "../model/network.js";
import { kept, state } from "../state.js";
import { button, byName, fill, form, labelled, select } from "../ui/controls.js";
import { box, element, problem } from "../ui/dom.js";

/** @import {Network} from "../types.js" */
/** @import {Session} from "./session.js" */

/** @param {Session} session */
export function toolbar(session) {
  const { menu } = session;
  const trouble = box("stack");
  /** @param {File | string | undefined} source */
  async function open(source) {
    trouble.replaceChildren();
    if (source) await session.open(source).catch((error) => trouble.append(problem(error)));
  }

  const file = element("input", { type: "file", hidden: "" });
  file.addEventListener("change", () => open(file.files?.[0]).then(() => (file.value = "")));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
  const name = element("input", { type: "text", list: "networks", placeholder: "torus:8x8" });
  kept("name", name);
  const known = element(
    "datalist",
    { id: "networks" },
    ...menu.networks.map((each) => new Option(each)),
  );
  name.addEventListener("input", (event) => {
    const fromList = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
    if (fromList && menu.networks.includes(name.value)) open(name.value);
  });

  const schemes = select(menu.schemes, undefined, (scheme) => session.change({ scheme }));
  const buffers = select(menu.buffers, undefined, (model) => session.change({ buffers: model }));
  const classes = select(menu.classes, undefined, (rule) => session.change({ classes: rule }));
  const backups = element("input", { type: "checkbox" });
  backups.addEventListener("change", () =>
    session.change({ protect: backups.checked ? "links" : "none" }),
  );
  const links = select([], undefined, (link) => state.set({ link }));
  const installed = button("Installed plan", () => session.openOwn());
  const copy = element("p", { class: "caption" });
  const failed = box("controls");
  const row = form(
    () => open(name.value.trim()),
    button("Open file…", () => file.click()),
    ...(menu.controller ? [installed] : []),
    labelled("or", name),
    labelled("Scheme", schemes),
    labelled("Buffers", buffers),
    labelled("Classes", classes),
    labelled("Backups", backups),
    labelled("Link", links),
    button("Fail", () => links.value && session.toggleLink(Number(links.value))),
    file,
    known,
  );
  name.ariaLabel = "Bundled network or generator";
  links.classList.add("narrow");

  return {
    element: box("", row, failed, copy, trouble),
    /** @param {Network | undefined} network the one that is open */
    show(network) {
      const { choice } = session;
      for (const list of [schemes, buffers, classes, backups, links]) list.disabled = !choice;
      if (name !== document.activeElement) name.value = state.get("name") ?? "";
      const follows = ["network", "scheme", "buffers", "classes", "protect"].every(
        (key) => !state.get(key),
      );
      installed.ariaPressed = String(follows);
      copy.textContent =
        menu.controller && !follows
          ? "This is not the installed plan, and nothing done here reaches a switch."
          : "";
      failed.hidden = !choice?.failed.length;
      if (!choice || !network) return;
      fill(schemes, [...new Set([...menu.schemes, choice.scheme])], choice.scheme);
      [buffers.value, classes.value] = [choice.buffers, choice.classes];
      backups.checked = choice.protect === "links";
      const items = network.links.map((_, link) => ({
        value: link,
        text: linkName(network, link),
      }));
      const down = [...network.down, ...choice.failed];
      const working = items.filter((item) => !down.includes(item.value));
      fill(
        links,
        working.sort((a, b) => byName(a.text, b.text)),
      );
      if (working.some((item) => item.value === state.number("link")))
        links.value = String(state.get("link"));
      failed.replaceChildren(
        ...choice.failed.map((link) =>
          button(
            `Mend ${items[link]?.text ?? link}`,
            () => session.toggleLink(link),
            "quiet failed",
          ),
        ),
      );
    },
  };
}
