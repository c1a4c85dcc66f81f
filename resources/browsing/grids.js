// Reads ARIA data grids, whose rows are not a table, may be split into pinned and scrolling halves,
// and may have only the columns that are in view. Roles and geometry decide; no class name does.
var pluckGrids = (() => {
  "use strict";
  const GRID = "[role=grid], [role=treegrid], [role=table]";
  const CELL = "[role=gridcell], [role=cell], [role=rowheader]";
  const CONTROL = "a, button, select, [role=button]";
  const WIDEST = 30000;
  const MOST_WIDENINGS = 3;
  const widenings = new WeakMap();

  const own = (grid, selector) =>
    [...grid.querySelectorAll(selector)].filter((part) => part.closest(GRID) === grid && part.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const index = (element, name) => Number(element.getAttribute(name));

  function isGrid(element, name) {
    if (name === "table" || !Element.prototype.matches.call(element, GRID)) return false;
    const cell = element.querySelector(CELL);
    return Boolean(cell && cell.localName !== "td" && element.querySelector("[role=columnheader]"));
  }

  // Makes room for every column, so that the grid draws them all. True if the grid must first redraw.
  function widen(grid) {
    const cell = own(grid, CELL).at(-1);
    const times = widenings.get(grid) ?? 0;
    if (!cell || times >= MOST_WIDENINGS) return false;
    const around = [];
    for (let part = cell.closest("[role=row]")?.parentElement; part && part !== document.body; part = part.parentElement) {
      around.push(part);
    }
    const overflow = (part) => (getComputedStyle(part).overflowX === "visible" ? 0 : part.scrollWidth - part.clientWidth);
    const scroller = around.find((part) => overflow(part) > 1 && overflow(part) > box(cell).width / 2);
    if (!scroller || scroller.scrollWidth > WIDEST) return false;
    const widths = around.slice(around.indexOf(scroller)).map((part) => [part, part.offsetWidth + overflow(scroller) + 20]);
    // An animation leaves the markup as it is, and the page's scripts do not undo it.
    for (const [part, width] of widths) part.animate({ minWidth: [`${width}px`, `${width}px`] }, { fill: "forwards" });
    widenings.set(grid, times + 1);
    dispatchEvent(new Event("resize"));
    return true;
  }

  // The header of each column, the rows in reading order with their halves joined, and whatever else the grid holds.
  function layoutOf(grid) {
    const cells = own(grid, CELL).filter((cell) => cell.closest("[role=row]") && !cell.parentElement.closest(CELL));
    const headers = own(grid, "[role=columnheader]");
    const numbered = cells.every((cell) => index(cell, "aria-colindex"));
    const counted = cells.every((cell) => index(cell.closest("[role=row]"), "aria-rowindex"));
    const lines = Map.groupBy(cells, (cell) => {
      const row = cell.closest("[role=row]");
      return counted ? index(row, "aria-rowindex") : Math.round(box(row).top);
    });
    const rows = [...lines].sort(([a], [b]) => a - b).map(([, line]) => {
      const row = line[0].closest("[role=row]");
      if (!numbered) return { row, cells: line.sort((a, b) => box(a).left - box(b).left) };
      const placed = [];
      for (const cell of line) placed[index(cell, "aria-colindex") - 1] = cell;
      return { row, cells: placed };
    });
    const widest = rows.reduce((most, { cells }) => (cells.length > most.length ? cells : most), []);
    const named = headers.filter((header) => header.textContent.trim()).sort((a, b) => box(b).bottom - box(a).bottom);
    const heads = (header, cell) =>
      numbered && index(header, "aria-colindex")
        ? index(header, "aria-colindex") === index(cell, "aria-colindex")
        : box(header).left <= box(cell).left + 4 && box(cell).left + 4 < box(header).right;
    return {
      headers: Array.from(widest, (cell) => cell && named.find((header) => heads(header, cell))),
      rows,
      others: othersIn(grid),
    };
  }

  // Such as a pager.
  function othersIn(parent) {
    return [...parent.children].flatMap((child) => {
      if (child.matches("[role=row], [role=columnheader]")) return [];
      if (child.querySelector("[role=row], [role=columnheader]")) return othersIn(child);
      return child.checkVisibility() && (child.textContent.trim() || child.querySelector(CONTROL)) ? [child] : [];
    });
  }

  return { isGrid, widen, layoutOf };
})();
