import { networkInterfaces } from 'node:os';

const EVERY_ADDRESS = ['0.0.0.0', '[::]'];

/** Where others can reach a server that listens on every address, since its own URL is no use to them. */
export function networkUrls(url: string, interfaces = networkInterfaces()): string[] {
  const { hostname, port } = new URL(url);
  if (!EVERY_ADDRESS.includes(hostname)) return [];
  return Object.values(interfaces)
    .flatMap((addresses) => addresses ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => `http://${address}${port && `:${port}`}`);
}
