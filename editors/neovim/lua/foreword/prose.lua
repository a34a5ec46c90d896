-- What a prose buffer gets beyond underlines: the automatic menu, ghost text and their keys.
local M = {}

local function other_plugin_shows_menu()
  return package.loaded['cmp'] ~= nil or package.loaded['blink.cmp'] ~= nil
end

-- Neovim inserts only the first line of a completion, and replaces only the text before the cursor.
local function finish_text_edit(client)
  local lsp = vim.tbl_get(vim.v.completed_item, 'user_data', 'nvim', 'lsp')
  if not lsp or lsp.client_id ~= client.id then
    return
  end
  local edit, typed = lsp.completion_item.textEdit, lsp.completion_item.filterText
  local encoding = client.offset_encoding
  local suffix_length = edit.range['end'].character
    - edit.range.start.character
    - vim.str_utfindex(typed, encoding)
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  local text_after = vim.api.nvim_get_current_line():sub(column + 1)
  local end_column = column + vim.str_byteindex(text_after, encoding, suffix_length, false)
  local lines = vim.split(edit.newText, '\r?\n')
  lines[1] = ''
  if end_column > column or #lines > 1 then
    vim.api.nvim_buf_set_text(0, row - 1, column, row - 1, end_column, lines)
  end
  if #lines > 1 then
    vim.api.nvim_win_set_cursor(0, { row + #lines - 1, #lines[#lines] })
  end
end

local function enable_menu(client, buffer)
  local group = vim.api.nvim_create_augroup('foreword.menu.' .. buffer, {})
  -- Without noselect, the first word would be inserted unasked.
  vim.bo[buffer].completeopt = 'menuone,noselect'
  vim.lsp.completion.enable(true, client.id, buffer, {
    autotrigger = true,
    convert = function(item)
      return { kind = '', abbr = (item.label:gsub('[\r\n]+', ' ')) }
    end,
  })
  -- Neovim keeps an open menu up to date, but opens it only after a space.
  vim.api.nvim_create_autocmd('InsertCharPre', {
    group = group,
    buffer = buffer,
    callback = function()
      if vim.fn.pumvisible() == 0 and vim.fn.state('m') == '' and vim.v.char ~= ' ' then
        -- Marked as automatic, so that the server offers nothing after a list marker.
        local trigger_kind = vim.lsp.protocol.CompletionTriggerKind.TriggerCharacter
        local context = { triggerKind = trigger_kind, triggerCharacter = vim.v.char }
        vim.schedule(function()
          vim.lsp.completion.get({ ctx = context })
        end)
      end
    end,
  })
  vim.api.nvim_create_autocmd('CompleteDone', {
    group = group,
    buffer = buffer,
    callback = function()
      finish_text_edit(client)
    end,
  })
  -- Neovim 0.11 would go on waiting for a server that has ended, and never show the menu again.
  vim.api.nvim_create_autocmd('LspDetach', {
    group = group,
    buffer = buffer,
    callback = function(event)
      if event.data.client_id == client.id then
        vim.lsp.completion.enable(false, client.id, buffer)
      end
    end,
  })
end

-- Neovim's own mapping of <Tab> is the one that may be shadowed: it falls back to a plain Tab.
local function map_if_free(mode, key, action, options)
  local taken = key and vim.fn.maparg(key, mode, false, true)
  if taken and (vim.tbl_isempty(taken) or vim.startswith(taken.desc or '', 'vim.snippet.jump')) then
    vim.keymap.set(mode, key, action, vim.tbl_extend('force', { buffer = true }, options))
  end
end

local function set_up_typing(client, buffer, options)
  if options.menu and not other_plugin_shows_menu() then
    enable_menu(client, buffer)
  end
  if vim.lsp.inline_completion then
    vim.lsp.inline_completion.enable(true, { bufnr = buffer })
  end
  map_if_free('i', options.keys.fix, '<Plug>(foreword-fix)', { desc = 'Fix the last typo' })
  map_if_free('i', options.keys.accept, function()
    if vim.snippet.active({ direction = 1 }) then
      return '<Cmd>lua vim.snippet.jump(1)<CR>'
    end
    return M.accept(options.keys.accept)
  end, { expr = true, desc = "Accept Foreword's suggestion" })
end

-- Ghost text lingers while the next is fetched, so it may no longer fit what has been typed.
local function type_rest_of_ghost_text(item, fallback_keys)
  if vim.lsp.get_client_by_id(item.client_id).name ~= 'foreword' then
    return item
  end
  local row, column = item.range:to_extmark()
  local cursor = vim.api.nvim_win_get_cursor(0)
  local typed = vim.api.nvim_get_current_line():sub(column + 1, cursor[2])
  local rest = item.insert_text:sub(#typed + 1)
  local is_at_cursor = cursor[1] == row + 1 and cursor[2] >= column
  if is_at_cursor and vim.startswith(item.insert_text, typed) and rest ~= '' then
    vim.api.nvim_feedkeys(rest, 'in', true)
  else
    vim.api.nvim_feedkeys(vim.keycode(fallback_keys), 'in', false)
  end
end

--- For an <expr> mapping: the keys that accept the chosen word, else the ghost text, else the
--- menu's first word. If nothing is offered, `default_keys`.
function M.accept(default_keys)
  local has_menu = vim.fn.pumvisible() == 1
  if has_menu and vim.fn.complete_info({ 'selected' }).selected >= 0 then
    return '<C-y>'
  end
  local fallback_keys = has_menu and '<C-n><C-y>' or default_keys
  local function on_accept(item)
    return type_rest_of_ghost_text(item, fallback_keys or '')
  end
  local ghost = vim.lsp.inline_completion
  return ghost and ghost.get({ on_accept = on_accept }) and '' or fallback_keys
end

function M.attach(client, buffer, options)
  local function set_up()
    -- Scheduled, since plugin managers load completion plugins on this very event.
    vim.schedule(function()
      if vim.api.nvim_buf_is_valid(buffer) and not client:is_stopped() then
        vim.api.nvim_buf_call(buffer, function()
          set_up_typing(client, buffer, options)
        end)
      end
    end)
  end
  vim.api.nvim_buf_call(buffer, function()
    map_if_free('n', 'K', vim.lsp.buf.hover, { desc = 'Show the best fixes' })
  end)
  if buffer == vim.api.nvim_get_current_buf() and vim.startswith(vim.fn.mode(), 'i') then
    set_up()
  else
    vim.api.nvim_create_autocmd('InsertEnter', { buffer = buffer, once = true, callback = set_up })
  end
end

return M
