// What PagePluck can ask of a frame. Every frame gets each call; one that does not hold the element answers null.
var pluck = (() => {
  "use strict";
  const { find, isPassword } = pluckSnapshot;
  let answer = {};
  let parsed = false;
  let leaving = false;
  let navigating = false;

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

  // Opens a tab, and keeps what the tab before it showed.
  function tab(element) {
    const list = element.closest("[role=tablist], ul, ol, nav") ?? element.parentElement;
    for (let strip = list; strip && strip !== document.body; strip = parentOf(strip)) {
      const after = [];
      for (let next = strip; (next = next.nextElementSibling); ) {
        if (next.checkVisibility() && next.textContent.trim()) after.push(next);
      }
      const panels = after.filter((one) => one.matches("[role=tabpanel]") || one.querySelector("[role=tabpanel]"));
      if (!after.length) continue;
      pluckSnapshot.keep(strip, panels.length ? panels : after.slice(0, 1));
      break;
    }
    click(element);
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

  function openDialogs() {
    const dialogs = [...document.querySelectorAll("dialog, [role=dialog], [aria-modal=true]")];
    return dialogs.filter((one) => one.checkVisibility({ visibilityProperty: true }));
  }

  function closeDialog() {
    const dialog = openDialogs().at(-1);
    const button = dialog?.querySelector("button[aria-label^=close i], button[title^=close i]");
    if (button) return click(button);
    if (dialog instanceof HTMLDialogElement) return dialog.close();
    const key = { key: "Escape", code: "Escape", keyCode: 27, which: 27 };
    for (const type of ["keydown", "keyup"]) fire(dialog ?? document.activeElement ?? document.body, KeyboardEvent, type, key);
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

  // A list that draws its own scroll bar hides its overflow.
  function scrolls(box) {
    const overflow = box.scrollHeight - box.clientHeight;
    return overflow > 1 && (overflow > 100 ? /auto|scroll|hidden/ : /auto|scroll/).test(getComputedStyle(box).overflowY);
  }

  function lowestOf(numbers) {
    const rows = numbers.map(find).filter((row) => row?.isConnected);
    const tops = new Map(rows.map((row) => [row, row.getBoundingClientRect().top]));
    return rows.length ? rows.reduce((a, b) => (tops.get(b) >= tops.get(a) ? b : a)) : null;
  }

  // A virtual list leaves blank room for the rows that it has not drawn. This is how many would fit.
  function rowsBelow(row, isVirtual) {
    const { bottom, height } = row.getBoundingClientRect();
    const [scroller] = scrollersAround(row);
    if (!height || scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 2) return 0;
    let end = bottom;
    for (let part = parentOf(row); part && part !== document.body; part = parentOf(part)) {
      const box = part.getBoundingClientRect();
      const texts = [...part.children].filter((child) => child.textContent.trim());
      const below = texts.map((child) => child.getBoundingClientRect().top).filter((top) => top >= bottom - 1);
      if (below.length) end = below.reduce((a, b) => Math.min(a, b));
      else end = part === scroller ? box.top - part.scrollTop + part.scrollHeight : Math.max(end, box.bottom);
      if (below.length || part === scroller) break;
    }
    // The room is the list's own estimate, which may run out before its rows do.
    return Math.max(Math.floor((end - bottom) / height + 0.1), isVirtual ? 1 : 0);
  }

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

  const actions = { click, tab, type, enter, wait() {} };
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
    snapshot(limit, gridsAsTables) {
      const isPainting = frames < framesWanted;
      const frame = pluckSnapshot.write(limit, gridsAsTables, (grid) => pluckColumns.reveal(grid, isPainting));
      if (frame.redraws && !isPainting) awaitFrames();
      return frame;
    },
    state() {
      const { shadows = 0, events = 0, requests = 0, timers = 0, failure = null, refusals = 0 } = ask("activity");
      return {
        document: pluckSnapshot.id,
        url: location.href,
        status: performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0,
        reading: !parsed && document.readyState === "loading",
        changes: pluckSnapshot.changes() + shadows,
        events,
        requests: requests + leaving + navigating + !(parsed || document.readyState === "complete"),
        timers: timers + (document.readyState !== "complete") + (frames < framesWanted),
        failure,
        refusals,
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
      if (action === "choose") return choose(element, text) !== false;
      // The answer goes first: that of a frame which changes its address meanwhile would be lost.
      setTimeout(() => (actions[action](element, text), awaitFrames()));
      return true;
    },
    scrollPast(numbers) {
      const row = lowestOf(numbers);
      if (row) awaitFrames();
      return row && scrollPast(row);
    },
    // Shows the page's router another address, as the Back button would.
    navigate(url) {
      if (window !== top) return null;
      // An answer that is still on its way would be taken for the next page's.
      if (ask("activity").requests) return false;
      ask("startAfresh");
      const oldURL = location.href;
      setTimeout(() => {
        history.replaceState(null, "", url);
        dispatchEvent(new PopStateEvent("popstate"));
        if (new URL(oldURL).hash !== location.hash) dispatchEvent(new HashChangeEvent("hashchange", { oldURL, newURL: url }));
        navigating = false;
      });
      return (navigating = true);
    },
    // Goes back to the list at `url` from the view or dialog that a row opened.
    dismiss(url) {
      if (window !== top) return null;
      awaitFrames();
      setTimeout(() => (location.href === url ? closeDialog() : history.back()));
      return true;
    },
    // A cookie notice may come up by itself at any time.
    showsDialog: () => openDialogs().filter((one) => !/cookie|consent|subscri|newsletter/i.test(one.textContent)).length === 1 || null,
    rowsBelow(numbers, isVirtual) {
      const row = lowestOf(numbers);
      return row && rowsBelow(row, isVirtual);
    },
    scrollToTop(numbers) {
      const row = lowestOf(numbers);
      if (!row) return null;
      const [box] = scrollersAround(row);
      awaitFrames();
      // A list that moves its rows by itself has no scroll position, and listens to the wheel.
      if (!box.scrollTop) fire(row, WheelEvent, "wheel", { deltaY: -1e6 });
      box.scrollTo({ top: 0, behavior: "instant" });
      return true;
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
