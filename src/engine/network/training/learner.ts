import type { Game } from '../../../core/game/game.ts';
import { createRandom, type Random } from '../../../core/random.ts';
import { hasFastFeatures, listSymmetries } from '../features.ts';
import type { NetworkShape } from '../network.ts';
import { networkPositions } from '../with-network.ts';
import { HEADER, packSamples, type Sample, SampleStore, TARGET_ONE } from './samples.ts';
import { type Field, playSelf } from './self-play.ts';
import { spar } from './sparring.ts';
import { playTaught, type Teacher } from './taught-play.ts';
import { MAX_BATCH, Trainer } from './trainer.ts';
import { quantize } from './weights.ts';

interface Pace {
  readonly batch: number;
  /** How many samples are trained on for each new one. */
  readonly reuse: number;
  /** The most samples that are kept from one round to the next. */
  readonly window: number;
  readonly weightDecay: number;
}

/**
 * The dearer a sample is to make, the more it is used and the longer it is kept: most in self-play through the plain
 * rules. A teacher's samples never go stale, so more weight decay keeps the network from learning them by heart.
 */
const PACE = {
  plain: { batch: 128, reuse: 32, window: 300_000, weightDecay: 0.01 },
  fast: { batch: 256, reuse: 4, window: 4000, weightDecay: 0.01 },
  taught: { batch: MAX_BATCH, reuse: 4, window: Infinity, weightDecay: 0.1 },
} as const satisfies Record<string, Pace>;
/** So many samples are hard to learn by heart. With more, weight decay falls in proportion. */
const PLENTY = 4_000_000;
/** Self-play's targets go stale as the network improves, so it keeps only this share of its samples, or the least number. */
const WINDOW = { share: 0.2, least: 4000 } as const;
/**
 * One in so many lots of a teacher's games is not trained on, so that the error can be measured. Single positions would
 * not do, since a network can guess one from its neighbours in the game.
 */
const HELD_OUT = { oneIn: 32, most: 30_000 } as const;
/** One game of sparring is played for so many of self-play. */
const GAMES_A_SPAR = 12;

/** One stretch of a learner's work. It ends at the first of its limits. */
export interface Round {
  readonly weights: Float32Array;
  readonly rate: number;
  readonly time: number;
  readonly games?: number;
  /** False once there are enough positions, so that all the time goes into training. */
  readonly plays: boolean;
  /** Earlier weights to spar with, to measure the gain. */
  readonly rival?: Float32Array;
}

/** Sums over a round. */
export interface Counts {
  games: number;
  /** New samples. */
  positions: number;
  /** The samples that were trained on, their squared errors, and those of always guessing an even game. */
  trained: number;
  loss: number;
  guessingLoss: number;
  /** The samples that are held out, and their squared errors. */
  tested: number;
  testLoss: number;
  /** Games of sparring, and the network's points in them. */
  sparred: number;
  points: number;
}

export interface RoundResult {
  readonly weights: Float32Array;
  readonly counts: Readonly<Counts>;
  /** The new samples, packed, if a teacher labelled them. */
  readonly labels?: Uint16Array;
}

export function noCounts(): Counts {
  return {
    games: 0,
    positions: 0,
    trained: 0,
    loss: 0,
    guessingLoss: 0,
    tested: 0,
    testLoss: 0,
    sparred: 0,
    points: 0,
  };
}

/** One thread's part in training: it plays games, keeps their samples, and trains its own copy of the weights. */
export class Learner {
  private readonly start: unknown;
  private readonly trainer: Trainer;
  private readonly random: Random;
  private readonly pace: Pace;
  private readonly samples = new SampleStore();
  private readonly heldOut = new SampleStore();
  private lots = 0;
  private games = 0;
  private positions = 0;
  /** How many samples are due to be trained on. */
  private due = 0;

  constructor(
    private readonly game: Game,
    private readonly shape: NetworkShape,
    seed: number,
    private readonly teacher?: Teacher,
    /** The teacher is asked about one position in so many. */
    private readonly every?: number,
  ) {
    this.start = game.start(shape.options);
    this.trainer = new Trainer(shape, listSymmetries(game, this.start, shape.features));
    this.random = createRandom(seed);
    this.pace =
      PACE[teacher ? 'taught' : hasFastFeatures(game, this.start, shape.features) ? 'fast' : 'plain'];
  }

  /** Takes in the packed samples of one or more whole games. */
  add(packed: Uint16Array): void {
    const isHeldOut = this.teacher && this.lots++ % HELD_OUT.oneIn === 1 && this.heldOut.size < HELD_OUT.most;
    const store = isHeldOut ? this.heldOut : this.samples;
    for (let at = 0; at < packed.length; at += HEADER + packed[at]!) store.add(packed, at);
  }

  async run(round: Round): Promise<RoundResult> {
    const { teacher, trainer } = this;
    const deadline = performance.now() + round.time;
    const field = this.fieldOf(round.weights);
    const rival = round.rival && this.fieldOf(round.rival);
    const counts = noCounts();
    const played: Sample[][] = [];
    trainer.weights.set(round.weights);
    do {
      if (round.plays || this.samples.size === 0) played.push(await this.play(field, rival, counts));
      else this.due += this.pace.batch;
      for (; this.due >= this.pace.batch && this.samples.size > 0; this.due -= this.pace.batch)
        this.train(round.rate, counts);
    } while (performance.now() < deadline && counts.games !== round.games);
    if (!teacher) {
      const window = Math.min(this.pace.window, Math.max(WINDOW.least, WINDOW.share * this.positions));
      this.samples.keepLast(Math.floor(window));
    }
    return {
      weights: trainer.weights.slice(),
      counts: { ...counts, tested: this.heldOut.size, testLoss: trainer.measure(this.heldOut) },
      labels: teacher && packSamples(played.flat()),
    };
  }

  private fieldOf(weights: Float32Array): Field {
    const { game, start, shape } = this;
    return { game, start, positionOf: networkPositions(game, quantize(shape, weights)) };
  }

  private async play(field: Field, rival: Field | undefined, counts: Counts): Promise<Sample[]> {
    const { teacher, random } = this;
    if (rival && this.games % GAMES_A_SPAR === 0) {
      counts.points += spar(field, rival, this.games % (2 * GAMES_A_SPAR) === 0 ? 1 : 2, random);
      counts.sparred++;
    }
    const samples = teacher ? await playTaught(field, teacher, random, this.every) : playSelf(field, random);
    this.add(packSamples(samples));
    this.games++;
    this.positions += samples.length;
    this.due += samples.length * this.pace.reuse;
    counts.games++;
    counts.positions += samples.length;
    return samples;
  }

  private train(rate: number, counts: Counts): void {
    const { samples, random, trainer } = this;
    const batch = new Uint32Array(this.pace.batch).map(() => random() * samples.size);
    counts.loss += trainer.accumulate(samples, batch, random);
    for (const sample of batch)
      counts.guessingLoss += (samples.words[samples.startOf(sample) + 2]! / TARGET_ONE - 0.5) ** 2;
    counts.trained += this.pace.batch;
    trainer.step(rate, this.pace.weightDecay * Math.min(1, PLENTY / samples.size));
  }
}
