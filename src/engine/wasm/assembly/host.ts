// What this code asks of JavaScript. `Host` in `../wasm.ts` describes each function.
export declare function allocate(bytes: f64): usize;
export declare function classifyCharacter(codePoint: i32): i32;
export declare function reduceWord(start: i32, end: i32): i32;
export declare function expectTerm(low: i32): void;
export declare function resolveTerm(high: i32, low: i32, kind: i32, source: i32, extent: i32): i32;
export declare function weighCount(count: f64): f64;
