/** Shows each moment as the viewer's own date, which only their device knows. */

const format = new Intl.DateTimeFormat(document.documentElement.lang, { dateStyle: "medium" });
for (const time of document.querySelectorAll("time")) {
  time.textContent = format.format(new Date(time.dateTime));
}

// A chart of one day needs its date only once.
for (const ends of document.querySelectorAll(".chart .ends")) {
  const [first, last] = ends.children;
  if (first.textContent === last.textContent) first.remove();
}
