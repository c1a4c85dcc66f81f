// Reads the columns that a grid draws only when they are in view. The grid is first made wide enough for all of
// them. One that keeps its width is scrolled sideways instead, and its cells are copied on the way.
var pluckColumns = (() => {
  "use strict";
  const WIDEST = 30000;
  const LEAST_UNDRAWN_WIDTH = 100;
  const MOST_WIDENINGS = 3;
  const MS_TO_REDRAW = 700;
  const DRIFT = 4;
  const PINNED = 1e6;
  const states = new Map();
  const lastHeaders = new WeakMap();

  const box = (element) => element.getBoundingClientRect();
  const overflow = (part) => (getComputedStyle(part).overflowX === "visible" ? 0 : part.scrollWidth - part.clientWidth);
  const isTable = (grid) => grid instanceof HTMLTableElement;
  const isFilled = (cell) => cell.hasChildNodes();

  // The cells that show how far a grid is drawn. Without roles, an empty one may be the room kept for other columns.
  function cellsOf(grid) {
    if (isTable(grid)) return [0, 1, 2, 3].flatMap((n) => [...(grid.tBodies[0]?.rows[n]?.cells ?? [])]).filter(isFilled);
    return pluckGrids.cellsOf(grid).filter((cell) => !pluckGrids.isUnmarked(grid) || isFilled(cell));
  }

  // The box that scrolls these cells sideways. Pinned cells have none, so each part of the grid is tried.
  function scrollerOf(cells) {
    const tried = new Set([document.body, document.documentElement]);
    for (const cell of cells.toReversed()) {
      for (let part = cell.parentElement; part && !tried.has(part); part = part.parentElement) {
        tried.add(part);
        if (overflow(part) > Math.max(1, box(cell).width / 2) && !part.matches("[role=row]")) return part;
      }
    }
    return null;
  }

  function isPinned(cell, scroller) {
    if (!scroller.contains(cell)) return true;
    for (let part = cell; part !== scroller; part = part.parentElement) {
      const { position, left, right } = getComputedStyle(part);
      if (position === "sticky" && (left !== "auto" || right !== "auto")) return true;
    }
    return false;
  }

  // Where the drawn columns end, from the start of what scrolls.
  function drawnWidth(cells, scroller) {
    const last = cells.map((cell) => [box(cell).right, cell]).sort(([a], [b]) => b - a).find(([, cell]) => !isPinned(cell, scroller));
    return last ? last[0] - box(scroller).left + scroller.scrollLeft : 0;
  }

  // The width of the columns that are pinned to the right, inside what scrolls.
  function pinnedWidth(cells, scroller) {
    const middle = box(scroller).left + scroller.clientWidth / 2;
    const pinned = cells.filter((cell) => box(cell).left > middle && scroller.contains(cell) && isPinned(cell, scroller));
    return pinned.reduce((most, cell) => Math.max(most, box(scroller).right - box(cell).left), 0);
  }

  function widen(scroller) {
    const widths = [];
    for (let part = scroller; part && part !== document.body; part = part.parentElement) {
      widths.push([part, `${part.offsetWidth + overflow(scroller) + 20}px`]);
    }
    // An animation leaves the markup as it is, and the page's scripts do not undo it.
    const animations = widths.map(([part, width]) => part.animate({ minWidth: [width, width] }, { fill: "forwards" }));
    dispatchEvent(new Event("resize"));
    // Some grids choose their columns only when they are scrolled.
    scroller.dispatchEvent(new Event("scroll"));
    return animations;
  }

  // Some grids build themselves anew as they are scrolled or widened. The work goes on in what takes their place.
  function stateOf(grid) {
    for (const [earlier, state] of states) {
      if (earlier === grid ? state.scroller.isConnected : earlier.isConnected || states.has(grid)) continue;
      const { className, isConnected } = state.scroller;
      let part = cellsOf(grid).at(-1);
      const isSuccessor = () => !isConnected && part.className === className && getComputedStyle(part).overflowX !== "visible";
      while (part && part !== state.scroller && !isSuccessor()) part = part.parentElement;
      if (!part) continue;
      states.delete(earlier);
      states.set(grid, Object.assign(state, { scroller: part, times: isConnected ? state.times : 0 }));
      break;
    }
    return states.get(grid);
  }

  // Takes the next step towards having every column. True if the grid must be read again after it.
  function reveal(grid, isPainting) {
    const state = stateOf(grid);
    if (state?.isWhole || pluckUnmarked.isHeaderTable(grid)) return false;
    const cells = cellsOf(grid);
    // Columns may arrive after the first rows, or grow with the room that they are given.
    const hasGrown = state && !state.copies && state.times < MOST_WIDENINGS && overflow(state.scroller) > LEAST_UNDRAWN_WIDTH;
    if (!state?.scroller.isConnected || hasGrown) {
      const scroller = scrollerOf(cells);
      if (!scroller || scroller.scrollWidth > WIDEST) return false;
      const pinned = pinnedWidth(cells, scroller);
      const width = scroller.scrollWidth - pinned;
      if (isTable(grid) && width - drawnWidth(cells, scroller) < LEAST_UNDRAWN_WIDTH) return false;
      const animations = [...(state?.animations ?? []), ...widen(scroller)];
      states.set(grid, { scroller, pinned, width, animations, since: performance.now(), times: hasGrown ? state.times + 1 : 1 });
      return true;
    }
    if (isPainting && state.isMoving) return true;
    const isLate = performance.now() - state.since > MS_TO_REDRAW && !isPainting;
    const drawn = drawnWidth(cells, state.scroller);
    if (state.copies) return sweep(grid, state, drawn, isLate);
    if (!cells.length || state.width - drawn < LEAST_UNDRAWN_WIDTH) return false;
    if (isLate) {
      state.animations.forEach((animation) => animation.cancel());
      dispatchEvent(new Event("resize"));
      Object.assign(state, { copies: new Map(), places: [], firstDrawn: drawn });
      // Some grids follow only a scroll bar of their own, which is an empty box that scrolls.
      const isBar = (part) => !part.textContent.trim() && /auto|scroll/.test(getComputedStyle(part).overflowX);
      state.bars = [...grid.querySelectorAll("div")].filter((part) => isBar(part) && overflow(part) > LEAST_UNDRAWN_WIDTH);
      moveTo(state, 0);
    }
    return true;
  }

  function moveTo(state, left) {
    for (const part of [state.scroller, ...state.bars]) part.scrollTo({ left, behavior: "instant" });
    Object.assign(state, { since: performance.now(), isMoving: true });
  }

  // Scrolls from the left edge to the right one and back, whenever the grid has rows that were not copied.
  function sweep(grid, state, drawn, isLate) {
    const { scroller, copies } = state;
    const inView = Math.min(scroller.scrollLeft + scroller.clientWidth, scroller.scrollWidth) - state.pinned;
    if (state.isMoving && drawn < inView - 20 && !isLate) return true;
    state.redraws ||= Math.abs(drawn - state.firstDrawn) > DRIFT;
    // Blank room that stays blank in view was never meant for columns.
    if (isTable(grid) && isLate && scroller.scrollLeft && !state.redraws) {
      Object.assign(state, { isWhole: true, copies: null });
      moveTo(state, 0);
      return true;
    }
    const { headers, rows } = pluckGrids.layoutOf(grid);
    if (!state.isSweeping) {
      state.isMoving = false;
      if (rows.every((line) => isCopied(line, state))) return false;
      copies.clear();
      Object.assign(state, { isSweeping: true, headers: state.headers ?? new Map() });
    }
    const widest = rows.find(({ cells }) => cells.length === headers.length)?.cells ?? [];
    widest.forEach((cell, n) => {
      const place = placeOf(cell, state);
      // The headers of other columns pass under a pinned one.
      if (scroller.scrollLeft && state.headers.has(place) && isPinned(cell, scroller)) return;
      if (!state.headers.get(place)) state.headers.set(place, headers[n]?.cloneNode(true));
    });
    for (const { key, cells } of rows) {
      if (!copies.has(key)) copies.set(key, new Map());
      cells.forEach((cell) => {
        const place = placeOf(cell, state);
        if (isFilled(cell) || !copies.get(key).has(place)) copies.get(key).set(place, cell.cloneNode(true));
      });
    }
    const before = scroller.scrollLeft;
    moveTo(state, before + scroller.clientWidth / 2);
    if (scroller.scrollLeft <= before) {
      moveTo(state, 0);
      state.isSweeping = false;
    }
    return true;
  }

  // A column's number, or else where it starts. Pinned columns sort before or after all the others.
  function placeOf(cell, { scroller, places }) {
    const x = Math.round(box(cell).left - box(scroller).left);
    if (cell.hasAttribute("aria-colindex")) return Number(cell.getAttribute("aria-colindex"));
    if (isPinned(cell, scroller)) return x + (x < scroller.clientWidth / 2 ? -PINNED : PINNED);
    // A cell with no width starts where the next one does, and a column may shift a little as others are drawn.
    const start = Math.round(x + scroller.scrollLeft) - (box(cell).width < 2 ? 2 * DRIFT : 0);
    if (!places.some((place) => Math.abs(place - start) < DRIFT)) places.push(start);
    return places.find((place) => Math.abs(place - start) < DRIFT);
  }

  // A row is known by its first words, as its figures may tick.
  function isCopied({ key, cells }, state) {
    const copy = state.copies.get(key);
    const worded = cells.filter((cell) => cell.textContent.trim()).slice(0, 3);
    return copy && worded.every((cell) => copy.get(placeOf(cell, state))?.textContent === cell.textContent);
  }

  // The grid's layout, with the copied columns among the drawn ones.
  function layoutOf(grid) {
    const layout = pluckGrids.layoutOf(grid);
    const { copies, headers } = stateOf(grid) ?? {};
    if (!copies?.size) return withLastHeaders(grid, layout);
    const places = [...headers.keys()].sort((a, b) => a - b);
    const rows = layout.rows.map(({ key, row }) => ({ row, cells: places.map((place) => copies.get(key)?.get(place)) }));
    return { ...layout, headers: places.map((place) => headers.get(place)), rows };
  }

  // A header that is only a grid's first row is no longer drawn once that has scrolled away.
  function withLastHeaders(grid, layout) {
    const last = lastHeaders.get(grid);
    if (layout.headers.some(Boolean)) lastHeaders.set(grid, layout.headers.map((header) => header?.cloneNode(true)));
    else if (last?.length === layout.headers.length) return { ...layout, headers: last };
    return layout;
  }

  const isSwept = (table) => Boolean(stateOf(table)?.copies?.size);

  return { reveal, layoutOf, isSwept };
})();
