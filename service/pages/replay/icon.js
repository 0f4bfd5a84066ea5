// Units have no artwork, so each kind of unit gets a small pixel icon that is generated from its id.

/**
 * Returns a symmetric SVG path on a grid of 7 by 7.
 * @param {string} id
 */
export function iconPath(id) {
  // The hash is FNV-1a, followed by a multiplication that mixes the low bits into the high ones.
  let hash = 0x811c9dc5;
  for (let index = 0; index < id.length; index++) hash = Math.imul(hash ^ id.charCodeAt(index), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d);

  // In this mask of the left half, "#" is always filled, " " is never filled, and the hash decides each "?".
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
