// Replays the steps that Python recorded: only those asked for, and only when an operand changed.
import { operations } from "./operations.js";

/** JSON carries NaN and the infinities as text. @type {(packed: Tensor) => Tensor} */
const unpack = ({ shape, data }) => ({ shape, data: data.map(Number) });

/** @type {(a: Tensor, b: Tensor) => boolean} */
const equal = (a, b) => a.data.length === b.data.length && a.shape[0] === b.shape[0] && a.data.every((x, i) => Object.is(x, b.data[i]));

export class Replay {
  /** @param {Spec} spec */
  constructor(spec) {
    this.spec = spec;
    /** @type {Record<string, Tensor>} */
    this.inputs = {};
    /** @type {{ result: Tensor, operands: Tensor[], round: number }[]} */
    this.cache = [];
    this.constants = new Map();
    this.round = 0;
    /** Whether the arrays that Python computes belong to older values. */
    this.waiting = false;
    /** Which steps build on those arrays. @type {boolean[]} */
    this.late = [];
    for (const [name, ...operands] of spec.steps) {
      const given = name === "input" && !(operands[0] in spec.inputs);
      this.late.push(given || (name in operations && operands.some((step) => this.late[step])));
    }
  }

  /** @param {Values} values */
  set(values) {
    for (const [name, data] of Object.entries(values)) {
      if (this.inputs[name]?.data === data) continue;
      this.inputs[name] = { shape: this.spec.inputs[name].column ? [data.length] : [], data };
    }
    this.round++;
  }

  /** @param {Record<string, Tensor>} arrays */
  setLate(arrays) {
    for (const [name, packed] of Object.entries(arrays)) this.inputs[name] = unpack(packed);
    this.round++;
  }

  /** @param {number} index @returns {Tensor} */
  step(index) {
    const known = this.cache[index];
    if (known?.round === this.round) return known.result;
    const [name, ...args] = this.spec.steps[index];
    if (name === "input") return this.inputs[args[0]];
    const operands = name === "constant" ? [] : args.map((step) => this.step(step));
    let result = known?.result;
    if (!known || operands.some((operand, i) => operand !== known.operands[i])) {
      result = name === "constant" ? unpack(args[0]) : operations[name](...operands);
      if (known && equal(result, known.result)) result = known.result; // spares all that follows from it
    }
    this.cache[index] = { result, operands, round: this.round };
    return result;
  }

  /** @param {Ref} ref @returns {number[]} */
  numbers(ref) {
    if (typeof ref !== "object") return [+ref];
    if ("step" in ref) return this.step(ref.step).data;
    // The same array each time, which is how a view knows that it need not redraw.
    return this.constants.get(ref) ?? this.constants.set(ref, unpack(ref).data).get(ref);
  }

  /** @param {Ref} ref */
  number(ref) {
    return this.numbers(ref)[0];
  }

  /** One x or y may stand for all of a mark's points. @param {Mark} mark */
  points(mark) {
    const [x, y] = [this.numbers(mark.x), this.numbers(mark.y)];
    return { x: x.length < y.length ? y.map(() => x[0]) : x, y: y.length < x.length ? x.map(() => y[0]) : y };
  }

  /** @param {Ref} ref */
  stale(ref) {
    return this.waiting && typeof ref === "object" && "step" in ref && this.late[ref.step];
  }

  /** @param {Part} part */
  shows(part) {
    return part.shown === null || this.number(part.shown) !== 0;
  }
}
