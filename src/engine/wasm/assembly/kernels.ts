// Kernel values from dot products, four at a time.
//
// An SVM's coefficients sum to zero, so taking a constant from its kernel changes neither its solution nor its
// margins. The radial and polynomial kernels have their constant term taken off, so that 32 bits tell values apart when γ is tiny.

// The positions in `KERNEL_NAMES` of `settings/kernel-names.ts`.
const POLYNOMIAL = 1;
const RADIAL = 2;
const SIGMOID = 3;

/** Below this, eˣ is no longer a normal float. */
const SMALLEST_EXPONENT: f32 = -87;
// ln 2 in two parts. The first has few bits, so its multiples are exact.
const LN2_HIGH: f32 = 0.693359375;
const LN2_LOW: f32 = -2.12194440e-4;
const EXPONENT_BIAS = 127;
const MANTISSA_BITS = 23;

@inline
function scaled(values: v128, factor: f32): v128 {
  return f32x4.mul(values, f32x4.splat(factor));
}

@inline
function hornerStep(sum: v128, x: v128, coefficient: f32): v128 {
  return f32x4.add(f32x4.mul(sum, x), f32x4.splat(coefficient));
}

/** eˣ − 1 for x ≤ 0, as 2ᵏ(eʳ − 1) + 2ᵏ − 1 with a Taylor series for the small remainder r. */
@inline
function expm1(exponent: v128): v128 {
  const x = f32x4.pmax(exponent, f32x4.splat(SMALLEST_EXPONENT));
  const k = f32x4.nearest(scaled(x, <f32>Math.LOG2E));
  const r = f32x4.sub(f32x4.sub(x, scaled(k, LN2_HIGH)), scaled(k, LN2_LOW));
  let series = hornerStep(f32x4.splat(1.0 / 5040), r, 1.0 / 720);
  series = hornerStep(hornerStep(series, r, 1.0 / 120), r, 1.0 / 24);
  series = hornerStep(hornerStep(series, r, 1.0 / 6), r, 1.0 / 2);
  series = f32x4.mul(hornerStep(series, r, 1), r);
  const power = i32x4.shl(i32x4.add(i32x4.trunc_sat_f32x4_s(k), i32x4.splat(EXPONENT_BIAS)), MANTISSA_BITS);
  return f32x4.add(f32x4.mul(power, series), f32x4.sub(power, f32x4.splat(1)));
}

@inline
function tanh(x: v128): v128 {
  const fall = expm1(scaled(f32x4.abs(x), -2));
  const negative = f32x4.div(fall, f32x4.add(fall, f32x4.splat(2)));
  return v128.bitselect(negative, f32x4.neg(negative), f32x4.lt(x, f32x4.splat(0)));
}

/** (x + offset)ᵈ − offsetᵈ, without subtracting. */
@inline
function polynomial(x: v128, offset: f32, degree: i32): v128 {
  const base = f32x4.add(x, f32x4.splat(offset));
  let result = x;
  let term = x;
  for (let power = 1; power < degree; power++) {
    term = scaled(term, offset);
    result = f32x4.add(f32x4.mul(result, base), term);
  }
  return result;
}

export function clear(address: usize, bytes: usize): void {
  memory.fill(address, 0, bytes);
}

/** Adds `factor` times the sparse entries from `first` up to `end` to `dots`. */
export function addEntries(index: usize, value: usize, first: usize, end: usize, factor: f32, dots: usize): void {
  for (let at = first << 2; at < end << 2; at += 4) {
    const dot = dots + (<usize>load<u32>(index + at) << 2);
    store<f32>(dot, load<f32>(dot) + factor * load<f32>(value + at));
  }
}

/** Turns a vector's dot products with `count` others into kernel values, in place. It rounds `count` up to fours. */
export function applyKernel(
  kernel: i32,
  gamma: f32,
  offset: f32,
  degree: i32,
  dots: usize,
  count: usize,
  squaredNorm: f32,
  otherSquaredNorms: usize,
): void {
  for (let at: usize = 0; at < count << 2; at += 16) {
    let values = v128.load(dots + at);
    if (kernel == RADIAL) {
      const squares = f32x4.add(f32x4.splat(squaredNorm), v128.load(otherSquaredNorms + at));
      values = expm1(scaled(f32x4.pmax(f32x4.sub(squares, scaled(values, 2)), f32x4.splat(0)), -gamma));
    } else if (kernel == POLYNOMIAL) {
      values = polynomial(scaled(values, gamma), offset, degree);
    } else if (kernel == SIGMOID) {
      values = tanh(hornerStep(values, f32x4.splat(gamma), offset));
    }
    v128.store(dots + at, values);
  }
}
