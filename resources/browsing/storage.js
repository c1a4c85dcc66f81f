// Puts back what an earlier browser kept in one origin's local storage. What the site has stored since stays.
(origin, items) => {
  if (window.origin !== origin) return;
  for (const [name, value] of Object.entries(items)) {
    if (localStorage.getItem(name) === null) localStorage.setItem(name, value);
  }
}
