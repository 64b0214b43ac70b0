// Writes plotly.js, and packages.json with the names of the packages in it.

const { readFileSync, writeFileSync } = require("node:fs");
const esbuild = require("esbuild");

// Modules that others import, but that a still picture never needs. Each becomes `ABSENT`.
const LEFT_OUT = [
  /components\/(annotations|dragelement|legend|modebar|selections|shapes|titles)\//,
  /components\/colorbar\/(?!has_colorbar)/,
  /components\/fx\/(?!attributes|hovermode_defaults|layout_attributes|constants)/,
  /components\/drawing\/symbol_defs/,
  /plots\/cartesian\/(dragbox|graph_interact|transition_axes)/,
  /plots\/(command|animation_attributes|frame_attributes)/,
  /traces\/(bar|histogram|histogram2d)\//,
  /traces\/\w+\/(hover|select|format_labels|marker_defaults|text_defaults)\./,
  /traces\/contour\/(constraint_\w+|convert_to_constraints)/,
  /lib\/(notifier|queue)/,
  /node_modules\/(base64-arraybuffer|has-hover|is-mobile)\//,
  /node_modules\/(parse-svg-path|maplibre-gl)\//,
  /gl-mat4\/(?!index|multiply|invert)/,
];
// Any property of it is itself, and calling it does nothing.
const ABSENT = `
  const absent = new Proxy(() => {}, {
    get: (_, key) => (typeof key === "symbol" || key === "then" ? undefined : absent),
  });
  module.exports = absent;`;
// culori's default build knows some thirty colour spaces.
const COLOURS = `
  import { modeHsl, modeLrgb, modeRgb, useMode } from "culori/fn";
  export { converter, formatHex, formatRgb, wcagContrast, wcagLuminance } from "culori/fn";
  [modeRgb, modeLrgb, modeHsl].forEach(useMode);`;
const NO_DATES = "exports.timeFormatLocale = () => ({});";
// d3 is one file, so its unused parts are cut from one definition up to another.
const D3_CUTS = [
  ["d3.behavior.drag", "d3.color"],
  ["d3.xhr", "d3_timer_queueHead"],
  ["d3.geom", "d3.interpolateRgb"],
  ["d3.layout", "d3.scale"],
  ["d3.scale.log", "d3_selectionPrototype.transition"],
  ["d3.svg.axis", "if .typeof define"],
];

const absent = "module.exports = require('absent')";
const trim = {
  name: "trim",
  setup(build) {
    const made = { absent: ABSENT, culori: COLOURS, "d3-time-format": NO_DATES };
    build.onResolve({ filter: /^(absent|culori|d3-time-format)$/ }, ({ path }) => ({ path, namespace: "made" }));
    build.onLoad({ filter: /./, namespace: "made" }, ({ path }) => ({
      contents: made[path],
      resolveDir: __dirname,
    }));
    build.onLoad({ filter: /node_modules/ }, ({ path }) => {
      const name = path.replaceAll("\\", "/");
      if (LEFT_OUT.some((pattern) => pattern.test(name))) return { contents: absent, loader: "js" };
      const code = readFileSync(path, "utf8");
      if (name.endsWith("/d3.js")) return { contents: D3_CUTS.reduce(cut, code) };
      if (name.includes("/plotly.js/"))
        return { contents: withoutManual(code), loader: name.slice(-2) };
    });
  },
};

function cut(code, names) {
  const [from, to] = names.map((name) => code.search(RegExp(`^  (var )?${name}\\b`, "m")));
  if (from < 0 || to < from) throw new Error(`d3 no longer has ${names.join(" before ")}.`);
  return code.slice(0, from) + code.slice(to);
}

/** Each attribute carries its paragraph of the reference manual. */
function withoutManual(code) {
  return code
    .replace(/^\s*description: \[$[^]*?^\s*\]\.join\(.*\),?$/gm, "")
    .replace(/^\s*description: (\[.*\]\.join\(.*\)|'.*'),?$/gm, "");
}

esbuild
  .build({
    entryPoints: ["entry.cjs"],
    outfile: "plotly.js",
    bundle: true,
    minify: true,
    metafile: true,
    legalComments: "none",
    define: { global: "window", "define.amd": "false" },
    plugins: [trim],
  })
  .then(({ metafile }) => {
    const names = Object.keys(metafile.outputs["plotly.js"].inputs)
      .filter((path) => !LEFT_OUT.some((pattern) => pattern.test(path)))
      .flatMap((path) => path.match(/^node_modules\/((@[^/]+\/)?[^/]+)/)?.[1] ?? []);
    writeFileSync("packages.json", JSON.stringify([...new Set(names)].sort()));
  });
