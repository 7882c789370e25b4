// The guard and deep workloads in JavaScript, and the method of docs/performance.md.
const [agents, frames] = [10_000, 40];
const checksums = { guard: 0x842d143eb2f89256n, deep: 0x77e48875f40f5b9dn };

/** @typedef {(creatures: Creature[]) => { tick: () => void, otherBytes?: () => number }} Entrant */

/** Its fields are unsigned, but kept as signed 32-bit numbers, which need no boxes. */
export class Creature {
  acc = 0;
  halts = 0;
  flags = 0;
  timer = 0;
  ammo = 6;
  /** For the code by hand: the tag of the Work that is running, or 0. */
  running = 0;

  /** @param {number} index */
  constructor(index) {
    this.rng = Math.imul(index + 1, 2654435761);
  }

  draw() {
    this.rng = (Math.imul(this.rng, 1664525) + 1013904223) | 0;
    return this.rng >>> 16;
  }

  sense() {
    if (this.draw() % 64 === 0) {
      const bits = this.draw();
      this.flags = bits & (bits >> 5) & 31;
    }
  }

  /** @param {number} bit */
  flag(bit) {
    return ((this.flags >> bit) & 1) !== 0;
  }

  hasAmmo() {
    return this.ammo > 0;
  }

  /** @param {number} tag */
  step(tag) {
    this.acc = (Math.imul(this.acc, 31) + tag) | 0;
  }

  fire() {
    --this.ammo;
  }

  refill() {
    this.ammo = 6;
  }

  /** @param {number} tag */
  haltWork(tag) {
    this.halts += tag;
  }

  /**
   * It returns whether it is still running.
   * @param {number} tag
   * @param {number} length
   * @param {boolean} isStarting
   */
  work(tag, length, isStarting) {
    if (isStarting) {
      this.timer = length + (this.draw() % length);
    }
    this.step(tag);
    return --this.timer !== 0;
  }
}

/** @param {Creature} self */
function tickGuard(self) {
  let unreached = self.running;
  const works = (/** @type {number} */ tag, /** @type {number} */ length) => {
    const isStarting = unreached !== tag;
    unreached = isStarting ? unreached : 0;
    self.running = self.work(tag, length, isStarting) ? tag : 0;
    return self.running !== 0;
  };
  /** @type {(tag: number, first: number, second: number) => boolean} */
  const twoWorks = (tag, first, second) => (unreached !== tag + 1 && works(tag, first)) || works(tag + 1, second);
  if (self.flag(0) && !self.flag(1)) {
    twoWorks(1, 15, 20);
  } else if (self.flag(2)) {
    const shoots = unreached === 3 || (unreached !== 4 && self.hasAmmo());
    if (!(shoots ? works(3, 4) : works(4, 15))) {
      shoots ? self.fire() : self.refill();
    }
  } else if (self.flag(3)) {
    twoWorks(5, 25, 10);
  } else if (self.flag(4)) {
    works(7, 30);
  } else {
    if (unreached !== 9 && unreached !== 10) {
      self.step(8);
    }
    twoWorks(9, 40, 15);
  }
  if (unreached !== 0) {
    self.haltWork(unreached);
  }
}

/** @type {(self: Creature, tag: number) => void} */
const pass = (self, tag) => (self.flag(tag % 5) ? (self.step(tag), self.step(tag + 1)) : self.step(tag + 2));

/** @type {(self: Creature, tag: number) => void} */
const miss = (self, tag) => (self.step(tag), self.flag(tag % 5) || self.step(tag + 1));

/** @param {Creature} self */
function tickDeep(self) {
  let isStarting = self.running === 0;
  for (let odd = 1; isStarting && odd <= 9; odd += 2) {
    pass(self, 11 * odd);
    pass(self, 11 * odd + 3);
    miss(self, 11 * (odd + 1));
    miss(self, 11 * (odd + 1) + 3);
  }
  for (self.running ||= 1; self.running <= 3; ++self.running, isStarting = true) {
    if (self.work(self.running, self.running === 2 ? 30 : 60, isStarting)) {
      return;
    }
  }
  for (let odd = 9; odd >= 1; odd -= 2) {
    pass(self, 11 * odd + 6);
    self.step(odd);
  }
  self.running = 0;
}

/** @type {Record<keyof typeof checksums, Entrant>} */
export const byHand = {
  guard: (creatures) => ({ tick: () => creatures.forEach(tickGuard) }),
  deep: (creatures) => ({ tick: () => creatures.forEach(tickDeep) }),
};

function heapBytes() {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed;
}

/** @param {Entrant} start */
function warmUp(start) {
  const creatures = Array.from({ length: agents }, (_, index) => new Creature(index));
  const before = heapBytes();
  const { tick, otherBytes = () => 0 } = start(creatures);
  /** It gives the nanoseconds for one agent and one frame. */
  const play = (/** @type {number} */ count) => {
    let spent = 0;
    for (let frame = 0; frame < count; ++frame) {
      creatures.forEach((creature) => creature.sense());
      spent -= performance.now();
      tick();
      spent += performance.now();
    }
    return (spent * 1e6) / count / agents;
  };
  play(5 * frames);
  return {
    creatures,
    play,
    bytes: Math.max(heapBytes() - before, 0) + otherBytes(),
    times: /** @type {number[]} */ ([]),
  };
}

/** @param {Creature[]} creatures */
function checksumOf(creatures) {
  const fields = creatures.flatMap(({ rng, acc, halts, flags, timer, ammo }) => [rng, acc, halts, flags, timer, ammo]);
  return fields.reduce(
    (hash, field) => BigInt.asUintN(64, (hash ^ BigInt(field >>> 0)) * 0x100000001b3n),
    0xcbf29ce484222325n,
  );
}

/**
 * The first entrant is the yardstick. A wrong checksum fails the program.
 * @param {keyof typeof checksums} workload
 * @param {Record<string, Entrant>} entrants
 */
export function race(workload, entrants) {
  const runners = Object.values(entrants).map(warmUp);
  for (let round = 0; round < 10; ++round) {
    runners.forEach(({ play, times }) => times.push(play(frames)));
  }
  const medians = runners.map(({ times }) => times.sort((one, other) => one - other)[5]);
  for (const [index, name] of Object.keys(entrants).entries()) {
    const isRight = checksumOf(runners[index].creatures) === checksums[workload];
    const figures = [
      `${medians[index].toFixed(1)} ns`,
      `${(medians[index] / medians[0]).toFixed(1)} times`,
      `${Math.round(runners[index].bytes / agents)} bytes an agent`,
    ];
    console.log(
      [workload, name, ...figures, isRight ? "" : "WRONG CHECKSUM"]
        .map((text) => text.padEnd(12))
        .join(" ")
        .trimEnd(),
    );
    process.exitCode ||= isRight ? 0 : 1;
  }
}
