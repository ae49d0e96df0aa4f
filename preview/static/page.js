// Keeps the page in step with the server, replacing only what has changed.
import { element, entry, find } from "./dom.js";
import { fillOption, openCommand, perform } from "./forms.js";
import { updateTimes } from "./markdown.js";
import { drawMessage } from "./message.js";
import { go, request, state } from "./state.js";

const POLL_MS = 250;
const PLACE_MARKS = { channel: "#", thread: "↳", archived: "💤", locked: "🔒", dm: "✉" };
const box = find("#text");
let drawn = new Map(); // by message id: its node, and the data that the node was drawn from

function tabs(nav, items, draw) {
  const source = JSON.stringify([items, state.view.seat, state.view.place]);
  if (nav.source !== source) nav.replaceChildren(...items.map(draw));
  nav.source = source;
}

function tab(changes, name, detail) {
  const isCurrent = Object.entries(changes).every(([key, value]) => state.view[key] === value);
  const properties = { ariaPressed: String(isCurrent), onclick: () => go(changes) };
  return element("button", properties, element("span", {}, name), element("small", {}, detail));
}

function drawHeader({ seats, places, locale, server_locale }) {
  tabs(find("#seats"), seats, ({ name, role, pings }) =>
    tab({ seat: name }, name, `${role} 🔔${pings}`),
  );
  tabs(find("#places"), places, ({ id, name, kind, messages }) =>
    tab({ place: id }, `${PLACE_MARKS[kind]} ${name}`, String(messages)),
  );
  for (const [id, value] of Object.entries({ language: locale, server_language: server_locale })) {
    const select = find(`#${id}`);
    if (select.source !== value) select.value = select.source = value;
  }
}

async function drawMessages({ messages, seat, locale, places }) {
  const context = [seat, locale, places.map((place) => place.name)];
  const next = new Map();
  for (const message of messages) {
    const source = JSON.stringify([message, context]);
    const old = drawn.get(message.id);
    next.set(message.id, old?.source === source ? old : { source, node: drawMessage(message) });
  }
  // A new picture is loaded before it takes the old one's place, so that nothing flickers.
  const nodes = [...next.values()].map((each) => each.node);
  const fresh = nodes.filter((node) => !node.isConnected);
  const pictures = fresh.flatMap((node) => [...node.querySelectorAll("img")]);
  await Promise.allSettled(pictures.map(loaded));
  const list = find("#messages");
  for (const [id, { node }] of drawn) if (next.get(id)?.node !== node) node.remove();
  nodes.forEach((node, index) => {
    if (list.children[index] !== node) list.insertBefore(node, list.children[index] ?? null);
  });
  drawn = next;
}

// Browsers put off decoding in a hidden tab, where nothing can flicker anyway.
const loaded = (picture) => document.hidden || picture.decode();

function listCommands() {
  // In "/move play:13/7", the split gives "move", "play" and "13/7".
  const [command, ...options] = box.value.slice(1).split(/\s+([\p{L}_]+):/u);
  const typed = box.value.startsWith("/") && command.trim().toLowerCase();
  const starts = ({ name, label }) => name.startsWith(typed) || label.startsWith(typed);
  const exact = ({ name, label }) => Number(name === typed || label === typed);
  const found = typed === false ? [] : state.view.commands.filter(starts);
  const pick = (picked) => {
    setText("");
    find("main").scrollTop = 0;
    openCommand(picked);
    for (let at = 0; at < options.length; at += 2) fillOption(picked, options[at], options[at + 1]);
  };
  found.sort((a, b) => exact(b) - exact(a) || a.label.localeCompare(b.label));
  find("#commands").replaceChildren(
    ...found.map((each) => entry(`/${each.label}`, each.description, () => pick(each))),
  );
}

function setText(text) {
  box.value = text;
  listCommands();
}

async function refresh() {
  const before = state.view;
  const view = (state.view = await request(`view?${location.hash.slice(1)}`));
  await drawMessages(view);
  drawHeader(view);
  updateTimes();
  if (["seat", "place", "locale"].some((key) => before?.[key] !== view[key])) {
    find("main").scrollTop = 0; // the bottom, because the column is reversed
    find("#notice").textContent = "";
    listCommands();
  }
}

box.oninput = listCommands;
find("#slash").onclick = () => setText(box.value.startsWith("/") ? "" : "/");
find("#chat").onsubmit = (event) => {
  event.preventDefault();
  if (box.value.startsWith("/")) {
    const first = find("#commands .entry");
    if (first && box.value.trim() !== "/") first.click();
    else find("#notice").textContent = "This seat has no such command here.";
  } else if (box.value.trim()) {
    perform({ say: box.value });
    setText("");
  }
};
for (const select of document.querySelectorAll("#languages select")) {
  select.onchange = () => perform({ [select.id]: select.value });
}

let wake = () => {};
addEventListener("hashchange", () => wake());
addEventListener("acted", () => wake());
for (;;) {
  const pause = new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, POLL_MS);
  });
  await refresh().catch((error) => (find("#notice").textContent = error.message));
  await pause;
}
