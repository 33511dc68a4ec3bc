import { expect, test } from 'vitest';
import { newMatch } from '../support/api.ts';
import { plyboard, scratchFolder } from '../support/cli.ts';
import { serve } from '../support/served.ts';

test('with both seats remembered, the plain link takes the first and --seat the other', async () => {
  const server = await serve();
  const { id, tokens } = await newMatch(server.url, { game: 'tictactoe', seats: ['human', 'human'] });
  const [home, link] = [scratchFolder(), `${server.url}/m/${id}`];
  const join = (...args: string[]) => plyboard(['join', ...args], { home, input: '' });
  join(`${link}#${tokens[0]}`);
  expect(join(link, '--seat', '2')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('not remembered'),
  });
  join(`${link}#${tokens[1]}`);
  expect(join(link)).toMatchObject({
    stdout: expect.stringContaining('You play X'),
    stderr: expect.stringContaining('--seat 2'),
  });
  expect(join(link, '--seat', '2')).toMatchObject({
    stdout: expect.stringContaining('You play O'),
    stderr: '',
  });
});
