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
  const buffer = await inflate(content);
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
 * A Blob or a Response would take turns with the page's other work, and so delay the picture.
 * @param {Uint8Array<ArrayBuffer>} content
 */
export async function inflate(content) {
  const { readable, writable } = new DecompressionStream("deflate");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  // A fault in the content comes out at the reader as well.
  Promise.allSettled([writer.write(content), writer.close()]);
  const chunks = [];
  for (let next; !(next = await reader.read()).done;) chunks.push(next.value);
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  chunks.reduce((start, chunk) => (whole.set(chunk, start), start + chunk.length), 0);
  return whole.buffer;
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
