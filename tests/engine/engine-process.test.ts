import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { EngineProcess } from '../../src/engine/external/engine-process.ts';

test.each([
  ['process.kill(process.pid, "SIGINT")', 'was ended by SIGINT.'],
  ['process.exit(130)', 'ended with status 130.'],
])('the end of an engine by %s is reported only when Ctrl+C has had time to arrive', async (script, how) => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const engine = new EngineProcess(process.execPath, ['-e', script]);
  const failed = vi.fn();
  engine.nextLine().catch(failed);
  while (engine.alive) await sleep(10);
  await sleep(50);
  expect(failed).not.toHaveBeenCalled();
  await vi.waitFor(() => expect(failed).toHaveBeenCalledWith(new Error(how)), { timeout: 10_000 });
});
