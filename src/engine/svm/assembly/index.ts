// AssemblyScript, compiled to WebAssembly by `npm run build:wasm`. The callers lay out all memory.
export { allMargins, oneMargin, selectRows } from './margins';
export { descend, useMatrix, useTile } from './descent';
