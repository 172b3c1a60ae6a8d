// Plain data as bytes: the length of a JSON description (u32), the description, then the data's arrays, each
// at a multiple of 8 bytes. Arrays are read where they lie, so unpacking costs no more than parsing the JSON.
// A long description is deflated, which the top bit of its length says.
import { constants } from 'node:buffer';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { sharedArray } from './number-lists.js';

const ARRAY_TYPES = { Uint8Array, Int8Array, Int32Array, Float32Array };
type StoredArray = Uint8Array | Int8Array | Int32Array | Float32Array;

/** Stands for an array in the description. Users' text is never a key there, so it cannot pass for a reference. */
interface ArrayReference {
  readonly $array: keyof typeof ARRAY_TYPES;
  readonly offset: number;
  readonly length: number;
}

const isArrayType = (name: string): boolean => Object.hasOwn(ARRAY_TYPES, name);

const LENGTH_BYTES = 4;
const DEFLATED = 2 ** 31;
const LONGEST_PLAIN_DESCRIPTION = 2 ** 18;
const ALIGNMENT = 8;
const align = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

/** The bytes are in shared memory. The first `reserved` of them (a multiple of 8) are left for the caller's header. */
export function pack(data: object, reserved = 0): Uint8Array {
  const arrays = new Map<StoredArray, number>();
  let arrayBytes = 0;
  const json = Buffer.from(
    JSON.stringify(data, (_, value: unknown) => {
      if (!ArrayBuffer.isView(value)) return value;
      const array = value as StoredArray;
      const type = array[Symbol.toStringTag];
      if (!isArrayType(type)) throw new TypeError(`An array of the type ${type} cannot be packed.`);
      const offset = arrays.get(array) ?? arrayBytes;
      if (!arrays.has(array)) arrayBytes += align(array.byteLength);
      arrays.set(array, offset);
      return { $array: type, offset, length: array.length } satisfies ArrayReference;
    }),
  );
  const isLong = json.length > LONGEST_PLAIN_DESCRIPTION;
  const description = isLong ? deflateRawSync(json, { level: 1 }) : json;
  const arraysStart = reserved + align(LENGTH_BYTES + description.length);
  const bytes = sharedArray<Uint8Array>(Uint8Array, arraysStart + arrayBytes);
  new DataView(bytes.buffer).setUint32(reserved, description.length + (isLong ? DEFLATED : 0), true);
  bytes.set(description, reserved + LENGTH_BYTES);
  for (const [array, offset] of arrays)
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), arraysStart + offset);
  return bytes;
}

function isArrayReference(value: unknown): value is ArrayReference {
  return typeof value === 'object' && value !== null && '$array' in value;
}

/** The data's arrays are views of `packed`, which must not change afterwards. */
export function unpack(packed: Uint8Array): unknown {
  const bytes = packed.byteOffset % ALIGNMENT === 0 ? packed : new Uint8Array(packed);
  const header = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const length = header.readUInt32LE(0);
  const descriptionEnd = LENGTH_BYTES + (length % DEFLATED);
  const description = header.subarray(LENGTH_BYTES, descriptionEnd);
  const json =
    length < DEFLATED
      ? description
      : inflateRawSync(description, { maxOutputLength: constants.MAX_STRING_LENGTH });
  const arraysStart = align(descriptionEnd);
  return JSON.parse(json.toString(), (_, value: unknown) => {
    if (!isArrayReference(value)) return value;
    if (!isArrayType(value.$array)) throw new TypeError(`An array has the unknown type ${value.$array}.`);
    const type = ARRAY_TYPES[value.$array];
    const start = arraysStart + value.offset;
    if (!(value.offset >= 0 && start + value.length * type.BYTES_PER_ELEMENT <= bytes.length))
      throw new RangeError('An array lies outside the file.');
    return new type(bytes.buffer as ArrayBuffer, bytes.byteOffset + start, value.length);
  });
}
