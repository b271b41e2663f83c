// Places values along an axis.

/**
 * An axis over these values that ends at round ticks.
 * @param {number[]} values
 * @param {number} from Where its low end is drawn.
 * @param {number} to
 * @param {number} room About how many ticks fit.
 */
export function scale(values, from, to, room) {
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const rough = Math.max((high - low) / room, values.every(Number.isInteger) || high === low ? 1 : 0);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const margin = high === low ? 1 : 0;
  const [first, last] = [Math.floor(low / step) - margin, Math.ceil(high / step) + margin];
  return {
    ticks: Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step),
    at: (/** @type {number} */ value) => from + ((value / step - first) / (last - first)) * (to - from),
  };
}
