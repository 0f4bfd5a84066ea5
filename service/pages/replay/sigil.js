// Units have no art here, so each kind gets a small creature of its own, made from its id.

/**
 * An SVG path on a grid of 7 by 7, the same left and right.
 * @param {string} id
 */
export function sigilPath(id) {
  // FNV-1a, then a multiplication that stirs the low bits into the high ones.
  let hash = 0x811c9dc5;
  for (let index = 0; index < id.length; index++) hash = Math.imul(hash ^ id.charCodeAt(index), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);

  // The left half: "#" is always filled, " " never, and "?" by the hash.
  const half = ["????", "??##", "?# #", "?###", "??#?", "????", "??? "];
  let path = "";
  half.forEach((row, y) => {
    [...row].forEach((cell, x) => {
      const filled = cell === "#" || (cell === "?" && (hash >>> (4 * y + x)) & 1);
      if (filled) path += `M${x} ${y}h1v1h-1zM${6 - x} ${y}h1v1h-1z`;
    });
  });
  return path;
}
