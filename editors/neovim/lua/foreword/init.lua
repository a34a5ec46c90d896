-- Foreword for Neovim: starts the language server and attaches it to buffers.
local M = {}

local commands = require('foreword.commands')
local filetypes = require('foreword.filetypes')

M.options = {
  cmd = { 'foreword', 'serve' },
  prose_filetypes = filetypes.prose,
  code_filetypes = filetypes.code,
  menu = true,
  keys = { accept = '<Tab>', fix = '<C-l>' },
  settings = {},
}

M.install_hint = 'Install Foreword as its README says, or pass its path: '
  .. "require('foreword').setup({ cmd = { '/path/to/foreword', 'serve' } })"

local ROOT_MARKERS = { 'foreword.toml', 'pyproject.toml', '.git' }
local SIGTERM = 15

local restarts_left = 4
local crashed_id
-- Neovim stops reporting a buffer's changes, for good, once it changes with no server attached.
local unreported = {}

local function is_prose(buffer)
  return vim.list_contains(M.options.prose_filetypes, vim.bo[buffer].filetype)
end

-- Neovim sets 'omnifunc' and maps K for any server that completes or hovers. It is the one caller
-- that asks without naming a buffer, so answering no then leaves both to the code's own server.
local function decline_default_mappings(client)
  local supports_method = client.supports_method
  function client:supports_method(method, buffer)
    local sets_defaults = method == 'textDocument/completion' or method == 'textDocument/hover'
    return not (sets_defaults and buffer == nil) and supports_method(self, method, buffer)
  end
end

-- One server takes every project, each as a workspace folder with its own settings.
local function add_folder(client, root)
  client.workspace_folders = client.workspace_folders or {}
  local folder = { uri = vim.uri_from_fname(root), name = root }
  for _, known in ipairs(client.workspace_folders) do
    if known.uri == folder.uri then
      return
    end
  end
  table.insert(client.workspace_folders, folder)
  client:notify('workspace/didChangeWorkspaceFolders', {
    event = { added = { folder }, removed = {} },
  })
end

-- The server spares the word being typed until this request shows that the cursor has left it.
local function report_cursor(event)
  for _, client in ipairs(vim.lsp.get_clients({ name = 'foreword', bufnr = event.buf })) do
    local params = vim.lsp.util.make_range_params(0, client.offset_encoding)
    params.context = { diagnostics = {}, triggerKind = 2 }
    client:request('textDocument/codeAction', params, function() end, event.buf)
  end
end

-- Neovim drops an edit for an older text, but not one for version 0, the text as it was opened.
local function apply_unless_late(failure, params, context)
  local document = params.edit.documentChanges[1].textDocument
  document.version = math.max(document.version, 1)
  return vim.lsp.handlers['workspace/applyEdit'](failure, params, context)
end

local function client_config(buffer)
  local settings = { foreword = vim.tbl_extend('force', vim.empty_dict(), M.options.settings) }
  return {
    name = 'foreword',
    cmd = M.options.cmd,
    root_dir = vim.fs.root(buffer, ROOT_MARKERS),
    init_options = settings,
    settings = settings,
    handlers = { ['workspace/applyEdit'] = apply_unless_late },
    before_init = function(params)
      commands.is_starting = true
      -- Neovim 0.11 cannot be told to pull again, so an added word would stay underlined.
      params.capabilities.textDocument.diagnostic = nil
      -- Fixes then carry the text's version, which Neovim checks though it does not say so.
      params.capabilities.workspace.workspaceEdit.documentChanges = true
    end,
    on_init = function(client)
      commands.is_starting = false
      commands.restore_choices(client)
      decline_default_mappings(client)
      -- The server itself spares the word being typed.
      local namespace = vim.lsp.diagnostic.get_namespace(client.id, false)
      vim.diagnostic.config({ update_in_insert = true }, namespace)
    end,
    on_attach = function(client, attached)
      local root = vim.fs.root(attached, ROOT_MARKERS)
      if root then
        add_folder(client, root)
      end
      if is_prose(attached) then
        require('foreword.prose').attach(client, attached, M.options)
      end
    end,
    on_exit = function(status, signal, id)
      commands.is_starting = false
      -- A server that is told to stop ends with 0 or 1, or by SIGTERM.
      if (status > 1 or signal ~= 0 and signal ~= SIGTERM) and restarts_left > 0 then
        crashed_id, restarts_left = id, restarts_left - 1
      end
    end,
  }
end

local function attach(buffer)
  local wanted = is_prose(buffer)
    or vim.list_contains(M.options.code_filetypes, vim.bo[buffer].filetype)
  -- A buffer without a name has no address by which the server could send it a fix.
  if not wanted or vim.bo[buffer].buftype ~= '' or vim.api.nvim_buf_get_name(buffer) == '' then
    return
  end
  if unreported[buffer] then
    local message = 'Foreword: buffer %d changed while no server ran. :bwipeout and reopen it'
    return vim.notify_once(message:format(buffer), vim.log.levels.WARN)
  end
  if vim.fn.executable(M.options.cmd[1]) == 0 then
    local message = ('Foreword: %s was not found. %s'):format(M.options.cmd[1], M.install_hint)
    return vim.notify_once(message, vim.log.levels.WARN)
  end
  vim.lsp.start(client_config(buffer), {
    bufnr = buffer,
    reuse_client = function(client)
      return client.name == 'foreword' and not client:is_stopped()
    end,
  })
end

local function follow_lost_server(event)
  local client = vim.lsp.get_client_by_id(event.data.client_id)
  if event.data.client_id == crashed_id then
    attach(event.buf) -- At once, so that no key comes in between.
  elseif client and client.name == 'foreword' and client:is_stopped() then
    vim.api.nvim_buf_attach(event.buf, false, {
      on_lines = function(_, buffer)
        unreported[buffer] = #vim.lsp.get_clients({ bufnr = buffer, _uninitialized = true }) == 0
        return true
      end,
    })
  end
end

--- See :help foreword-setup.
function M.setup(options)
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.notify('Foreword needs Neovim 0.11 or later', vim.log.levels.ERROR)
  end
  M.options = vim.tbl_deep_extend('force', M.options, options or {})
  local group = vim.api.nvim_create_augroup('foreword', {})
  vim.api.nvim_create_autocmd({ 'InsertLeave', 'CursorHold' }, {
    group = group,
    callback = report_cursor,
  })
  vim.api.nvim_create_autocmd({ 'FileType', 'BufFilePost', 'BufWritePost' }, {
    group = group,
    callback = function(event)
      attach(event.buf)
    end,
  })
  vim.api.nvim_create_autocmd('LspDetach', { group = group, callback = follow_lost_server })
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.api.nvim_buf_is_loaded(buffer) then
      attach(buffer)
    end
  end
end

return M
