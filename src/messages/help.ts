import { phrasebook } from "./language.ts";

const TEXT = `Finds and repairs the instruction files that coding agents silently ignore.

Usage:
  lint-instructions [options] [paths...]   Lint the repository
  lint-instructions loads [dir]            Show what each agent loads, and why
  lint-instructions explain [rule]         Describe a rule, or list them all
  lint-instructions init                   Set up the pre-commit hook
  lint-instructions init --agent-hook      Set up only the agents' hook
  lint-instructions --agent-hook           Tell an agent what its edit broke
  lint-instructions --lsp                  Run as an editor's language server,
                                           with --stdio and --clientProcessId

What to lint:
  --staged                  The index: what the commit will hold
  --since <ref>             What changed since the merge base with <ref>
  --untrusted               Someone else wrote it: run none of its scripts, and
                            use only the config and directives of the base
  --history                 Also references that went stale in earlier commits

Fixing:
  --fix                     Apply the safe fixes to the working tree
  --unsafe                  With --fix or --diff: the other fixes too
  --diff                    Print the fixes as a patch, and write nothing
  --restage                 With --staged --fix: fix the index too

Output:
  -f, --format <name>       pretty (default), json, github, sarif or markdown
  -o, --output-file <path>  Write the report to a file
  --summary-file <path>     Also write it to this file, as Markdown
  -q, --quiet               Report, and fix, errors only
  --max-warnings <count>    Exit 1 if there are more warnings than this
  --lang <en|ja>            The language of messages
  --color, --no-color       Force colour on or off

Config:
  -c, --config <path>       Use this config file
  --rule <name>=<severity>  Set a rule to error, warn or off; repeatable
  --agent <id>              Check for this agent, such as codex; repeatable

Options of loads:
  --agent <id>              Only this agent, such as codex; repeatable
  --compare                 One table of what each agent gets and lacks
  --all                     Show every list in full
  --read <file>             What arrives when the agent opens this file
  --plugin <dir>            With this plugin, as claude --plugin-dir; repeatable
  --staged, --since <ref>   What each agent gains and loses by the change
  --untrusted               As above, like --config, --lang and --output-file
  -f, --format <name>       pretty (default), json or markdown

  -h, --help                Print this help
  -v, --version             Print the version

Exit codes: 0 no errors; 1 errors remain, too many warnings, or nothing left
to commit; 2 bad usage, a bad config or plugin, or a git or write failure.
`;

export const HELP = phrasebook("help", { text: (): string => TEXT });
