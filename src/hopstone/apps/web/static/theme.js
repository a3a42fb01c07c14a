// Light or dark: the system's choice, unless the reader has made another. Not a module, so it runs before the first paint.

{
  const root = document.documentElement;
  const system = () => (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
  root.dataset.theme = localStorage.getItem("theme") ?? "";

  document.addEventListener("click", (event) => {
    if (event.target.id !== "theme") return;
    const chosen = (root.dataset.theme || system()) === "dark" ? "light" : "dark";
    root.dataset.theme = chosen === system() ? "" : chosen;
    localStorage.setItem("theme", root.dataset.theme);
  });
}
