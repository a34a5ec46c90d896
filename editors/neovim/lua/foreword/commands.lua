-- The :Foreword command. The server does the work.
local M = {}

local TIMEOUT_MS = 5000

M.is_starting = false
-- The language and the pause that the user chose, which must outlast a restart.
local choices = {}

local function say(text, level)
  vim.notify('Foreword: ' .. text, level or vim.log.levels.INFO)
end

local function server()
  vim.wait(TIMEOUT_MS, function()
    return not M.is_starting
  end)
  return vim.lsp.get_clients({ name = 'foreword' })[1]
end

-- Waits for the answer, so that the keys that follow meet the text as the command left it.
local function request(method, params)
  local client = server()
  if not client then
    return say('the server is not running. See :checkhealth foreword', vim.log.levels.WARN)
  end
  local answer, failure = client:request_sync(method, params, TIMEOUT_MS, vim.fn.bufnr())
  if answer and not answer.err then
    return answer
  end
  say(answer and answer.err.message or failure or 'no answer', vim.log.levels.WARN)
end

local function execute(name, ...)
  return request('workspace/executeCommand', { command = 'foreword.' .. name, arguments = { ... } })
end

function M.restore_choices(client)
  for name, value in pairs(choices) do
    client:exec_cmd({ title = name, command = 'foreword.' .. name, arguments = { value } })
  end
end

local function place()
  local client = server()
  local encoding = client and client.offset_encoding or 'utf-8'
  local params = vim.lsp.util.make_position_params(0, encoding)
  if vim.fn.mode() == 'n' then -- Here the cursor is on a character, which counts as before it.
    local character = vim.fn.matchstr(vim.api.nvim_get_current_line(), '.', vim.fn.col('.') - 1)
    params.position.character = params.position.character + vim.str_utfindex(character, encoding)
  end
  return params.textDocument.uri, params.position
end

--- { language, languages, paused, neural }, or nil if the server is not running.
function M.status()
  local answer = server() and request('foreword/status', { uri = vim.uri_from_bufnr(0) })
  return answer and answer.result
end

-- The misspelled word at the cursor, or the nearest one before it on the line.
local function flagged_word()
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  local nearest
  for _, found in ipairs(vim.diagnostic.get(0, { lnum = row - 1 })) do
    local fits = found.source == 'foreword' and found.code == 'misspelling' and found.col <= column
    if fits and (not nearest or found.col > nearest.col) then
      nearest = found
    end
  end
  return nearest and vim.api.nvim_get_current_line():sub(nearest.col + 1, nearest.end_col)
end

local subcommands = {}

function subcommands.fix(which)
  if which == 'all' then
    local answer = execute('fixAll', (place()))
    return answer and say(('fixed %d'):format(answer.result))
  end
  -- The fix lies before the cursor, so the cursor keeps its distance from the end. The distance is
  -- in characters, since the fix may replace the character under the cursor with a wider one.
  local rows_after = vim.fn.line('$') - vim.fn.line('.')
  local characters_after = vim.fn.charcol('$') - vim.fn.charcol('.')
  local answer = execute('fixLastTypo', place())
  if answer and type(answer.result) == 'string' then
    local row = vim.fn.line('$') - rows_after
    vim.fn.setcursorcharpos(row, math.max(vim.fn.charcol({ row, '$' }) - characters_after, 1))
  elseif answer then
    say('no typo before the cursor')
  end
end

function subcommands.add(scope)
  local word = flagged_word()
  if not word then
    return say('no misspelled word at the cursor')
  end
  scope = scope or 'personal'
  if execute('addWord', word, scope, (place())) then
    say(('added "%s" to the %s word list'):format(word, scope))
  end
end

function subcommands.language(tag)
  if tag then
    if execute('setLanguage', tag) then
      choices.setLanguage = tag
      say('the language is ' .. tag)
    end
    return
  end
  local answer = request('foreword/status', { uri = vim.uri_from_bufnr(0) })
  if answer then
    local prompt = ('Language (now %s)'):format(answer.result.language)
    vim.ui.select(answer.result.languages, { prompt = prompt }, function(choice)
      return choice and subcommands.language(choice)
    end)
  end
end

function subcommands.toggle()
  local answer = execute('pause')
  if answer then
    choices.pause = answer.result
    say(answer.result and 'paused' or 'resumed')
  end
end

function subcommands.status()
  local answer = request('foreword/status', { uri = vim.uri_from_bufnr(0) })
  return answer and say(M.describe(answer.result))
end

function M.describe(status)
  local state = status.paused and 'paused' or 'running'
  return ('%s, language %s, neural model %s'):format(state, status.language, status.neural)
end

function M.run(name, argument)
  local subcommand = subcommands[name or 'status']
  if not subcommand then
    return say('use fix, add, language, toggle or status', vim.log.levels.ERROR)
  end
  subcommand(argument)
end

function M.complete(typed, line)
  local name = line:match('^%s*%S+%s+(%S+)%s')
  local offered = not name and vim.fn.sort(vim.tbl_keys(subcommands))
    or name == 'fix' and { 'all' }
    or name == 'add' and { 'personal', 'project' }
    or name == 'language' and (M.status() or {}).languages
    or {}
  return vim.tbl_filter(function(choice)
    return vim.startswith(choice, typed)
  end, offered)
end

return M
