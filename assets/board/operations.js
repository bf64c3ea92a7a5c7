// numpy's operations on arrays of up to two dimensions, under numpy's names.

/** @type {(shape: number[], data: number[]) => Tensor} */
const tensor = (shape, data) => ({ shape, data });

/** @type {(f: (a: number, b: number, c: number) => number | boolean) => (...args: Tensor[]) => Tensor} */
const elementwise = (f) => (a, b = a, c = a) => {
  const rank = Math.max(a.shape.length, b.shape.length, c.shape.length);
  const [rows, columns] = [-2, -1].map((axis) =>
    Math.max(a.shape.at(axis) ?? 1, b.shape.at(axis) ?? 1, c.shape.at(axis) ?? 1),
  );
  // Broadcasting: an axis of length one is read again and again.
  const [aj, bj, cj] = [a, b, c].map((t) => ((t.shape.at(-1) ?? 1) > 1 ? 1 : 0));
  const [ai, bi, ci] = [a, b, c].map((t) => ((t.shape.at(-2) ?? 1) > 1 ? t.shape[1] : 0));
  const data = [];
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < columns; j++) {
      data.push(+f(a.data[i * ai + j * aj], b.data[i * bi + j * bj], c.data[i * ci + j * cj]));
    }
  }
  return tensor([rows, columns].slice(2 - rank), data);
};

/** @type {(a: Tensor) => number[][]} */
function rowsOf({ shape, data }) {
  if (shape.length < 2) return [data];
  return Array.from({ length: shape[0] }, (_, i) => data.slice(i * shape[1], (i + 1) * shape[1]));
}

/** @type {(f: (row: number[]) => number | boolean) => (a: Tensor) => Tensor} */
const alongRows = (f) => (a) => tensor(a.shape.slice(0, -1), rowsOf(a).map((row) => +f(row)));
/** @type {(data: number[]) => Tensor} */
const flat = (data) => tensor([data.length], data);

/** Adds in numpy's order, so that both sides round alike and agree on what is exactly zero. @param {number[]} row @returns {number} */
function sum(row) {
  const half = (row.length >> 4) << 3;
  if (row.length > 128) return sum(row.slice(0, half)) + sum(row.slice(half));
  const lanes = [0, 0, 0, 0, 0, 0, 0, 0];
  let i = 0;
  for (; i < row.length - (row.length % 8); i++) lanes[i % 8] += row[i];
  let total = lanes[0] + lanes[1] + (lanes[2] + lanes[3]) + (lanes[4] + lanes[5] + (lanes[6] + lanes[7]));
  for (; i < row.length; i++) total += row[i];
  return total;
}

/** @type {(row: number[]) => number} */
const min = (row) => row.reduce((a, b) => Math.min(a, b));
/** @type {(row: number[]) => number} */
const max = (row) => row.reduce((a, b) => Math.max(a, b));
/** @type {(row: number[], value: number) => number} */
const position = (row, value) => row.findIndex((x) => Object.is(x + 0, value + 0));
/** @type {(row: number[]) => number[]} */
const sorted = (row) => Array.from(Float64Array.from(row).sort());
/** @type {(a: number, b: number) => number} */
const remainder = (a, b) => (a % b && a < 0 !== b < 0 ? (a % b) + b : a % b);
/** Not `floor(a / b)`, which rounds 1 / 0.1 up to 10 first. @type {(a: number, b: number) => number} */
const floorDivide = (a, b) => Math.round((a - (a % b)) / b) - (a % b && a < 0 !== b < 0 ? 1 : 0);

/** @type {Record<string, (...args: Tensor[]) => Tensor>} */
export const operations = {
  add: elementwise((a, b) => a + b),
  subtract: elementwise((a, b) => a - b),
  multiply: elementwise((a, b) => a * b),
  divide: elementwise((a, b) => a / b),
  floor_divide: elementwise((a, b) => (b ? floorDivide(a, b) : a / b)),
  remainder: elementwise(remainder),
  power: elementwise((a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b)),
  negative: elementwise((a) => -a),
  absolute: elementwise((a) => Math.abs(a)),
  square: elementwise((a) => a * a),
  sqrt: elementwise((a) => Math.sqrt(a)),
  sign: elementwise((a) => Math.sign(a)),
  floor: elementwise((a) => Math.floor(a)),
  ceil: elementwise((a) => Math.ceil(a)),
  exp: elementwise((a) => Math.exp(a)),
  log: elementwise((a) => Math.log(a)),
  log1p: elementwise((a) => Math.log1p(a)),
  sin: elementwise((a) => Math.sin(a)),
  cos: elementwise((a) => Math.cos(a)),
  minimum: elementwise((a, b) => Math.min(a, b)),
  maximum: elementwise((a, b) => Math.max(a, b)),
  isnan: elementwise((a) => Number.isNaN(a)),
  bitwise_and: elementwise((a, b) => a & b),
  bitwise_or: elementwise((a, b) => a | b),
  invert: elementwise((a) => !a),
  equal: elementwise((a, b) => a === b),
  not_equal: elementwise((a, b) => a !== b),
  less: elementwise((a, b) => a < b),
  less_equal: elementwise((a, b) => a <= b),
  greater: elementwise((a, b) => a > b),
  greater_equal: elementwise((a, b) => a >= b),
  where: elementwise((test, a, b) => (test !== 0 ? a : b)),
  ones_like: elementwise(() => 1),

  sum: alongRows(sum),
  mean: alongRows((row) => sum(row) / row.length),
  min: alongRows(min),
  max: alongRows(max),
  argmin: alongRows((row) => position(row, min(row))),
  argmax: alongRows((row) => position(row, max(row))),
  size: alongRows((row) => row.length),
  all: alongRows((row) => row.every((x) => x !== 0)),
  any: alongRows((row) => row.some((x) => x !== 0)),
  median: alongRows((row) => {
    const order = sorted(row);
    return row.includes(NaN) ? NaN : (order[(row.length - 1) >> 1] + order[row.length >> 1]) / 2;
  }),

  ravel: (a) => flat(a.data),
  append: (a, b) => flat(a.data.concat(b.data)),
  sort: (a) => tensor(a.shape, rowsOf(a).flatMap(sorted)),
  cumsum(a) {
    let total = 0;
    return flat(a.data.map((x) => (total += x)));
  },
  column_stack(...columns) {
    const rows = Math.max(...columns.map((column) => column.data.length));
    const data = [];
    for (let i = 0; i < rows; i++) for (const column of columns) data.push(column.data[i] ?? column.data[0]);
    return tensor([rows, columns.length], data);
  },
  take(a, index) {
    if (a.shape.length < 2) return tensor(index.shape, index.data.map((i) => a.data.at(i) ?? NaN));
    const rows = rowsOf(a);
    return tensor([...index.shape, a.shape[1]], index.data.flatMap((i) => rows.at(i) ?? rows[0].map(() => NaN)));
  },
};
