// While presenting, a clicker's keys press the Back and Next buttons.

/** @type {Record<string, string>} */
const BUTTONS = { PageDown: "next", ArrowRight: "next", PageUp: "back", ArrowLeft: "back" };

addEventListener("keydown", (event) => {
  const button = document.querySelector(`.st-key-remote .st-key-step-${BUTTONS[event.key]} button`);
  // Arrow keys belong to a handle, slider or cell that has the focus.
  const taken = event.key.startsWith("Arrow") && document.activeElement?.matches("input, [role=slider]");
  if (!(button instanceof HTMLElement) || taken || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  button.click();
});

export {};
