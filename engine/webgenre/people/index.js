const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
let entries;
document.querySelector("input").addEventListener("input", ({ target }) => {
  entries ??= [...document.querySelectorAll("details")].map((entry) => [entry, plain(entry.textContent)]);
  const words = plain(target.value).split(/\s+/);
  for (const [entry, text] of entries) entry.hidden = !words.every((word) => text.includes(word));
});
