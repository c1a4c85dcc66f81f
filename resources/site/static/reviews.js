// Each button swaps its review's short text for the whole one, and back again.
for (const button of document.querySelectorAll(".unfold")) {
  button.addEventListener("click", () => {
    const comment = button.previousElementSibling;
    [comment.textContent, button.dataset.text] = [button.dataset.text, comment.textContent];
    button.textContent = button.textContent === "Read more" ? "Read less" : "Read more";
  });
}
