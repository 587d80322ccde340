import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { applyEdits } from "../../src/snapshot/change.ts";
import { fieldsByLine, fieldsOf, setField } from "../../src/text/fields.ts";
import { fixFiles } from "../support/lint.ts";
import { runs } from "./repositories.ts";

const whole = (text) => ({ start: 0, end: text.length });
const word = fc.oneof(
  fc.constantFrom(
    "name",
    "担当",
    "größe",
    "имя",
    "اسم",
    "लेखक",
    "🙂",
    "a/b",
    "x (y)",
    "c#",
    "<b>",
    "-x",
    "a:b",
    "og:題",
  ),
  fc.string({ unit: "grapheme", minLength: 1, maxLength: 3 }).filter((text) => /^[^\0-\x7f\s\p{C}]+$/u.test(text)),
);
const key = fc.tuple(
  word,
  fc.constantFrom(
    (name) => `${name}:`,
    (name) => `${name} :`,
    (name) => `"${name}":`,
    (name) => `'${name}':`,
    (name) => `&a ${name}:`,
    (name) => `? ${name}\n:`,
  ),
);
const value = fc
  .tuple(
    word,
    fc.constantFrom(
      () => "",
      () => " # keep",
      (text) => ` ${text}`,
      (text) => ` ${text} # keep`,
      (text) => ` # keep\n  ${text}`,
      (text) => ` "${text}: a"`,
      (text) => ` ${text}\n  more`,
      (text) => ` |\n  ${text}: a\n\n  b`,
      (text) => `\n- ${text}\n- b: c`,
      (text) => `\n  ${text}: a\n  b:`,
      (text) => ` { "${text}": a,\n  b: c }`,
    ),
  )
  .map(([text, write]) => write(text));
const block = fc
  .tuple(
    fc.uniqueArray(fc.tuple(key, value, fc.constantFrom("", "\n", "# keep\n")), {
      minLength: 1,
      maxLength: 4,
      selector: ([[name]]) => name,
    }),
    fc.constantFrom("", "  "),
    fc.constantFrom("\n", "\r\n"),
  )
  .map(([pairs, indent, eol]) =>
    pairs
      .map(([[name, write], text, gap]) => `${write(name)}${text}\n${gap}`)
      .join("")
      .replace(/^(?=.)/gm, indent)
      .replaceAll("\n", eol),
  );

test("each field, alone, is what the parser reads under its key", () => {
  fc.assert(
    fc.property(block, (text) => {
      const alone = fieldsOf(text, whole(text)).map(({ key, start, end }) => [key, parse(text.slice(start, end))]);
      expect(alone).toEqual(
        [...parse(text, { mapAsMap: true }).keys()].map((key) => [key, { [key]: parse(text)[key] }]),
      );
    }),
    runs(1000),
  );
});

test("the line reader agrees with the parser", () => {
  fc.assert(
    fc.property(block, (text) => {
      expect(fieldsByLine(text, whole(text))).toEqual(fieldsOf(text, whole(text)).map(({ raw, ...field }) => field));
    }),
    runs(1000),
  );
});

test("lines of plain words, which are spared the parser, are placed as any others", () => {
  const value = fc.constantFrom("a", "Read, Grep", "担当\u3000", "a  b", "a - [b]");
  const values = fc.array(value, { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(values, fc.constantFrom("\n", "\r\n"), fc.boolean(), (words, lineEnd, isEnded) => {
      const text = words.map((each, at) => `key-${at}: ${each}`).join(lineEnd) + (isEnded ? lineEnd : "");
      const fields = fieldsOf(text, whole(text));
      expect(fields.map(({ raw, ...field }) => field)).toEqual(fieldsByLine(text, whole(text)));
      expect(fields.map(({ raw }) => raw)).toEqual(words.map((each) => each.trimEnd()));
    }),
    runs(100),
  );
});

test("setting a field changes no other, and keeps every comment", () => {
  fc.assert(
    fc.property(block, (text) => {
      for (const field of fieldsOf(text, whole(text))) {
        const after = applyEdits(text, [setField(text, field, "new")]);
        expect(parse(after)).toEqual({ ...parse(text), [field.key]: "new" });
        expect(after.split("# keep").length).toBe(text.split("# keep").length);
      }
    }),
    runs(1000),
  );
});

test.for([
  ["{ name: , 担当: 山 }", "{ name: new , 担当: 山 }"],
  ['{\n"name": "old",\n"担当": "山"\n}', '{\n"name": new,\n"担当": "山"\n}'],
  ["{ name, a: b }", "{ name: new, a: b }"],
  ["? name\n担当: 山\n", "? name\n: new\n担当: 山\n"],
  ["name:\n  # one\n  # two\na: b\n", "name: new\n  # one\n  # two\na: b\n"],
  ["name:\n担当: 山: 川\n", "name: new\n担当: 山: 川\n"],
])("setting the name in %j", ([text, expected]) => {
  expect(applyEdits(text, [setField(text, fieldsOf(text, whole(text))[0], "new")])).toBe(expected);
});

test.for([
  ["a: b: c\nhooks: {\nStop: x\n}\nz: 1\n", ["a", "hooks", "z"]],
  ['{\n"a": 1\n"b": 2\n}\n', []],
])("the keys of the broken block %j", ([text, keys]) => {
  expect(fieldsOf(text, whole(text)).map(({ key }) => key)).toEqual(keys);
});

test("a repair takes dialogue in any script for prose, and a key below it for a key", async () => {
  const path = ".claude/agents/coder.md";
  const prose = "Writes code.\n<example>\n利用者: 直して\n助手: はい\n</example>";
  const { files } = await fixFiles(
    { [path]: `---\nname: coder\ndescription: ${prose}\n担当: 山\n---\nWrite.\n` },
    { unsafe: true },
  );
  expect(parse(files[path].split("---")[1])).toEqual({ name: "coder", description: prose, 担当: "山" });
});
