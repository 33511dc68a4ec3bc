import { cellName, createBoard, viewBoard } from '../../core/board/board.ts';
import { arrangeBoard, formatBoard } from '../../core/board/board-text.ts';
import { withHexagons } from '../../core/board/layouts.ts';
import { cellPick, choicePick } from '../../core/board/picks.ts';
import type { Piece } from '../../core/board/view.ts';
import { defineGame } from '../../core/game/game.ts';
import { SIZE } from '../size-option.ts';
import { featuresFor } from './features.ts';
import { HexPosition } from './position.ts';
import { type HexMove, type HexState, moves, outcome, play, SIDE_NAMES } from './rules.ts';
import { solver } from './solver.ts';
import { parseMove, parsePosition, setUp, statusOf } from './text.ts';

const PIECES: readonly Piece[] = [
  { symbol: 'R', name: 'red stone', side: 1, shape: 'disc' },
  { symbol: 'B', name: 'blue stone', side: 2, shape: 'disc' },
];

const OPTIONS = {
  size: { ...SIZE, default: 11, label: 'Board size', help: 'cells along each edge' },
  swap: {
    type: 'choice',
    choices: ['yes', 'no'],
    default: 'yes',
    label: 'Swap rule',
    help: "whether Blue may take over Red's first stone",
  },
} as const;

/** Hex. A swap mirrors the first stone, so each side keeps its colour and its edges. */
export const hex = defineGame<HexState, HexMove, typeof OPTIONS>({
  id: 'hex',
  qualifiedId: 'built-in:hex',
  title: 'Hex',
  rules: `Red (R) and Blue (B) take turns to put a stone on an empty cell, Red first. Stones never move. Red wins by joining the top edge to the bottom with a chain of touching stones, and Blue by joining the left edge to the right. A corner belongs to both of its edges, and there are no draws. Here Red has won:

      a b c d
    1  . . R .
     2  B R B .
      3  . R B .
       4  R . . .

Moving first is a great advantage, so Blue may answer the first stone with "swap". Red's stone is then taken off, Blue gets one on its mirror image, with row and column exchanged (c2 becomes b3), and Red moves again. Both sides keep their colours and edges. Red does best to open with a stone that is neither good nor bad.`,
  sides: SIDE_NAMES,
  colors: ['#d6453d', '#2f7fd1'],
  options: OPTIONS,
  describeVariant: ({ board, hasSwapRule }) => `${board.cols}x${board.cols}${hasSwapRule ? '' : ', no swap'}`,
  start: ({ size, swap }) => ({
    board: createBoard(size, size),
    turn: 1,
    hasSwapRule: swap === 'yes',
    chain: null,
  }),
  turn: (state) => state.turn,
  moves,
  play,
  outcome,
  view: (state) => ({
    ...withHexagons(viewBoard(state.board, PIECES, state.chain ?? []), [1, 2]),
    status: statusOf(state),
  }),
  picks: (move, { board }) => [move === 'swap' ? choicePick(move) : cellPick(cellName(board, move))],
  notation: {
    help: 'Name a cell by its column letter and row number: a1 is the top left, and the columns slant to the right. Blue\'s first move may be "swap".',
    parse: parseMove,
  },
  position: {
    pieces: PIECES,
    format: ({ board, turn }) => formatBoard(board, turn),
    parse: (text, { swap }) => parsePosition(text, swap === 'yes'),
    arrange: (arrangement, { size, swap }) =>
      setUp(arrangeBoard(createBoard(size, size), arrangement), arrangement.turn, swap === 'yes'),
  },
  search: (state) => new HexPosition(state),
  learning: { features: featuresFor },
  solver,
});
