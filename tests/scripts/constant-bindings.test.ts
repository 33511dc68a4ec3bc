import { expect, test } from 'vitest';
import { withConstantBindings } from '../../scripts/constant-bindings.ts';

const MODULE = `
var early = twice(2), count = 0, [left, right] = [1, 2], swapped = 1, unset, step = 1, key = '';
function twice(value) { return 2 * value; }
async function later() { return early; }
function* each() { yield right; }
function bump() { count++; step += 1; [swapped] = [5]; for (key in { a: 1 }); }
bump();
var result = [await later(), ...each(), count, step, swapped, key, left + right, unset, twice.name];
export { result };`;

test('a module does the same with its bindings constant', async () => {
  const { result } = await import(`data:text/javascript,${encodeURIComponent(withConstantBindings(MODULE))}`);
  expect(result).toEqual([4, 2, 1, 2, 5, 'a', 3, undefined, 'twice']);
});

test('only what is assigned, or has no value, stays a variable', () => {
  const code = withConstantBindings(MODULE);
  expect(code.match(/(?<=^var )\w+/gm)).toEqual(['count', 'swapped', 'unset', 'step', 'key']);
  expect(code).not.toMatch(/^(async )?function/m);
});
