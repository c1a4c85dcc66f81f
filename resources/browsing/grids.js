// Lays out a data grid as one table. Its rows may be no table at all, or split into pinned and scrolling halves.
// Roles and geometry decide; no class name does.
var pluckGrids = (() => {
  "use strict";
  const GRID = "[role=grid], [role=treegrid], [role=table]";
  const ARIA_PARTS = { row: "[role=row]", header: "[role=columnheader]", cell: "[role=gridcell], [role=cell], [role=rowheader]" };
  const TABLE_PARTS = { row: "tr", header: "th", cell: "td" };
  const CONTROL = "a, button, select, [role=button]";
  // Elements that hold the halves of a grid with no roles.
  const splitGrids = new WeakSet();

  const box = (element) => element.getBoundingClientRect();
  const index = (element, name) => Number(element.getAttribute(name));
  const partsOf = (grid) => (splitGrids.has(grid) ? TABLE_PARTS : ARIA_PARTS);
  const own = (grid, selector) =>
    [...grid.querySelectorAll(selector)].filter(
      (part) => (splitGrids.has(grid) || part.closest(GRID) === grid) && part.checkVisibility(),
    );

  function cellsOf(grid) {
    const { cell } = partsOf(grid);
    return own(grid, cell).filter((one) => !grid.contains(one.parentElement.closest(cell)));
  }

  // Finds pairs of tables that touch, have rows at the same heights, and have their headers in other tables.
  function findSplitGrids() {
    const tables = [...document.getElementsByTagName("table")];
    if (tables.length < 3) return;
    const bodies = tables.filter((table) => table.rows.length > 1 && !table.querySelector("th, table") && table.offsetWidth);
    bodies.slice(1).forEach((right, place) => {
      const left = bodies[place];
      const level = (n) => Math.abs(box(left.rows[n]).top - box(right.rows[n]).top) < 2;
      if (left.rows.length !== right.rows.length || !level(0) || !level(left.rows.length - 1)) return;
      if (Math.abs(box(left).right - box(right).left) > 4) return;
      let holder = left.parentElement;
      while (!holder.contains(right)) holder = holder.parentElement;
      if (!holder.querySelector("th")) holder = holder.parentElement;
      if (holder?.querySelector("th") && !holder.closest(`table, ${GRID}`) && holder !== document.body) splitGrids.add(holder);
    });
  }

  // A grid that is one real table needs no rewriting.
  function isGrid(element, name) {
    if (splitGrids.has(element)) return true;
    if (name === "table" || !Element.prototype.matches.call(element, GRID)) return false;
    // With no marked headers, it may be a list of cards. Numbered cells with no rows around them never are.
    if (!element.querySelector(ARIA_PARTS.header)) {
      return !element.querySelector(ARIA_PARTS.row) && Boolean(element.querySelector("[aria-rowindex][aria-colindex]"));
    }
    const tables = new Set(Array.from(element.querySelectorAll(ARIA_PARTS.cell), (cell) => cell.closest("table")));
    return tables.size > 1 || [...tables].some((table) => !element.contains(table));
  }

  // The header of each column, the rows in reading order with their halves joined, and whatever else the grid holds.
  function layoutOf(grid) {
    const parts = partsOf(grid);
    // Some grids have only cells, and no element for a row.
    const rowOf = (cell) => cell.closest(parts.row) ?? cell;
    const rowIndex = (cell) => index(rowOf(cell), "aria-rowindex") || index(cell, "aria-rowindex");
    const cells = cellsOf(grid);
    const numbered = cells.every((cell) => index(cell, "aria-colindex"));
    const counted = cells.every(rowIndex);
    const lines = Map.groupBy(cells, (cell) => (counted ? rowIndex(cell) : Math.round(box(rowOf(cell)).top)));
    const rows = [...lines].sort(([a], [b]) => a - b).map(([key, line]) => {
      const row = rowOf(line[0]);
      if (!numbered) return { key, row, cells: line.sort((a, b) => box(a).left - box(b).left) };
      const placed = [];
      for (const cell of line) placed[index(cell, "aria-colindex") - 1] = cell;
      return { key, row, cells: placed };
    });
    const widest = rows.reduce((most, { cells }) => (cells.length > most.length ? cells : most), []);
    const marked = own(grid, parts.header).filter((header) => header.textContent.trim());
    const named = marked.length ? marked : textsAbove(grid, cells);
    named.sort((a, b) => box(b).bottom - box(a).bottom);
    const heads = (header, cell) =>
      numbered && index(header, "aria-colindex")
        ? index(header, "aria-colindex") === index(cell, "aria-colindex")
        : Math.abs(box(header).left - box(cell).left) < 4;
    const spans = (header, cell) => box(header).left <= box(cell).left + 4 && box(cell).left + 4 < box(header).right;
    const isWithin = (header, cell) => box(cell).left <= box(header).left && box(header).left + 4 < box(cell).right;
    const headerOf = (cell) => [heads, spans, isWithin].reduce((found, fits) => found ?? named.find((one) => fits(one, cell)), null);
    return {
      headers: Array.from(widest, (cell) => cell && headerOf(cell)),
      rows,
      others: othersIn(grid, Object.values(parts).join()),
    };
  }

  // The texts that stand before a grid's cells, which are its headers where none is marked as one.
  function textsAbove(grid, [first]) {
    const isBefore = (one) =>
      first && (one.compareDocumentPosition(first) === Node.DOCUMENT_POSITION_FOLLOWING || box(one).bottom <= box(first).top + 1);
    const hasWords = (one) => [...one.childNodes].some((node) => node instanceof Text && node.data.trim());
    return own(grid, "*").filter((one) => hasWords(one) && !one.closest(partsOf(grid).cell) && isBefore(one));
  }

  // Such as a pager.
  function othersIn(parent, part) {
    return [...parent.children].flatMap((child) => {
      if (child.matches(part)) return [];
      if (child.querySelector(part)) return othersIn(child, part);
      return child.checkVisibility() && (child.textContent.trim() || child.querySelector(CONTROL)) ? [child] : [];
    });
  }

  return { findSplitGrids, isGrid, cellsOf, layoutOf };
})();
