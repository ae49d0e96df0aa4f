// Sends what a seat does, and opens the sheets that ask for more: menus, modals and options.
import { element, entry, find, withEmoji } from "./dom.js";
import { markdown } from "./markdown.js";
import { act, state } from "./state.js";

const dialog = find("dialog");

// A refusal is shown in the open sheet, which stays open, or else above the message box.
export async function perform(action) {
  const notice = dialog.open ? dialog.querySelector(".notice") : find("#notice");
  find("#notice").textContent = notice.textContent = "";
  document.body.ariaBusy = "true";
  try {
    const answer = await act(action);
    if (notice.closest("dialog")) dialog.close();
    if (answer.modal) openModal(answer.modal, answer.token);
    dispatchEvent(new Event("acted"));
  } catch (error) {
    notice.textContent = error.message;
  } finally {
    document.body.ariaBusy = "false";
  }
}

function openSheet(title, body, send) {
  const onsubmit = (event) => {
    event.preventDefault();
    send();
  };
  const buttons = [
    element("button.secondary", { type: "button", onclick: () => dialog.close() }, "Cancel"),
    send && element("button.primary", {}, "Submit"),
  ];
  dialog.replaceChildren(
    element(
      "form",
      { onsubmit },
      element("h2", {}, title),
      element("div.list", {}, body),
      element("p.notice", { role: "alert" }),
      element("div.row", {}, buttons),
    ),
  );
  dialog.showModal();
  dialog.querySelector(".list :is(input, select, textarea, button)")?.focus();
}

function field(label, description, input) {
  const hint = description && element("small", {}, description);
  return element("label.field", {}, element("b", {}, label), hint, input);
}

// Each of these inputs is a node to show and a function that reads its value.
function checkList({ options, custom_id, type, max_values }) {
  const kind = (max_values ?? (type === 22 ? 2 : 1)) > 1 ? "checkbox" : "radio";
  const boxes = options.map(({ value, default: checked }) =>
    element("input", { type: kind, name: custom_id, value, checked }),
  );
  const node = options.map((option, index) => {
    const hint = option.description && element("small", {}, option.description);
    return element("label.entry", {}, boxes[index], element("span", {}, withEmoji(option)), hint);
  });
  return { node, read: () => boxes.filter((box) => box.checked).map((box) => box.value) };
}

function modalInput(data) {
  if (data.type === 10) return { node: element("div.text", {}, markdown(data.content)) };
  const input = data.component ?? data.components[0];
  const label = data.label ?? input.label;
  if (input.options) {
    const list = checkList(input);
    return { ...list, node: [field(label, data.description), list.node] };
  }
  if (input.type === 23) {
    const box = element("input", { type: "checkbox", checked: input.default });
    return { node: field(label, data.description, box), read: () => box.checked };
  }
  const box = element(input.style === 2 ? "textarea" : "input", {
    value: input.value,
    placeholder: input.placeholder,
    required: input.required ?? true,
    minLength: input.min_length,
    maxLength: input.max_length,
  });
  return { node: field(label, data.description, box), read: () => box.value };
}

function openModal(modal, token) {
  const inputs = modal.components.map(modalInput);
  const values = () => inputs.filter((input) => input.read).map((input) => input.read());
  const nodes = inputs.map((input) => input.node);
  openSheet(modal.title, nodes, () => perform({ submit: token, values: values() }));
}

export function openMenu(menu, tap) {
  const title = menu.placeholder ?? "Make a selection";
  const { min_values: least = 1, max_values: most = 1 } = menu;
  if (most === 1) {
    const pick = (each) => entry(withEmoji(each), each.description, () => tap([each.value]));
    return openSheet(title, menu.options.map(pick));
  }
  const { node, read } = checkList(menu);
  openSheet(title, node, () => {
    if (read().length >= least && read().length <= most) tap(read());
    else dialog.querySelector(".notice").textContent = `Pick ${least} to ${most}.`;
  });
}

// The [value, label] pairs that an option is limited to, if it is.
function fixedChoices(option) {
  const { users, places } = state.view;
  if (option.type === 5) return Object.entries({ true: "True", false: "False" });
  if (option.type === 6 || option.type === 9) return Object.entries(users);
  if (option.type === 7) return places.filter((p) => p.kind !== "dm").map((p) => [p.id, p.name]);
  return option.choices.map((choice) => [choice.value, choice.label]);
}

function optionInput(option, suggest) {
  const { name, required } = option;
  const label = option.label + (required ? " *" : "");
  const choices = fixedChoices(option).map(([value, text]) => element("option", { value }, text));
  if (choices.length) {
    const select = element("select", { name, required }, element("option"), choices);
    return { node: field(label, option.description, select), read: () => select.value };
  }
  const box = element("input", { name, required, autocomplete: "off" });
  const suggestions = element("div.suggestions");
  let picked; // as in a chat client, the box shows a suggestion's label and sends its value
  let asked = 0;
  const pick = (choice) => {
    [picked, box.value] = [choice, choice.label];
    suggestions.replaceChildren();
  };
  if (option.autocomplete) {
    box.onfocus = box.oninput = async () => {
      const turn = ++asked;
      const { choices } = await suggest(name).catch(() => ({ choices: [] }));
      if (turn !== asked) return;
      suggestions.replaceChildren(...choices.map((c) => entry(c.label, "", () => pick(c))));
    };
  }
  const read = () => (picked?.label === box.value ? picked.value : box.value);
  return { node: [field(label, option.description, box), suggestions], read };
}

export function openCommand({ name, label, options }) {
  if (!options.length) return perform({ command: name });
  const action = () => ({
    command: name,
    options: Object.fromEntries(options.map((each, index) => [each.name, inputs[index].read()])),
  });
  const suggest = (focused) => act({ ...action(), focused });
  const inputs = options.map((each) => optionInput(each, suggest));
  const nodes = inputs.map((input) => input.node);
  openSheet(`/${label}`, nodes, () => perform(action()));
}

// Fills in an option that was typed after its command. One that fits nothing is left to the user.
export function fillOption({ options }, typedName, typedValue) {
  const option = options.find(({ name, label }) => [name, label].includes(typedName));
  const input = option && dialog.querySelector(`[name="${option.name}"]`);
  if (!input) return;
  const text = typedValue.trim();
  const bare = (words) => words.replace(/^[@#]/, "").toLowerCase();
  const fits = (choice) => [choice.value, choice.text].map(bare).includes(bare(text));
  input.value = input.options ? ([...input.options].find(fits)?.value ?? "") : text;
}
