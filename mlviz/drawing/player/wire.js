// Unpacks the parcels of mlviz/drawing/wire.py.

/** @type {Record<string, new (buffer: ArrayBuffer, offset: number, length: number) => ArrayLike<number>>} */
const ARRAYS = {
  float32: Float32Array,
  uint8: Uint8Array,
  int8: Int8Array,
  uint16: Uint16Array,
  int32: Int32Array,
};

/** @param {number[]} shape */
export const count = (shape) => shape.reduce((total, size) => total * size, 1);

/**
 * @param {Uint8Array<ArrayBuffer>} content
 * @param {(digest: string) => Promise<Tensor>} shared Fetches an array that travels on its own.
 * @param {(node: {parcel: string}) => void} [later] Takes on an array that can wait, and fills it in.
 * @returns {Promise<any>}
 */
export async function unpack(content, shared, later) {
  const stream = new Blob([content]).stream().pipeThrough(new DecompressionStream("deflate"));
  const buffer = await new Response(stream).arrayBuffer();
  const treeLength = new DataView(buffer).getUint32(0, true);
  /** @type {Promise<unknown>[]} */
  const arrivals = [];

  /** @type {(node: any) => any} */
  const revive = (node) => {
    if (node === null || typeof node !== "object") return node;
    if (Array.isArray(node)) return node.map(revive);
    if (node.words) return { data: node.words, shape: node.shape };
    if (node.dtype) {
      const codes = new ARRAYS[node.dtype](buffer, 4 + treeLength + node.offset, count(node.shape));
      return { data: node.scale ? expand(codes, node.scale) : codes, shape: node.shape };
    }
    if (node.can_wait && later) later(node);
    else if (node.parcel)
      arrivals.push(shared(node.parcel).then((array) => Object.assign(node, array)));
    else for (const key in node) node[key] = revive(node[key]);
    return node;
  };
  const tree = revive(JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, treeLength))));
  await Promise.all(arrivals);
  return tree;
}

/**
 * @param {ArrayLike<number>} codes
 * @param {number[]} scale
 */
function expand(codes, [low, step, blank]) {
  const values = new Float32Array(codes.length);
  for (let i = 0; i < codes.length; i++)
    values[i] = codes[i] === blank ? NaN : low + step * codes[i];
  return values;
}
