const PIECE_LENGTH = 0x10000;

/** The items of a JSON list, kept as pieces of bytes: all of them may be more than one string or the heap can hold. */
export class JsonList {
  /** Bytes so far, without the piece under way. */
  size = 0;
  private readonly pieces: Buffer[] = [];
  private piece = '';

  add(item: object): void {
    this.piece += (this.size + this.piece.length > 0 ? ',' : '') + JSON.stringify(item);
    if (this.piece.length < PIECE_LENGTH) return;
    const bytes = Buffer.from(this.piece);
    this.pieces.push(bytes);
    this.size += bytes.length;
    this.piece = '';
  }

  finish(): (string | Buffer)[] {
    return ['[', ...this.pieces, `${this.piece}]`];
  }
}
