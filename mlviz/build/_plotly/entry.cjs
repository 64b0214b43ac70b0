// The part of plotly.js that the player calls: still curves and contours on plain axes.

const { register } = require("plotly.js/src/registry");
const { react, purge, _doPlot } = require("plotly.js/src/plot_api/plot_api");

register([
  { moduleType: "apiMethod", name: "_doPlot", fn: _doPlot },
  // Drawing reads which way the tool bar lies, though there is none.
  {
    moduleType: "component",
    name: "modebar",
    supplyLayoutDefaults: (_, layout) => (layout.modebar = { orientation: "h" }),
  },
  require("plotly.js/src/traces/scatter"),
  require("plotly.js/src/traces/contour"),
  require("plotly.js/src/traces/heatmap"),
  require("plotly.js/src/components/colorscale"),
  require("plotly.js/src/locale-en"),
  require("plotly.js/src/locale-en-us"),
]);

window.Plotly = { react, purge, toImage: require("plotly.js/src/plot_api/to_image") };
dispatchEvent(new Event("mlviz-plotly"));
