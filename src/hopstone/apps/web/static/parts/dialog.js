// A question that must be answered before going on.

import { button, freshId, h, put } from "../dom.js";
import { form } from "./forms.js";
import { problem } from "./waiting.js";

/** `act` runs when the button called `action` is pressed. If it fails, the dialog stays open and says why. */
export function dialog(title, content, { action, act, isGrave = false } = {}) {
  const [trouble, id] = [h("div"), freshId()];
  const confirm = action && h(isGrave ? "button.primary.grave" : "button.primary", action);
  const cancel = button("", action ? "Cancel" : "Close", () => element.close());

  async function submit() {
    confirm.disabled = true;
    try {
      await act();
      element.close();
    } catch (error) {
      put(trouble, problem(error));
      confirm.disabled = false;
    }
  }

  const body = form("", submit, h("h1", { id }, title), content, trouble, h("p.actions", cancel, confirm));
  const element = h("dialog", { "aria-labelledby": id, onclose: () => element.remove() }, body);
  document.body.append(element);
  element.showModal();
}
