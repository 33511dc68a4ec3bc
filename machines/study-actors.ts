import { type EventObject, fromCallback } from 'xstate';
import type { Game } from '../src/core/game/game.ts';
import { messageOf, type Result } from '../src/core/refusal.ts';
import type { Cursor } from '../src/core/study/edits.ts';
import { matchAt } from '../src/core/study/line-match.ts';
import { type GameTree, lineAfter, type NodeId, pathTo, ROOT, stateAt } from '../src/core/study/tree.ts';
import type { BestLines, LineFinder } from '../src/engine/review/best-lines.ts';
import type { ReviewedMove, Reviewer } from '../src/engine/review/review.ts';
import type { SaveRequest } from '../src/view/study/commands.ts';
import type { Findings, Retry } from '../src/view/study/status.ts';

/** What a study needs of its host, whether that is a terminal or a page. */
export interface StudyDependencies {
  readonly game: Game;
  readonly findLines: LineFinder;
  readonly review: Reviewer;
  /** Gives the name of where the tree went. The refusal `file-changed` makes the study ask what to do. */
  save(tree: GameTree, request: SaveRequest): Promise<Result<string>>;
  /** Puts unsaved work where it survives a crash, or with null, removes it. It rejects with a sentence. One call runs at a time. */
  backUp(work: Cursor | null): Promise<void>;
}

/** The usual nodes can take seconds in a game whose rules are slow, and a person is waiting. */
const REVIEW_LIMITS = { maxTime: 1000 };

const FAILURES = {
  searchFailed: 'The engine has stopped.',
  reviewFailed: 'There is no review.',
  judgingFailed: 'The move cannot be judged.',
  saveFailed: 'The study is not saved.',
  backupFailed: 'Unsaved work would be lost in a crash.',
};

export type WorkReport =
  | { readonly type: 'found'; readonly findings: Findings }
  | { readonly type: 'searched' }
  | { readonly type: 'progressed'; readonly fraction: number }
  | {
      readonly type: 'reviewed';
      readonly moves: readonly ReviewedMove[];
      readonly startPosition: string | null;
    }
  | { readonly type: 'judged'; readonly verdict: NonNullable<Retry['verdict']> }
  | { readonly type: 'saved'; readonly tree: GameTree; readonly name: string }
  | { readonly type: 'backedUp'; readonly tree: GameTree | null }
  | {
      readonly type: keyof typeof FAILURES | 'fileChanged';
      readonly message: string;
      readonly code?: string;
    };

/** Work that reports as it goes, and is aborted when its state is left. */
function reporting<Input>(
  failure: keyof typeof FAILURES,
  work: (input: Input, signal: AbortSignal, report: (event: WorkReport) => void) => Promise<WorkReport>,
) {
  return fromCallback<EventObject, Input>(({ input, sendBack }) => {
    const controller = new AbortController();
    work(input, controller.signal, sendBack).then(sendBack, (error) =>
      sendBack({ type: failure, message: `${FAILURES[failure]} ${messageOf(error)}` }),
    );
    return () => controller.abort();
  });
}

/** The study's slow work, as actors to invoke. */
export function createStudyActors({ game, findLines, review, save, backUp }: StudyDependencies) {
  return {
    search: reporting<Cursor & { lines: number; time: number }>(
      'searchFailed',
      async ({ tree, node, lines, time }, signal, report) => {
        const state = stateAt(game, tree, node);
        const show = (found: BestLines): void =>
          report({ type: 'found', findings: { ...found, side: game.turn(state), isStale: false } });
        show(await findLines(game, state, { options: tree.options, lines, time, signal, onDepth: show }));
        return { type: 'searched' };
      },
    ),

    review: reporting<GameTree>('reviewFailed', async (tree, signal, report) => {
      const match = matchAt(game, { tree, node: lineAfter(tree).at(-1) ?? ROOT });
      const onProgress = (done: number, total: number): void =>
        report({ type: 'progressed', fraction: done / total });
      const { moves } = await review(game, match, { ...REVIEW_LIMITS, signal, onProgress, detailed: true });
      return { type: 'reviewed', moves, startPosition: tree.startPosition };
    }),

    /** Reviews the moves that were played in a mistake's place. */
    judge: reporting<Cursor & { mistake: NodeId }>('judgingFailed', async (input, signal) => {
      const { tree, node, mistake } = input;
      if (pathTo(tree, node).includes(mistake)) return { type: 'judged', verdict: 'same' };
      const before = matchAt(game, { tree, node: tree.nodes[mistake]!.parent! }).history;
      const match = matchAt(game, input);
      const history = {
        ...match.history,
        start: before.present,
        past: match.history.past.slice(before.past.length),
      };
      const { moves } = await review(game, { ...match, history }, { ...REVIEW_LIMITS, signal });
      return { type: 'judged', verdict: moves.find(({ grade }) => grade)?.grade ?? 'good' };
    }),

    save: reporting<SaveRequest & { tree: GameTree }>('saveFailed', async ({ tree, ...request }) => {
      const saved = await save(tree, request);
      if (saved.ok) return { type: 'saved', tree, name: saved.value };
      return { type: saved.error.code === 'file-changed' ? 'fileChanged' : 'saveFailed', ...saved.error };
    }),

    backUp: reporting<Cursor | null>('backupFailed', async (work) => {
      await backUp(work);
      return { type: 'backedUp', tree: work?.tree ?? null };
    }),
  };
}
