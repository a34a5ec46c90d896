-- :checkhealth foreword
local M = {}

function M.check()
  local foreword, commands = require('foreword'), require('foreword.commands')
  vim.health.start('Foreword')
  if vim.fn.has('nvim-0.11') == 0 then
    return vim.health.error('Foreword needs Neovim 0.11 or later')
  end
  local program = vim.fn.exepath(foreword.options.cmd[1])
  if program == '' then
    return vim.health.error(foreword.options.cmd[1] .. ' was not found', foreword.install_hint)
  end
  vim.health.ok('The server is ' .. program)
  if vim.fn.exists('#foreword#FileType') == 0 then
    vim.health.warn('Not set up', "Add require('foreword').setup() to init.lua")
  end
  local status = commands.status()
  if not status then
    vim.health.info('The server is not running: it starts when a text file is opened')
  elseif status.neural == 'failed' then
    vim.health.warn(commands.describe(status), 'Run `foreword doctor`')
  else
    vim.health.ok(commands.describe(status))
  end
  if vim.lsp.inline_completion then
    vim.health.ok('Ghost text is available')
  else
    vim.health.info('Ghost text needs Neovim 0.12')
  end
end

return M
