import { card, find, get } from "./cards.js";

let cursor = "";

async function grow() {
  watcher.disconnect();
  const batch = await get(cursor ? `/api/stream?cursor=${cursor}` : "/api/stream");
  find(".shelf").append(...batch.books.map(card));
  cursor = batch.next_cursor;
  if (cursor) watcher.observe(find("#end"));
  else find("#end").textContent = "That is all of them.";
}

const watcher = new IntersectionObserver(([end]) => end.isIntersecting && grow());
grow();
