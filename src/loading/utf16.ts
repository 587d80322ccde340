import { Content } from "../snapshot/content.ts";

/** As Windows PowerShell saves it, with a byte order mark. Other content is returned as it is. */
export function decodedIfUtf16(content: Content): Content {
  const { bytes } = content;
  return bytes[0] === 0xff && bytes[1] === 0xfe ? Content.of(new TextDecoder("utf-16le").decode(bytes)) : content;
}
