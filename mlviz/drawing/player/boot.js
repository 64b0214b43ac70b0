/**
 * Links ES modules that arrived as text, so the player needs neither a bundler nor a file server.
 * @param {Record<string, string>} sources
 * @param {string} entry
 */
export function boot(sources, entry) {
  /** @type {Record<string, string>} */
  const urls = {};
  /** @type {(name: string) => string} */
  const link = (name) => {
    if (!(name in urls)) {
      const code = sources[name].replace(
        /from "\.\/([\w.]+)"/g,
        (_, file) => `from "${link(file)}"`,
      );
      const named = `${code}\n//# sourceURL=mlviz/${name}`;
      urls[name] = URL.createObjectURL(new Blob([named], { type: "text/javascript" }));
    }
    return urls[name];
  };
  return import(link(entry));
}
