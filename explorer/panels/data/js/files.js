// Choosing the files, and what each is taken for.

import { button, fold, h } from "../../kit/js/dom.js";
import { refill } from "./choices.js";
import { offerButton } from "./offers.js";
import { inForce } from "./question.js";

const SLOTS = {
  edges: ["Network", "An edge list, a matrix, a graph file or a table of points"],
  nodes: ["Node table", "Optional: an id, a class and features for each node"],
  features: ["Features", "Optional: a table or a matrix with a row for each node"],
};
const USES = { edges: "network", nodes: "node table", features: "features", points: "points" };
const MAX_BYTES = 250 * 2 ** 20;
const baseName = (path) => path.split("/").at(-1);

export function files(host) {
  if (host.get("offline")) return h("p.ex-note", {}, "Loading other files needs a kernel.");
  const status = h("span.ex-note", { role: "status" });
  let sending = false;

  async function send(chosen, slot) {
    if (!chosen.length || !host.live || sending) return;
    const huge = chosen.find((file) => file.size > MAX_BYTES);
    if (huge) return host.fail(`${huge.name} is over the limit of 250 MB. Load a part of it, or build the network in Python.`);
    sending = each.open = true;
    try {
      for (const file of chosen) {
        const size = file.size > 2 ** 20 ? ` (${Math.round(file.size / 2 ** 20)} MB)` : "";
        status.textContent = `Sending ${file.name}${size}…`;
        await host.upload("upload", { name: file.name }, file);
      }
    } catch {
      host.fail("The browser could not read that. Choose files, not a folder. Or upload them with Jupyter's own file browser, and pick them from the server.");
    }
    host.act("place", { slot });
  }

  const slots = Object.keys(SLOTS).map((slot) => card(host, slot, send));
  const all = picker("Choose files", true, (chosen) => send(chosen));
  const each = fold("Each file, and the files on the server", h("div.ex-slots", {}, slots));
  const el = h("div.ex-drop", { role: "group", "aria-label": "Your files" },
    h("div.ex-row", {},
      host.kernelButton("Choose files…", () => all.click(), { class: "ex-button ex-primary" }), all,
      h("span", {}, "or drop them here: CSV, Excel, GraphML, GEXF, GML, Pajek, JSON and more."),
      status),
    each, inForce(host));
  onDrop(el, (chosen) => send(chosen));

  const show = (paths) => slots.forEach((slot) => slot.show(paths));
  host.model.on("msg:custom", ({ kind, paths }) => {
    if (kind === "listing") show(paths);
    if (kind === "placed") [sending, status.textContent] = [false, ""];
  });
  host.watch(["settings"], () => show());
  host.watch(["sheet"], ({ failed }) => {
    each.open ||= failed;
    show();
  });
  host.on("live", () => {
    [sending, status.textContent] = [false, ""];
    show();
  });
  host.act("list");
  return el;
}

/** One slot: the file in it, which a list of the server's files can change, and an upload. */
function card(host, slot, send) {
  const [title, hint] = SLOTS[slot];
  const choose = (path) => {
    const { [slot]: _, ...others } = host.settings.files;
    host.set({ files: path ? { ...others, [slot]: path } : others });
  };
  const list = h("select.ex-button", {
    "aria-label": `${title}: a file on the server`,
    onchange: () => choose(list.value),
    onfocus: () => host.act("list"),
  });
  const one = picker(`${title}: a file to upload`, false, (chosen) => send(chosen, slot));
  const upload = button("Upload", () => one.click(), { "aria-label": `Upload: ${title}` });
  const remove = button("✕", () => (choose(""), list.focus()), { "aria-label": `Remove: ${title}` });
  const note = h("span.ex-note");
  const heading = h("span.ex-title"), uses = h("span.ex-uses");
  const el = h("div.ex-slot", { "data-slot": slot }, heading,
    h("span.ex-joined", {}, list, upload, remove), one, note, uses);
  onDrop(el, (chosen) => send(chosen, chosen.length === 1 ? slot : undefined));

  let listed = [], drawn;
  el.show = (paths = listed) => {
    listed = paths;
    const { files, options } = host.settings;
    const path = files[slot];
    const shown = path && !paths.includes(path) ? [path, ...paths] : paths;
    if (drawn !== (drawn = shown.join("\n"))) { // refilling a list that is open would close it
      list.replaceChildren(h("option", { value: "" }, shown.length ? "On the server…" : "No files on the server"),
        ...shown.map((name) => h("option", { value: name }, name)));
    }
    list.value = path ?? "";
    const unused = options.points && slot !== "edges";
    list.disabled = upload.disabled = remove.disabled = !host.live;
    remove.hidden = !path;
    const sheet = host.get("sheet");
    const current = path && sheet?.files[slot] === path, blamed = Boolean(current) && sheet.blamed === slot;
    const loaded = current && files.edges && !sheet.failed && !sheet.saved;
    const use = options.points && slot === "edges" ? "points" : slot;
    heading.textContent = use === "points" ? "Points" : title;
    note.textContent = unused ? "Not used with a table of points" : !path ? hint
      : loaded ? `✓ Read ${baseName(path)}` : `${baseName(path)} ${blamed ? "needs your attention" : "is not loaded"}`;
    el.classList.toggle("ex-blamed", blamed);
    refill(uses, path && sheet?.saved !== "gone" && [h("span.ex-note", {}, "Use as"), Object.keys(USES).filter((to) => to !== use).map((to) =>
      offerButton(host, { words: USES[to], action: "move", arguments: { path, to } },
        { class: "ex-button ex-chip", "aria-label": `Use as ${USES[to]}: ${baseName(path)}` }))]);
  };
  return el;
}

function picker(label, multiple, onchoose) {
  const input = h("input", { type: "file", multiple, hidden: true, "aria-label": label });
  input.addEventListener("change", async () => {
    await onchoose([...input.files]);
    input.value = "";
  });
  return input;
}

function onDrop(el, ondrop) {
  for (const type of ["dragover", "dragleave", "drop"]) {
    el.addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation();
      el.classList.toggle("ex-over", type === "dragover");
      if (type === "drop") ondrop([...event.dataTransfer.files]);
    });
  }
}
