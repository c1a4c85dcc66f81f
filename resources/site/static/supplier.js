// The shop whose pages are empty until this has run.
const app = document.getElementById("app");

function add(tag, text, className = "") {
  app.append(Object.assign(document.createElement(tag), { textContent: text, className }));
}

fetch(`/suppliers/data/${app.dataset.book}`)
  .then((response) => response.json())
  .then((book) => {
    document.title = `${book.title} - Nimbus`;
    add("h1", book.title);
    add("p", `£${book.price.toFixed(2)}`, "price");
    add("p", book.stock ? "In stock" : "Out of stock", "availability");
    add("button", "Add to cart");
  });
