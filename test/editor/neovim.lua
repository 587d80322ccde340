-- Works as a person would, and prints what it saw as JSON.
local seen = {}

local function wait(what, has_happened)
  assert(vim.wait(60000, has_happened, 20), "timed out: " .. what)
end

local function open(path)
  vim.cmd.edit(path)
  wait("the server", function() return #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
end

local function type_tools(line)
  vim.fn.setline(5, line)
  wait("a diagnostic", function() return #vim.diagnostic.get(0) > 0 end)
end

assert(vim.secure.trust({ action = "allow", bufnr = vim.fn.bufadd(vim.fn.getcwd()) }))
open(arg[1])
type_tools("tools: read")
local found = vim.diagnostic.get(0)[1]
seen.marked = vim.api.nvim_buf_get_text(0, found.lnum, found.col, found.end_lnum, found.end_col, {})[1]

vim.fn.cursor(5, 1)
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.isPreferred end })
wait("the quick fix", function() return #vim.diagnostic.get(0) == 0 end)
seen.fixed = vim.fn.getline(5)

type_tools("tools: read, grep")
-- Neovim gives the fixes one second, which a busy machine may miss.
wait("the fix on save", function()
  vim.cmd("silent write")
  return vim.fn.getline(5) ~= "tools: read, grep"
end)

open("CLAUDE.md")
local position = vim.lsp.util.make_position_params(0, "utf-16")
seen.hover = select(2, next(vim.lsp.buf_request_sync(0, "textDocument/hover", position, 60000))).result.contents.value
vim.lsp.buf.definition()
wait("the jump", function() return vim.fn.expand("%:t") ~= "CLAUDE.md" end)
seen.definition = vim.fn.expand("%:t")

io.stdout:write(vim.json.encode(seen))
