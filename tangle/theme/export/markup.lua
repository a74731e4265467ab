-- Mends what Pandoc's HTML reader makes of a manuscript.

PANDOC_VERSION:must_be_at_least("2.17", "exporting needs Pandoc %s or later, and this is %s")

-- A listing of up to this many lines is never split between pages.
local SHORT_LINES = 14

-- A code block of class "markup" holds a listing that clbook has already highlighted.
---@param block pandoc.CodeBlock
---@return pandoc.RawBlock
local function restore_listing(block)
  local text = block.text
  if not block.classes:includes("markup") then
    text = text:gsub("&", "&amp;"):gsub("<", "&lt;"):gsub(">", "&gt;")
  end
  local _, breaks = text:gsub("\n", "")
  local opening = breaks < SHORT_LINES and '<pre class="short">' or "<pre>"
  return pandoc.RawBlock("html", opening .. "<code>" .. text .. "</code></pre>")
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

---@type table<string, boolean>
local targets = {}

---@param element pandoc.Div | pandoc.Header | pandoc.Link
local function note_id(element)
  targets["#" .. element.identifier] = true
end

-- A link to what the document lacks, such as a whole file, becomes plain text.
---@param link pandoc.Link
---@return pandoc.Span?
local function settle_link(link)
  if not targets[link.target] and not link.target:match("^%a+:") then
    return pandoc.Span(link.content)
  end
end

return {
  { CodeBlock = restore_listing, Table = free_widths, Div = note_id, Header = note_id, Link = note_id },
  { Link = settle_link },
}
