vim.api.nvim_create_user_command('Foreword', function(call)
  require('foreword.commands').run(unpack(call.fargs))
end, {
  nargs = '*',
  desc = 'Fix the last typo, add a word, switch language or pause',
  complete = function(typed, line)
    return require('foreword.commands').complete(typed, line)
  end,
})

for _, name in ipairs({ 'fix', 'add', 'language', 'toggle' }) do
  vim.keymap.set({ 'n', 'i' }, ('<Plug>(foreword-%s)'):format(name), function()
    -- An open menu would put back the text that it was opened on.
    local close_menu = vim.fn.pumvisible() == 1 and '<C-y>' or ''
    return ('%s<Cmd>Foreword %s<CR>'):format(close_menu, name)
  end, { expr = true })
end

vim.keymap.set('i', '<Plug>(foreword-accept)', function()
  return require('foreword.prose').accept() or ''
end, { expr = true })
