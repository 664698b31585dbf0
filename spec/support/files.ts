/** Reads a file under spec/ or schema/, by its path from the project's root, in Node or in a browser. */
export async function readBytes(path: string): Promise<Uint8Array<ArrayBuffer>> {
  if (typeof window === 'undefined') {
    // Not an import, which webpack would try to bundle.
    return new Uint8Array(process.getBuiltinModule('node:fs').readFileSync(path));
  }
  const response = await fetch(`/base/${path}`);
  if (!response.ok) throw new Error(`Karma does not serve ${path} (status ${response.status})`);
  return new Uint8Array(await response.arrayBuffer());
}

export async function readText(path: string): Promise<string> {
  return new TextDecoder().decode(await readBytes(path));
}
