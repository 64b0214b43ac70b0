// palette.js is written at run time from mlviz/figures/_palette.py.
declare const palette: Record<"ink" | "muted" | "grid" | "paper" | "accent" | "warning", string> & {
  dark: Record<string, string>;
};
export default palette;
