import { Buffer, isUtf8 } from "node:buffer";

/** Larger files are never read. Claude Code skips them too. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;

/** The bytes of one file, or of a symlink's target. */
export class Content {
  /** Empty if the file is too large. */
  readonly bytes: Uint8Array;
  readonly size: number;
  #text: string | undefined;
  #isText: boolean | undefined;

  constructor(bytes: Uint8Array, size: number = bytes.length) {
    this.bytes = bytes;
    this.size = size;
  }

  static of(text: string): Content {
    return new Content(Buffer.from(text));
  }

  static oversized(size: number): Content {
    return new Content(new Uint8Array(), size);
  }

  get isTooLarge(): boolean {
    return this.size > MAX_FILE_BYTES;
  }

  /** Whether it is valid UTF-8 with no NUL bytes. ASCII saved as UTF-16 is valid UTF-8 too, but has NULs. */
  get isText(): boolean {
    this.#isText ??= isUtf8(this.bytes) && !this.bytes.includes(0);
    return this.#isText;
  }

  /** Decoded as UTF-8, as the agents do. A BOM is kept, so that offsets into it are offsets for edits. */
  get text(): string {
    this.#text ??= Buffer.from(this.bytes.buffer, this.bytes.byteOffset, this.bytes.length).toString();
    return this.#text;
  }

  equals(other: Content): boolean {
    return this.size === other.size && Buffer.compare(this.bytes, other.bytes) === 0;
  }
}

/** Decodes UTF-16 with a byte order mark, which Windows PowerShell writes. Other content is returned as it is. */
export function decodedIfUtf16(content: Content): Content {
  const { bytes } = content;
  return bytes[0] === 0xff && bytes[1] === 0xfe ? Content.of(new TextDecoder("utf-16le").decode(bytes)) : content;
}
