// What PagePluck can ask of a frame. Every frame gets each call; one that does not hold the element answers null.
var pluck = (() => {
  "use strict";
  const { find, isPassword } = pluckSnapshot;
  let answer = {};
  let parsed = false;
  let leaving = false;

  addEventListener("pagepluck-answer", (event) => (answer = JSON.parse(event.detail)));
  addEventListener("DOMContentLoaded", () => (parsed = true));
  // Heard first and stopped here, so that no page can ask "Leave this site?".
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), true);
  window.navigation?.addEventListener("navigate", (event) => {
    leaving = !event.destination.sameDocument && event.downloadRequest === null;
  });
  for (const end of ["navigatesuccess", "navigateerror"]) {
    window.navigation?.addEventListener(end, () => (leaving = false));
  }

  function ask(question) {
    answer = {};
    dispatchEvent(new CustomEvent("pagepluck-question", { detail: question }));
    return answer;
  }

  const parentOf = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host;

  function isUsable(element) {
    const off = ":disabled, [aria-disabled=true], .disabled, [class*='-disabled'], [class*='_disabled']";
    const closest = element.closest(off);
    // A page-wide class such as "animations-disabled" says nothing of one button.
    const isOff = closest && (closest === element || closest === element.parentElement);
    const shown = [element, ...(element.labels ?? [])].some((e) => e.checkVisibility({ visibilityProperty: true }));
    return element.isConnected && shown && !isOff && !element.closest("button:disabled");
  }

  function fire(element, Kind, type, details = {}) {
    return element.dispatchEvent(new Kind(type, { bubbles: true, cancelable: true, composed: true, ...details }));
  }

  function click(element) {
    element.scrollIntoView({ block: "nearest", behavior: "instant" });
    element.closest("a[target=_blank], form[target=_blank]")?.setAttribute("target", "_self");
    const box = element.getBoundingClientRect();
    const at = { clientX: box.x + box.width / 2, clientY: box.y + box.height / 2, view: window, detail: 1 };
    // A real click lands on the innermost element, and that may be the one that listens.
    const hit = element.getRootNode().elementFromPoint(at.clientX, at.clientY);
    const target = element.contains(hit) ? hit : element;
    const pointer = { ...at, pointerType: "mouse", isPrimary: true };
    fire(target, PointerEvent, "pointerdown", pointer);
    fire(target, MouseEvent, "mousedown", at);
    element.focus?.({ preventScroll: true });
    fire(target, PointerEvent, "pointerup", pointer);
    fire(target, MouseEvent, "mouseup", at);
    fire(target, PointerEvent, "click", pointer);
  }

  function type(element, text) {
    element.focus();
    fire(element, KeyboardEvent, "keydown", { key: text.slice(-1) });
    if (element.isContentEditable) element.textContent = text;
    else element.value = text;
    fire(element, InputEvent, "input", { inputType: "insertText", data: text });
    fire(element, KeyboardEvent, "keyup", { key: text.slice(-1) });
    fire(element, Event, "change");
  }

  function choose(element, text) {
    const options = [...(element.options ?? [])];
    const option = options.find((o) => o.label.trim() === text) ?? options.find((o) => o.value === text);
    if (!option) return false;
    option.selected = true;
    fire(element, Event, "input");
    fire(element, Event, "change");
  }

  function enter(element) {
    const key = { key: "Enter", code: "Enter", keyCode: 13, which: 13 };
    const unhandled =
      fire(element, KeyboardEvent, "keydown", key) && fire(element, KeyboardEvent, "keypress", { ...key, charCode: 13 });
    fire(element, KeyboardEvent, "keyup", key);
    if (!unhandled || !element.form) return;
    const button = [...element.form.elements].find((field) => field.type === "submit");
    if (button) click(button);
    else HTMLFormElement.prototype.requestSubmit.call(element.form);
  }

  const scrolls = (box) =>
    box.scrollHeight > box.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(box).overflowY);

  function scrollersAround(element) {
    const found = [];
    for (let box = element; box; box = parentOf(box)) if (scrolls(box)) found.push(box);
    return [...found, document.scrollingElement ?? document.documentElement];
  }

  function largestScroller() {
    const area = (box) => box.clientWidth * box.clientHeight;
    const root = document.scrollingElement ?? document.documentElement;
    if (root.scrollHeight > root.clientHeight + 1) return root;
    return [...document.querySelectorAll("*")].filter(scrolls).sort((a, b) => area(b) - area(a))[0] ?? root;
  }

  // Goes down by a screen, or as far as brings `row` to the top: never past a row that has not been seen.
  function scrollPast(row) {
    const boxes = scrollersAround(row);
    for (const box of boxes) {
      const before = box.scrollTop;
      const edge = box === boxes.at(-1) ? 0 : box.getBoundingClientRect().top;
      const distance = Math.max(row.getBoundingClientRect().top - edge, box.clientHeight * 0.8);
      box.scrollBy({ top: distance, behavior: "instant" });
      if (box.scrollTop > before + 0.5) return true;
    }
    // At the very end, or on a page too short to scroll, a reader would still turn the wheel.
    fire(row, WheelEvent, "wheel", { deltaY: 120 });
    boxes.forEach((box) => (box === boxes.at(-1) ? fire(document, Event, "scroll") : box.dispatchEvent(new Event("scroll"))));
    return false;
  }

  const actions = { click, type, choose, enter, wait() {} };
  let frames = 0;
  let framesWanted = 0;

  // Scroll and intersection events come with the next painted frames, however long a busy machine takes.
  function awaitFrames() {
    const idle = frames === framesWanted;
    framesWanted = frames + 3;
    const count = () => ++frames < framesWanted && requestAnimationFrame(count);
    if (idle) requestAnimationFrame(count);
  }
  if (window === top) addEventListener("load", awaitFrames);

  const calls = {
    snapshot: pluckSnapshot.write,
    state() {
      const { shadows = 0, events = 0, requests = 0, timers = 0, failure = null } = ask("activity");
      return {
        document: pluckSnapshot.id,
        url: location.href,
        status: performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0,
        reading: !parsed && document.readyState === "loading",
        changes: pluckSnapshot.changes() + shadows,
        events,
        requests: requests + leaving + !(parsed || document.readyState === "complete"),
        timers: timers + (document.readyState !== "complete") + (frames < framesWanted),
        failure,
      };
    },
    responses: () => JSON.parse(`[${ask("responses").taken ?? ""}]`),
    storage() {
      if (window !== top || !/^https?:/.test(window.origin)) return null;
      return [window.origin, Object.fromEntries(Object.entries(localStorage).filter((pair) => pair.join().isWellFormed()))];
    },
    forgetTimers: () => void ask("forgetTimers"),
    forgetRequests: () => void ask("forgetRequests"),
    usable: (numbers) => numbers.filter((n) => find(n) && isUsable(find(n))).map((n) => [n, window.origin, isPassword(find(n))]),
    act(number, action, text) {
      const element = find(number);
      if (!element?.isConnected) return null;
      awaitFrames();
      return actions[action](element, text) !== false;
    },
    scrollPast(numbers) {
      const rows = numbers.map(find).filter((row) => row?.isConnected);
      if (!rows.length) return null;
      const tops = new Map(rows.map((row) => [row, row.getBoundingClientRect().top]));
      awaitFrames();
      return scrollPast(rows.reduce((a, b) => (tops.get(b) >= tops.get(a) ? b : a)));
    },
    scrollToEnd() {
      if (window !== top) return null;
      const box = largestScroller();
      awaitFrames();
      box.scrollTo({ top: box.scrollHeight, behavior: "instant" });
      return true;
    },
    skip: (numbers) => numbers.map(find).filter(Boolean).forEach(pluckSnapshot.skip),
  };
  return (name, ...given) => JSON.stringify(calls[name](...given) ?? null);
})();
