// The library's messages name the command or flag that helps. Here they name the part of the page that does.

const REMEDIES = [
  [/ --text-column names another( field)?\./, ""],
  [/Give --text-column one of/, "Choose one of these columns"],
  [/or (name the field with|give) --text-column/, "or choose the field that has the text"],
  [/, or use fewer --workers/, ""],
  [/run `add` again with fewer --workers/, "add it again"],
  [/Run `hopstone add --reanalyse`/, "Press “Read them again”, under Collection"],
  [/`hopstone search`/, "Search"],
  [/`hopstone sparql`/, "SPARQL"],
  [/`hopstone entity split`/, "Split"],
  [/`hopstone entity reassign`/, "“Correct…”"],
  [/`hopstone entity decisions`/, "Review"],
  [/`hopstone entity [^`]+` lists/, "Its page lists"],
  [/ `hopstone facts [^`]+` lists those that there are\./, ""],
  [/`hopstone status( --documents)?` lists/, "Collection lists"],
  [/`hopstone status --check`/, "“Erase it”, under Collection,"],
  [/`hopstone add --reanalyse`/, "“Read them again”, under Collection,"],
];

export const inPageTerms = (message) => REMEDIES.reduce((text, [said, here]) => text.replace(said, here), message);
