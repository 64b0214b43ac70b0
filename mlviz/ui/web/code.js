// Runs the player's code, which arrives deflated, and hands it to the components that call it.

/** @type {Promise<unknown> | undefined} */
let running;

/** @param {Uint8Array<ArrayBuffer>} deflated */
async function run(deflated) {
  const stream = new Response(deflated).body?.pipeThrough(new DecompressionStream("deflate"));
  const code = new Blob([await new Response(stream).arrayBuffer()], { type: "text/javascript" });
  return (await import(URL.createObjectURL(code))).default;
}

/** @param {Mount} mount */
export default function ({ data }) {
  (window.mlviz ??= Promise.withResolvers()).resolve((running ??= run(data)));
}
