const SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR;

/**
 * Gives a moment as 2026-03-01 14:05:00.000, in the reader's zone.
 * @param {number} time
 * @returns {string}
 */
function stamp(time) {
  return new Date(time - new Date(time).getTimezoneOffset() * MINUTE).toISOString().slice(0, 23).replace("T", " ");
}

/**
 * Names the reader's zone at a moment, as UTC, UTC+1 or UTC-3:30.
 * @param {number} time
 * @returns {string}
 */
function zone(time) {
  const offset = -new Date(time).getTimezoneOffset(), minutes = Math.abs(offset) % 60;
  if (offset === 0) return "UTC";
  return `UTC${offset > 0 ? "+" : "-"}${Math.floor(Math.abs(offset) / 60)}${minutes ? `:${minutes}` : ""}`;
}

/**
 * Gives a moment as 2026-03-01 14:05:00 UTC+1.
 * @param {number} time
 * @returns {string}
 */
function moment(time) { return `${stamp(time).slice(0, 19)} ${zone(time)}`; }

/**
 * Gives a span as 2026-03-01 14:05 to 2026-03-02 09:30 UTC+1.
 * @param {number} from
 * @param {number} to
 * @returns {string}
 */
function period(from, to) {
  const firstZone = zone(from) === zone(to) ? "" : ` ${zone(from)}`;
  return `${stamp(from).slice(0, 16)}${firstZone} to ${stamp(to).slice(0, 16)} ${zone(to)}`;
}

