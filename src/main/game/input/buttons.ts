/** Keys and mouse buttons by code. A tap that begins and ends between two steps still counts for one step. */
export class Buttons {
  private readonly held = new Set<string>();
  private readonly tapped = new Set<string>();

  press(code: string): void {
    this.held.add(code);
    this.tap(code);
  }

  tap(code: string): void {
    this.tapped.add(code);
  }

  release(code: string): void {
    this.held.delete(code);
  }

  releaseAll(): void {
    this.held.clear();
    this.tapped.clear();
  }

  isDown(code: string): boolean {
    return this.held.has(code) || this.tapped.has(code);
  }

  endStep(): void {
    this.tapped.clear();
  }
}
