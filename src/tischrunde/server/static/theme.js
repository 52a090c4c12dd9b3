// Light or dark: as the system has it, unless the visitor has chosen otherwise.
// This is no module, so that it runs before the first paint.

{
  const KEY = "tischrunde-theme";
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");

  const stored = (use) => {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  };

  const show = (theme) => {
    root.dataset.theme = theme;
    document.getElementById("theme")?.setAttribute("aria-pressed", theme === "dark");
  };
  const refresh = () => show(stored((storage) => storage.getItem(KEY)) ?? systemTheme());

  refresh();
  system.addEventListener("change", refresh);
  for (const type of ["DOMContentLoaded", "pageshow", "storage"]) addEventListener(type, refresh);
  addEventListener("click", ({ target }) => {
    if (!target.closest("#theme")) return;
    const theme = root.dataset.theme === "dark" ? "light" : "dark";
    // Switching back to the system's theme follows the system again.
    stored((storage) => (theme === systemTheme() ? storage.removeItem(KEY) : storage.setItem(KEY, theme)));
    show(theme);
  });
}
