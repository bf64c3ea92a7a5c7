// Buttons in plain HTML that need no server: one prints the page, and one copies its text.
const SAID = 2000; // ms for which a button says that it has copied

addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  if ("print" in target.dataset) print();
  if (!target.dataset.copy) return;
  const label = (target.dataset.label ??= String(target.textContent));
  target.textContent = await navigator.clipboard.writeText(target.dataset.copy).then(() => "Copied", () => "Copy it by hand");
  setTimeout(() => (target.textContent = label), SAID);
});
