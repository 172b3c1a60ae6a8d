import type { CategoryPath } from '../engine/document.js';
import { FormatError, quote } from './errors.js';

/** The spaces keep a name such as `TVs >50"` whole. */
const LEVEL_SEPARATOR = /\s>\s/;

function isName(value: unknown): value is string | number {
  return typeof value === 'string' || typeof value === 'number';
}

function isPath(value: unknown): value is (string | number)[] {
  return Array.isArray(value) && value.every(isName);
}

function invalid(value: unknown, advice: string): FormatError {
  return new FormatError('INVALID_FILE', `Cannot read the labels ${quote(value)}: ${advice}.`);
}

/** A cell may hold a JSON array, but `[Other]` is just a name. */
function arrayInCell(cell: string): unknown {
  if (!/^\[\s*["[\]]/.test(cell)) return undefined;
  try {
    return JSON.parse(cell);
  } catch {
    throw invalid(cell, 'they start like a JSON array, but are not valid JSON');
  }
}

/** Reads `[["A", "B"]]` or `A > B`; in a table's cell also `["A", "B"]`. */
export function labelsFromValue(value: unknown): CategoryPath[] {
  if (value == null) return [];
  if (isName(value)) {
    const cell = String(value).trim();
    const array = arrayInCell(cell);
    if (isPath(array) && array.length > 0) return [array.map(String)];
    if (array) return labelsFromValue(array);
    return cell === '' ? [] : [cell.split(LEVEL_SEPARATOR)];
  }
  if (Array.isArray(value) && value.every(isPath)) return value.map((path) => path.map(String));
  if (isPath(value) && value.length === 1) return labelsFromValue(value[0]);
  if (isPath(value)) {
    throw invalid(value, 'they could be one path or several labels. Write [["A", "B"]] or [["A"], ["B"]]');
  }
  throw invalid(value, 'expected a list of paths, such as [["Vehicles", "Cars"]]');
}

/** Reads one value for each level, from the top down. The lower ones may be empty. */
export function labelsFromLevels(levels: readonly unknown[]): CategoryPath[] {
  const values = levels.map((level) => level ?? '');
  if (!isPath(values)) throw invalid(levels, 'expected one name for each level');
  const names = values.map((name) => String(name).trim());
  const path = names.slice(0, names.findLastIndex((name) => name !== '') + 1);
  if (path.includes('')) throw invalid(levels, 'a level above the last one is empty');
  return path.length > 0 ? [path] : [];
}
