"use strict";
// Cuts, case and normal form make no difference to a search.
const fold = (text) => text.replaceAll("·", "").normalize("NFKC").toLowerCase().trim();
const tables = [...document.querySelectorAll(".listing")].map((listing) => ({
  listing,
  body: listing.querySelector("tbody"),
  rows: [...listing.querySelectorAll("tbody tr")].map((row) => ({
    row,
    cells: [...row.querySelectorAll("td:first-child, td:not(.number)")].map((cell) =>
      fold(cell.textContent),
    ),
  })),
}));
const box = document.getElementById("search");

function search() {
  const query = fold(box.value);
  let found = 0;
  for (const { listing, body, rows } of tables) {
    const hits = rows.filter(({ cells }) => cells.some((cell) => cell.includes(query)));
    hits.sort((a, b) => (b.cells[0] === query) - (a.cells[0] === query));
    const shown = document.createDocumentFragment();
    for (const { row } of hits) shown.append(row);
    body.replaceChildren(shown);
    listing.hidden = !hits.length;
    found += hits.length;
  }
  document.body.classList.toggle("searching", Boolean(query));
  document.getElementById("found").textContent = query ? `Rows found: ${found}` : "";
}

box.addEventListener("input", search);
// A link that ends in #q=ing opens with that search.
box.value = new URLSearchParams(location.hash.slice(1)).get("q") ?? box.value;
if (box.value) search();
