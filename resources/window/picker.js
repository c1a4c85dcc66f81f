// Runs in an isolated world on the numbered copy of a page, whose own scripts are off.
// Elements go to and from Python as their numbers. Timers never fire in this world.
window.pluck = (function (colours, serial, drawingNote) {
  "use strict";
  const NUMBER = "data-pluck";
  const PICTURES = "img,input,select,textarea,video,canvas,svg";
  const ARROWS = { ArrowUp: "parent", ArrowDown: "child", ArrowLeft: "previous", ArrowRight: "next", Enter: "add" };
  const marked = {};
  const byNumber = new Map();
  let bridge = null;
  let pressed = null;
  let hovered = null;

  // The browser may copy an element while it repairs the markup, so one number can have several.
  for (const element of document.querySelectorAll(`[${NUMBER}]`)) {
    const number = numberOf(element);
    byNumber.set(number, [...(byNumber.get(number) || []), element]);
  }
  const frames = [...document.querySelectorAll("iframe,frame")];

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    `* { pointer-events: auto !important; cursor: default !important; user-select: text !important;
         scroll-behavior: auto !important }
     iframe, frame, object, embed { pointer-events: none !important }
     [${NUMBER}-row] { outline: 1px dashed #64748b !important; outline-offset: -1px !important }` +
      colours.map((colour, place) => `[${NUMBER}-column="${place}"] { outline: 2px solid ${colour} !important;
         outline-offset: -1px !important; box-shadow: inset 0 0 0 999px ${colour}38 !important }`).join("") +
      `[${NUMBER}-match] { box-shadow: inset 0 0 0 999px #ffd60040, 0 0 0 1px #b89b00 !important }
       [${NUMBER}-match][${NUMBER}-column] { box-shadow: inset 0 0 0 999px #ffd60028 !important }
       [${NUMBER}-next] { outline: 3px double #15803d !important; box-shadow: inset 0 0 0 999px #15803d30 !important }
       [${NUMBER}-hover] { outline: 2px dashed #2563eb !important; outline-offset: -1px !important }
       [${NUMBER}-current] { outline: 3px solid #1d4ed8 !important; outline-offset: -1px !important }
       [${NUMBER}-hidden] { display: none !important }
       @layer { [${NUMBER}-drawing] { display: inline-grid; width: var(--pluck-width); height: var(--pluck-height);
         max-width: 100%; overflow: auto; outline: 1px dashed #7a8496; outline-offset: -1px } }
       [${NUMBER}-drawing]::before { content: ${JSON.stringify(drawingNote)}; margin: auto; padding: 8px;
         font: 16px sans-serif; color: #7a8496; text-align: center }`
  );
  document.adoptedStyleSheets = [sheet];
  const plain = new CSSStyleSheet();
  plain.replaceSync("* { position: static !important; float: none !important; max-width: 100% !important }");

  for (const link of document.querySelectorAll(`link[${NUMBER}-href]`)) {
    link.addEventListener("load", unveil);
    link.href = link.getAttribute(`${NUMBER}-href`);
  }
  unveil();

  // With scripts off, a canvas is an empty inline element, which has lost even its size.
  for (const canvas of document.querySelectorAll("canvas:not([hidden])")) {
    if (canvas.width < 150 || canvas.height < 80) continue;
    canvas.setAttribute(`${NUMBER}-drawing`, "");
    canvas.style.setProperty("--pluck-width", `${canvas.width}px`);
    canvas.style.setProperty("--pluck-height", `${canvas.height}px`);
  }

  // Some pages stay invisible or unscrollable until a script runs.
  function unveil() {
    for (const element of [document.documentElement, document.body].filter(Boolean)) {
      const style = getComputedStyle(element);
      if (style.display === "none") element.style.setProperty("display", "block", "important");
      if (style.overflowY === "hidden") element.style.setProperty("overflow", "auto", "important");
      element.style.setProperty("visibility", "visible", "important");
      element.style.setProperty("opacity", "1", "important");
    }
  }

  function numberOf(element) {
    return Number(element.closest(`[${NUMBER}]`)?.getAttribute(NUMBER) ?? -1);
  }

  function covers(box, x, y) {
    return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
  }

  function textAt(element, x, y) {
    const range = document.createRange();
    for (let node = element.firstChild; node; node = node.nextSibling) {
      if (node.nodeType !== Node.TEXT_NODE || !node.data.trim()) continue;
      range.selectNodeContents(node);
      if ([...range.getClientRects()].some((box) => covers(box, x, y))) return node;
    }
    return null;
  }

  function isOpaque(element) {
    const style = getComputedStyle(element);
    return style.opacity === "1" && style.backgroundColor.startsWith("rgb(");
  }

  // The topmost text or picture at a point, seen through transparent covers such as a card-wide link.
  function hit(x, y) {
    const stack = document.elementsFromPoint(x, y);
    const frame = frames.find((each) => covers(each.getBoundingClientRect(), x, y) && stack[0]?.contains(each));
    if (frame) return { element: frame };
    for (const element of stack) {
      const text = textAt(element, x, y);
      // A picture that did not load, or a spacer, shows what is under it.
      const blank = element instanceof HTMLImageElement && element.naturalWidth < 2;
      if (text || (element.matches(PICTURES) && !blank)) return { element, text };
      if (isOpaque(element)) break;
    }
    return { element: stack.find((each) => each instanceof HTMLImageElement) || stack[0] };
  }

  // Which of an element's texts this is: its first, the tail of a numbered child, or in the view of an XML
  // document the attribute at some place.
  function placeOf(text) {
    if (!text) return ["", 0];
    const attribute = text.parentElement.closest(`[${NUMBER}-place]`);
    if (attribute) return ["attribute", Number(attribute.getAttribute(`${NUMBER}-place`))];
    return text.previousElementSibling ? ["tail", numberOf(text.previousElementSibling)] : ["text", 0];
  }

  function mark(kind, entries) {
    const name = `${NUMBER}-${kind}`;
    const old = marked[kind] || new Map();
    const now = (marked[kind] = new Map());
    for (const [number, value] of entries) for (const element of byNumber.get(number) || []) now.set(element, value);
    for (const element of old.keys()) if (!now.has(element)) element.removeAttribute(name);
    for (const [element, value] of now) if (old.get(element) !== value) element.setAttribute(name, value);
  }

  function isOnScrollBar(event) {
    const { clientWidth, clientHeight } = document.scrollingElement || document.documentElement;
    return event.clientX >= clientWidth || event.clientY >= clientHeight;
  }

  function listen(type, handler) {
    const guarded = (event) => {
      event.preventDefault();
      if (bridge && handler) handler(event);
    };
    window.addEventListener(type, guarded, true);
  }

  for (const type of ["click", "auxclick", "dblclick", "submit", "dragstart"]) listen(type);

  listen("mousedown", (event) => {
    getSelection().removeAllRanges();
    const { clientX: x, clientY: y } = event;
    const wanted = event.button === 0 && !isOnScrollBar(event);
    pressed = wanted ? { x, y, caret: document.caretRangeFromPoint(x, y), ...hit(x, y) } : null;
  });

  listen("mousemove", (event) => {
    const { clientX: x, clientY: y } = event;
    // The selection is made here because a browser starts none inside a link.
    if (pressed?.caret && Math.abs(x - pressed.x) + Math.abs(y - pressed.y) > 5) {
      const [start, end] = [pressed.caret, document.caretRangeFromPoint(x, y)];
      if (end) getSelection().setBaseAndExtent(start.startContainer, start.startOffset, end.startContainer, end.startOffset);
    }
    const { element } = hit(x, y);
    if (element && element !== hovered) bridge.hovered(serial, numberOf((hovered = element)));
  });

  listen("mouseup", () => {
    const [press, selection] = [pressed, getSelection()];
    pressed = null;
    if (!press?.element) return;
    const range = selection.rangeCount ? selection.getRangeAt(0) : null;
    const part = range?.toString().trim();
    if (!part) return bridge.clicked(serial, numberOf(press.element), ...placeOf(press.text), "");
    const around = range.commonAncestorContainer;
    bridge.clicked(serial, numberOf(around instanceof Element ? around : around.parentElement), ...placeOf(null), part);
  });

  listen("contextmenu", (event) => {
    const { element, text } = hit(event.clientX, event.clientY);
    if (element) bridge.asked(serial, numberOf(element), ...placeOf(text), event.clientX, event.clientY);
  });

  document.documentElement.addEventListener("mouseleave", () => {
    hovered = null;
    bridge?.hovered(serial, -1);
  });

  window.addEventListener("keydown", (event) => {
    if (!ARROWS[event.key] || event.altKey || !marked.current?.size) return;
    event.preventDefault();
    bridge?.moved(serial, ARROWS[event.key]);
  }, true);

  new QWebChannel(qt.webChannelTransport, (channel) => {
    bridge = channel.objects.bridge;
    bridge.started(serial);
  });

  return {
    mark,
    reveal(number) {
      const [element] = byNumber.get(number) || [];
      const box = element?.getBoundingClientRect();
      if (box && (box.bottom < 0 || box.top > innerHeight || box.right < 0 || box.left > innerWidth)) {
        element.scrollIntoView({ block: box.height > innerHeight ? "start" : "center", inline: "nearest" });
      }
    },
    // Hides the whole banner or pop-up that an element is part of.
    hide(number) {
      let [cover] = byNumber.get(number) || [];
      for (let above = cover; above && above !== document.body; above = above.parentElement) {
        if (["fixed", "sticky"].includes(getComputedStyle(above).position)) cover = above;
      }
      cover?.setAttribute(`${NUMBER}-hidden`, "");
    },
    useStyles(wanted) {
      for (const each of document.styleSheets) each.disabled = !wanted;
      document.adoptedStyleSheets = wanted ? [sheet] : [sheet, plain];
    },
  };
})
