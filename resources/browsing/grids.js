// Reads ARIA data grids, whose rows are not a table, may be split into pinned and scrolling halves,
// and may have only the columns that are in view. Roles and geometry decide; no class name does.
var pluckGrids = (() => {
  "use strict";
  const GRID = "[role=grid], [role=treegrid], [role=table]";
  const CELL = "[role=gridcell], [role=cell], [role=rowheader]";
  const PART = `[role=row], [role=columnheader], ${CELL}`;
  const CONTROL = "a, button, select, [role=button]";
  const WIDEST = 30000;
  const LEAST_UNDRAWN_WIDTH = 100;
  const MOST_WIDENINGS = 3;
  const widenings = new WeakMap();

  const own = (grid, selector) =>
    [...grid.querySelectorAll(selector)].filter((part) => part.closest(GRID) === grid && part.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const index = (element, name) => Number(element.getAttribute(name));

  // Some grids have only cells, and no element for a row.
  const rowOf = (cell) => cell.closest("[role=row]") ?? cell;
  const rowIndex = (cell) => index(rowOf(cell), "aria-rowindex") || index(cell, "aria-rowindex");

  // A grid that is one real table needs no rewriting.
  function isGrid(element, name) {
    if (name === "table" || !Element.prototype.matches.call(element, GRID)) return false;
    if (!element.querySelector("[role=columnheader]")) return false;
    const tables = new Set(Array.from(element.querySelectorAll(CELL), (cell) => cell.closest("table")));
    return tables.size > 1 || [...tables].some((table) => !element.contains(table));
  }

  const overflow = (part) => (getComputedStyle(part).overflowX === "visible" ? 0 : part.scrollWidth - part.clientWidth);

  // The box that scrolls these cells sideways. Pinned cells have none, so each part of the grid is tried.
  function sidewaysScroller(cells) {
    const tried = new Set([document.body, document.documentElement]);
    for (const cell of cells) {
      for (let part = rowOf(cell).parentElement; part && !tried.has(part); part = part.parentElement) {
        tried.add(part);
        if (overflow(part) > Math.max(1, box(cell).width / 2)) return part;
      }
    }
    return null;
  }

  // Whether a real table leaves blank room to its right, for columns that it draws only when they are in view.
  function lacksColumns(table) {
    const cells = [...(table.tBodies[0]?.rows ?? [])].slice(0, 4).flatMap((row) => [...row.cells]);
    const scroller = table.rows.length > 3 && sidewaysScroller(cells.slice(0, 1));
    if (!scroller) return false;
    const drawn = cells.filter((cell) => cell.hasChildNodes() && getComputedStyle(cell).position !== "sticky");
    const end = Math.max(...drawn.map((cell) => box(cell).right)) - box(scroller).left + scroller.scrollLeft;
    return scroller.scrollWidth - end > LEAST_UNDRAWN_WIDTH;
  }

  // Makes room for every column, so that the grid draws them all. True if the grid must first redraw.
  function widen(grid) {
    const times = widenings.get(grid) ?? 0;
    const isTable = grid instanceof HTMLTableElement;
    if (times >= MOST_WIDENINGS || (isTable && !lacksColumns(grid))) return false;
    const scroller = sidewaysScroller(isTable ? [grid.querySelector("td") ?? grid] : own(grid, CELL).reverse());
    if (!scroller || scroller.scrollWidth > WIDEST) return false;
    const widths = [];
    for (let part = scroller; part && part !== document.body; part = part.parentElement) {
      widths.push([part, part.offsetWidth + overflow(scroller) + 20]);
    }
    // An animation leaves the markup as it is, and the page's scripts do not undo it.
    for (const [part, width] of widths) part.animate({ minWidth: [`${width}px`, `${width}px`] }, { fill: "forwards" });
    widenings.set(grid, times + 1);
    dispatchEvent(new Event("resize"));
    return true;
  }

  // The header of each column, the rows in reading order with their halves joined, and whatever else the grid holds.
  function layoutOf(grid) {
    const cells = own(grid, CELL).filter((cell) => !grid.contains(cell.parentElement.closest(CELL)));
    const headers = own(grid, "[role=columnheader]");
    const numbered = cells.every((cell) => index(cell, "aria-colindex"));
    const counted = cells.every(rowIndex);
    const lines = Map.groupBy(cells, (cell) => (counted ? rowIndex(cell) : Math.round(box(rowOf(cell)).top)));
    const rows = [...lines].sort(([a], [b]) => a - b).map(([, line]) => {
      const row = rowOf(line[0]);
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
      if (child.matches(PART)) return [];
      if (child.querySelector(PART)) return othersIn(child);
      return child.checkVisibility() && (child.textContent.trim() || child.querySelector(CONTROL)) ? [child] : [];
    });
  }

  return { isGrid, widen, layoutOf };
})();
