// Reports what the user does in Browse mode. It speaks through the isolated world's console, behind a
// token that the page's scripts cannot see, and it hears only real input.
(token) => {
  "use strict";
  const CONTROLS = "a, button, summary, label, input, [onclick], [role=button], [role=tab], [role=option], [role=menuitem]";
  const PRESSED = ["button", "submit", "reset", "image", "checkbox", "radio"];
  const NEVER_KEPT = /one-time-code|cc-/;
  const log = console.debug.bind(console);
  let typedIn = null;
  let pending = null;
  let enteredAt = -1000;
  let scrolled = null;

  const send = (event) => log(token + JSON.stringify(event));
  const isField = (element) =>
    element.isContentEditable ||
    element instanceof HTMLTextAreaElement ||
    (element instanceof HTMLInputElement && !PRESSED.includes(element.type));

  // The page as it is before it reacts, since the element may be gone afterwards.
  const about = (action, element) => ({ action, frame: pluckSnapshot.write(), node: pluckSnapshot.numberOf(element) });

  function on(type, hear) {
    addEventListener(type, (event) => event.isTrusted && hear(event.composedPath()[0], event), true);
  }

  function clickOn(element) {
    const control = element.closest(CONTROLS) ?? element.closest("svg") ?? element;
    const box = control.control ?? control;
    return { ...about("click", control), toggles: ["checkbox", "radio"].includes(box.type) };
  }

  on("pointerdown", (element, event) => {
    pending = scrolled = null;
    if (event.button || !(element instanceof Element) || element.closest("select")) return;
    if (isField(element) && !element.readOnly) return;
    if (isField(element.closest("label")?.control ?? document.documentElement)) return;
    typedIn = null;
    if (element.closest(CONTROLS) || getComputedStyle(element).cursor === "pointer") send(clickOn(element));
    else pending = { event: clickOn(element), changes: pluckSnapshot.changes() };
  });

  on("click", (element, event) => {
    const byKey = event.detail === 0 && event.timeStamp - enteredAt > 100 && element.matches?.(":focus-visible");
    if (byKey) send(clickOn(element));
    // A click on something plain counts only if the page answers it.
    const plain = pending;
    if (plain) setTimeout(() => pluckSnapshot.changes() > plain.changes && send(plain.event), 250);
    pending = null;
  });

  on("focusin", (element) => pluckSnapshot.isPassword(element));

  on("input", (element) => {
    if (element instanceof HTMLSelectElement) {
      send({ ...about("choose", element), text: element.selectedOptions[0]?.label.trim() ?? "" });
    } else if (isField(element) && element.type !== "file" && !NEVER_KEPT.test(element.autocomplete ?? "")) {
      const first = typedIn !== element;
      typedIn = element;
      send({
        ...(first ? about("type", element) : { action: "type" }),
        text: (element.value ?? element.textContent).toWellFormed(),
        password: pluckSnapshot.isPassword(element) ? `${window.origin}/` : null,
      });
    }
  });

  on("keydown", (element, event) => {
    if (event.key !== "Enter" || event.isComposing || !(element instanceof HTMLInputElement)) return;
    [enteredAt, typedIn, scrolled] = [event.timeStamp, null, null];
    send(about("enter", element));
  });

  // Scrolling is a step only where it makes the page grow.
  on("scroll", (target) => {
    const box = target === document ? document.scrollingElement : target;
    if (box && box !== scrolled?.box) scrolled = { box, height: box.scrollHeight };
  });
  setInterval(() => {
    if (!scrolled || scrolled.box.scrollHeight < scrolled.height + 100) return;
    scrolled = typedIn = null;
    send({ action: "scroll" });
  }, 200);
}
