// A splice is one change to a text: at `start`, `removed` gives way to `inserted`.
// Offsets in the page are UTF-16 units, as in JavaScript's strings and LSP's default encoding.

const splitsPair = (text, offset) => offset > 0 && text.codePointAt(offset - 1) > 0xffff;

/** The lengths of what two strings or arrays share at each end. The two do not overlap. */
export function sharedEnds(before, after, longestTail = Infinity) {
  const shorter = Math.min(before.length, after.length);
  let tail = 0;
  while (tail < Math.min(shorter, longestTail) && before.at(-1 - tail) === after.at(-1 - tail))
    tail++;
  let head = 0;
  while (head < shorter - tail && before[head] === after[head]) head++;
  return { head, tail };
}

/** The splice from `before` to `after`. The cursor tells which of two like letters is new. */
export function difference(before, after, cursor = 0) {
  let { head, tail } = sharedEnds(before, after, after.length - cursor);
  if (splitsPair(before, head)) head--;
  if (splitsPair(before, before.length - tail)) tail--;
  return {
    start: head,
    removed: before.slice(head, before.length - tail),
    inserted: after.slice(head, after.length - tail),
  };
}

/** Where `offset` lies after the splice. */
export function shifted(offset, { start, removed, inserted }) {
  if (offset <= start) return offset;
  return start + inserted.length + Math.max(0, offset - start - removed.length);
}
