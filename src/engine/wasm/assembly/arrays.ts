// Arrays of numbers, by their addresses.

@inline
export function doubleAt(array: usize, position: i32): f64 {
  return load<f64>(array + (<usize>position << 3));
}

@inline
export function setDouble(array: usize, position: i32, value: f64): void {
  store<f64>(array + (<usize>position << 3), value);
}

@inline
export function floatAt(array: usize, position: i32): f64 {
  return <f64>load<f32>(array + (<usize>position << 2));
}

@inline
export function intAt(array: usize, position: i32): i32 {
  return load<i32>(array + (<usize>position << 2));
}

@inline
export function setInt(array: usize, position: i32, value: i32): void {
  store<i32>(array + (<usize>position << 2), value);
}
