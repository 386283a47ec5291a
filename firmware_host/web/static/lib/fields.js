// Labelled form fields.

import { h } from "./dom.js";

export const field = (label, props) =>
  h("label.field", h("span", label), h("input", { autocomplete: "off", ...props }));

export const numberField = (label, name, value, min, max) =>
  field(label, { name, value, min, max, type: "number", inputmode: "numeric", required: true });

/** `options` are [value, words] pairs. */
export function selectField(label, options, chosen, props) {
  const items = options.map(([value, words]) =>
    h("option", { value, selected: value === chosen }, words),
  );
  return h("label.field", h("span", label), h("select", { "aria-label": label, ...props }, items));
}

/** Radio buttons large enough for a thumb. `options` are [value, view] pairs. */
export function choices(label, name, options, chosen, props = {}) {
  const items = options.map(([value, view]) =>
    h(
      "label.choice",
      h("input", { type: "radio", name, value, checked: value === chosen }),
      h("span", view),
    ),
  );
  return h("fieldset.choices", props, h("legend", label), items);
}

export const tickBox = (label, props) =>
  h("label.tick", h("input", { type: "checkbox", ...props }), label);

/** A phone's number pad has no colon, so minutes and seconds get a field each. */
export function timeFields(ms) {
  const seconds = Math.ceil(ms / 1000);
  return h(
    ".pair",
    numberField("Minutes", "minutes", Math.floor(seconds / 60), 0, 99),
    numberField("Seconds", "seconds", seconds % 60, 0, 59),
  );
}

export const timeFrom = ({ minutes, seconds }) =>
  `${Number(minutes)}:${String(Number(seconds)).padStart(2, "0")}`;
