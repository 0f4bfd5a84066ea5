// Holds the playback position, and moves it. The views draw from this state alone, so a moment looks the same however
// it was reached.

export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];

/** A longer gap between frames counts as this long, so a tab that was hidden resumes where it was left. */
const MAX_FRAME_MS = 250;

/**
 * @param {number} value
 * @param {number} max
 */
const clamp = (value, max) => Math.max(0, Math.min(value, max));

export class Player {
  /**
   * @param {import("./timeline.js").Timeline} timeline
   * @param {() => void} onChange
   */
  constructor(timeline, onChange) {
    this.timeline = timeline;
    this.onChange = onChange;
    /** This many events have been applied. */
    this.count = 0;
    this.time = 0;
    this.units = timeline.unitsAfter(0);
    this.speed = 1;
    this.playing = false;
    this.frameRequest = 0;
  }

  get ended() {
    return this.count === this.timeline.events.length;
  }

  /** @returns {import("./events.js").BattleEvent | undefined} */
  get latest() {
    return this.timeline.events[this.count - 1];
  }

  /** Plays or pauses. At the end it plays from the start. */
  toggle() {
    if (this.ended) this.stepTo(0);
    this.playing = !this.playing;
    cancelAnimationFrame(this.frameRequest);
    if (this.playing) this.playFrom(performance.now());
    this.onChange();
  }

  /**
   * Pauses after the first `count` events.
   * @param {number} count
   */
  stepTo(count) {
    this.playing = false;
    const done = clamp(count, this.timeline.events.length);
    this.moveTo(done, done === 0 ? 0 : this.timeline.events[done - 1].time_ms);
  }

  /** @param {number} time */
  seek(time) {
    this.moveTo(this.timeline.countAt(time), clamp(time, this.timeline.duration));
  }

  /** @param {number} index This is an index into SPEEDS. */
  chooseSpeed(index) {
    this.speed = SPEEDS[clamp(index, SPEEDS.length - 1)];
    this.onChange();
  }

  /**
   * @private
   * @param {number} count
   * @param {number} time
   */
  moveTo(count, time) {
    if (count !== this.count) this.units = this.timeline.unitsAfter(count);
    this.count = count;
    this.time = time;
    if (this.ended) this.playing = false;
    this.onChange();
  }

  /**
   * @private
   * @param {number} lastFrame
   */
  playFrom(lastFrame) {
    this.frameRequest = requestAnimationFrame((now) => {
      if (!this.playing) return;
      this.seek(this.time + clamp(now - lastFrame, MAX_FRAME_MS) * this.speed);
      this.playFrom(now);
    });
  }
}
