-- Mends what Pandoc's HTML reader makes of a manuscript.

PANDOC_VERSION:must_be_at_least("2.17", "exporting needs Pandoc %s or later, and this is %s")

-- A code block of class "markup" holds a listing that clbook has already highlighted.
---@param block pandoc.CodeBlock
---@return pandoc.RawBlock?
local function restore_listing(block)
  if block.classes:includes("markup") then
    return pandoc.RawBlock("html", block.text)
  end
end

-- The reader gives equal widths to the columns of a table that has a line break in a cell.
---@param block pandoc.Table
---@return pandoc.Table
local function free_widths(block)
  for _, column in ipairs(block.colspecs) do
    column[2] = nil
  end
  return block
end

return { { CodeBlock = restore_listing, Table = free_widths } }
