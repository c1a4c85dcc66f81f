// Writes a frame's DOM as HTML, as a reader sees it: an open shadow root takes the place of its host's children.
// Runs in an isolated world, out of the reach of the page's scripts. Elements are passed by number.
var pluckSnapshot = (() => {
  "use strict";
  const VOID = new Set("area base br col embed hr img input link meta source track wbr".split(" "));
  const RAW = new Set(["script", "style", "xmp"]);
  const LEFT_OUT = new Set(["noscript", "noframes", "noembed"]);
  const ADDRESSES = new Set(["href", "src", "action", "data-src"]);
  const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
  const TABLE_STYLE = "border-collapse:collapse;white-space:nowrap";
  const WATCHED = { subtree: true, childList: true, attributes: true, characterData: true };
  const framed = window !== top;
  const id = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  const numbers = new WeakMap();
  const skipped = new WeakSet();
  // The HTML of tab panels that were left, by the element that it follows, and the panels themselves.
  const keptAfter = new WeakMap();
  const keptPanels = new WeakSet();
  let elements = new Map();
  let lastNumber = 0;
  let changes = 0;
  const observer = new MutationObserver(() => changes++);
  observer.observe(document, WATCHED);

  const escape = (text) => text.replace(/[&<>"]/g, (character) => ESCAPES[character]);
  // A form's fields shadow its properties: <input name="attributes"> would break a plain `form.attributes`.
  const getter = (type, name) => Object.getOwnPropertyDescriptor(type.prototype, name).get;
  const [attributesOf, nameOf] = [getter(Element, "attributes"), getter(Element, "localName")];

  function numberOf(element) {
    if (!numbers.has(element)) numbers.set(element, ++lastNumber);
    elements.set(numbers.get(element), element);
    return `${id}.${numbers.get(element)}`;
  }

  function rulesOf(sheet) {
    try {
      return Array.from(sheet?.cssRules ?? [], (rule) => rule.cssText).join("\n");
    } catch {
      return ""; // Another site's style sheet cannot be read.
    }
  }

  function styleElement(css) {
    return `<style>${css.replace(/<\//g, "<\\/")}</style>`;
  }

  // How a frame and its parent, which may not see into each other, agree on which frame it is.
  function frameKey(parentWindow, frameWindow, address) {
    for (let index = 0; index < parentWindow.length; index++) {
      if (parentWindow[index] === frameWindow) return String(index);
    }
    return encodeURIComponent(address);
  }

  function framePath(frame = window) {
    if (frame === top) return "";
    return `${framePath(frame.parent)}/${frameKey(frame.parent, frame, frame === window ? location.href : "")}`;
  }

  // Of two attributes with one name the parser takes the first, so `style` overrules the element's own.
  function attributes(element, name, style = "") {
    let html = ` data-pluck-node="${numberOf(element)}"${style && ` style="${style}"`}`;
    const isField = name === "input" && !["checkbox", "radio", "file"].includes(element.type);
    for (const attribute of attributesOf.call(element)) {
      if (isField && attribute.name === "value") continue;
      const relative = framed && ADDRESSES.has(attribute.name) && !attribute.value.startsWith("#");
      const value = (relative && URL.parse(attribute.value, document.baseURI)?.href) || attribute.value;
      html += ` ${attribute.name}="${escape(value)}"`;
    }
    if (isField && element.value && !isPassword(element)) html += ` value="${escape(element.value)}"`;
    return html;
  }

  // A "show password" button turns the field into a plain one, so a field that once was one stays one.
  const passwords = new WeakSet();
  function isPassword(element) {
    if (element.type === "password" || /password/.test(element.autocomplete ?? "")) passwords.add(element);
    return passwords.has(element);
  }

  class Writer {
    html = "";
    shadowStyles = new Map();
    grids = [];

    constructor(gridsAsTables) {
      this.gridsAsTables = gridsAsTables;
    }

    children(parent) {
      for (let node = parent.firstChild; node; node = node.nextSibling) this.node(node);
    }

    node(node) {
      if (node instanceof Element) {
        this.element(node, nameOf.call(node));
        this.html += keptAfter.get(node) ?? "";
      } else if (node instanceof Text) this.html += escape(node.data);
      else if (node instanceof Comment && !/>/.test(node.data)) this.html += `<!--${node.data}-->`;
    }

    element(element, name) {
      if (LEFT_OUT.has(name) || skipped.has(element)) return;
      if (keptPanels.has(element) && !element.checkVisibility({ visibilityProperty: true })) return;
      if (this.gridsAsTables && pluckGrids.isGrid(element, name) && this.grid(element, name)) return;
      if (name === "table" && element instanceof HTMLTableElement) return this.table(element);
      if (name === "slot" && element.getRootNode() !== document) return this.slot(element);
      if (name === "iframe" || name === "frame") return this.frame(element);
      if (name === "style" && element.getRootNode() !== document) return;
      if (name === "frameset") name = element === document.body ? "body" : "div";
      this.html += `<${name}${attributes(element, name)}>`;
      if (VOID.has(name)) return;
      if (RAW.has(name)) this.raw(element, name);
      else if (element.shadowRoot instanceof ShadowRoot) this.shadow(element.shadowRoot, name);
      else this.children(element);
      this.html += `</${name}>`;
    }

    table(table) {
      this.grids.push(table);
      const isSwept = this.gridsAsTables && pluckColumns.isSwept(table);
      const lacksHead = this.gridsAsTables && pluckUnmarked.hasHeaderTable(table);
      // A fixed layout takes its widths from the first row, which is no longer the page's own.
      const style = isSwept || lacksHead ? `display:block;overflow:auto;width:auto;table-layout:auto;${TABLE_STYLE}` : "";
      this.html += `<table${attributes(table, "table", style)}>`;
      if (isSwept) this.sections(pluckColumns.layoutOf(table));
      else {
        if (lacksHead) this.head(pluckGrids.layoutOf(table).headers);
        this.children(table);
      }
      this.html += "</table>";
    }

    grid(grid, name) {
      const layout = pluckColumns.layoutOf(grid);
      if (!layout.rows.length) return false;
      this.grids.push(grid);
      this.html += `<${name}${attributes(grid, name, "display:block;overflow:auto")}>`;
      this.html += `<table style="${TABLE_STYLE}">`;
      this.sections(layout);
      this.html += "</table>";
      layout.others.forEach((other) => this.node(other));
      this.html += `</${name}>`;
      return true;
    }

    sections({ headers, rows }) {
      this.head(headers);
      this.html += "<tbody>";
      for (const { row, cells } of rows) {
        this.html += `<tr${attributes(row, "tr", "all:revert")}>`;
        for (const place of headers.keys()) this.cell(cells[place], "td");
        this.html += "</tr>";
      }
      this.html += "</tbody>";
    }

    head(headers) {
      this.html += "<thead><tr>";
      for (const header of headers) this.cell(header, "th");
      this.html += "</tr></thead>";
    }

    cell(cell, name) {
      const style = "all:revert;position:relative;padding:4px 10px;border-bottom:1px solid #8884";
      this.html += `<${name}${cell ? attributes(cell, name, style) : ""}>`;
      if (cell) this.children(cell);
      this.html += `</${name}>`;
    }

    raw(element, name) {
      // Libraries that write styles from scripts leave the element empty and fill its sheet.
      const text = element.textContent || rulesOf(element.sheet);
      this.html += text.replace(new RegExp(`</(?=${name})`, "gi"), "<\\/");
    }

    slot(slot) {
      const assigned = slot.assignedNodes();
      if (assigned.length) assigned.forEach((node) => this.node(node));
      else this.children(slot);
    }

    shadow(root, hostName) {
      observer.observe(root, WATCHED);
      if (!this.shadowStyles.has(hostName)) {
        const css = [...root.styleSheets, ...root.adoptedStyleSheets].map(rulesOf).join("\n");
        const scoped = css.replace(/:host\((.*?)\)/g, ":scope$1").replace(/:host/g, ":scope");
        this.shadowStyles.set(hostName, css && `@scope (${CSS.escape(hostName)}) {${scoped}}`);
      }
      this.children(root);
    }

    // An HTML parser reads what is inside <iframe> as text. Inside <object> it reads elements, as a world apart.
    frame(frame) {
      const key = frameKey(window, frame.contentWindow, frame.src);
      const names = ["id", "name", "class", "title"].filter((name) => frame.hasAttribute(name));
      this.html += `<object data-pluck-node="${numberOf(frame)}" data-frame="${escape(frame.src)}"`;
      this.html += names.map((name) => ` ${name}="${escape(frame.getAttribute(name))}"`).join("");
      const shown = frame.checkVisibility() && frame.offsetWidth > 1;
      this.html += shown ? ` style="display:block"><!--pluck-frame ${framePath()}/${key}-->` : " hidden>";
      this.html += "</object>";
    }
  }

  // Goes on writing these panels after `strip` as they are now, when another tab has taken their place.
  function keep(strip, panels) {
    const writer = new Writer(true);
    panels.forEach((panel) => writer.element(panel, nameOf.call(panel)));
    keptAfter.set(strip, (keptAfter.get(strip) ?? "") + writer.html);
    panels.forEach((panel) => keptPanels.add(panel));
  }

  // `reveal` is given each data grid, and says whether it has to draw more columns.
  function write(limit = Infinity, gridsAsTables = true, reveal = () => false) {
    elements = new Map();
    if (gridsAsTables) pluckGrids.findUnmarked();
    const writer = new Writer(gridsAsTables);
    const own = framed ? [...document.styleSheets] : [];
    const root = document.documentElement;
    if (framed && document.body) writer.children(document.body);
    else if (!framed && root) writer.node(root);
    const rules = [...own, ...document.adoptedStyleSheets].map(rulesOf).join("\n");
    const scoped = framed && rules ? `@scope {${rules.replace(/\b(?:html|body)(?=\s*[{,])/g, ":scope")}}` : rules;
    const css = scoped + [...writer.shadowStyles.values()].join("");
    const style = css && styleElement(css);
    const doctype = document.compatMode === "CSS1Compat" ? "<!DOCTYPE html>" : "";
    const html = framed ? writer.html + style : doctype + writer.html.replace("</head>", () => `${style}</head>`);
    return {
      path: framePath(),
      url: location.href,
      html: html.length > limit ? "" : html.toWellFormed(),
      size: html.length,
      redraws: writer.grids.filter(reveal).length > 0,
    };
  }

  return {
    id,
    write,
    keep,
    numberOf,
    isPassword,
    changes: () => changes,
    find: (number) => (number.startsWith(`${id}.`) ? elements.get(Number(number.split(".")[1])) : undefined),
    skip: (element) => skipped.add(element),
  };
})();
