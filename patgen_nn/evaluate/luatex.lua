-- Breaks each line of words.txt with the add-on, and writes the pieces to broken.txt.
local addon = require("patgen-nn")
local NUMBER, AT_HYPHEN, SOFT_HYPHEN = 200, 2, utf8.char(0xAD)
local SEPARATORS = { [0x27] = true, [0x2D] = true, [0x2013] = true, [0x2019] = true }
tex.setlccode(0x2BC, 0x2BC) -- the apostrophe that is a letter
local left, right = tex.lefthyphenmin, tex.righthyphenmin
addon.use(NUMBER, "patterns.dat")

local function letters(head)
  local codes = {}
  for glyph in node.traverse_id(node.id("glyph"), head) do
    codes[#codes + 1] = glyph.char ~= 0x2D and glyph.char or nil
  end
  return utf8.char(table.unpack(codes))
end

local output = io.open("broken.txt", "wb")
for word in io.lines("words.txt") do
  local head = node.new("glue")
  local tail = head
  for _, code in utf8.codes(word) do
    local glyph = node.new("glyph", 1)
    glyph.char, glyph.font, glyph.lang = code, font.current(), NUMBER
    glyph.left, glyph.right = left, right
    tex.setlccode(code, SEPARATORS[code] and 0 or code)
    head, tail = node.insert_after(head, tail, glyph)
  end
  node.insert_after(head, tail, node.new("glue"))
  addon.hyphenate(head)
  for item, id in node.traverse(head) do
    if id == node.id("glyph") then
      output:write(utf8.char(item.char))
    elseif id == node.id("disc") and item.subtype == AT_HYPHEN then
      output:write("-")
    elseif id == node.id("disc") then
      output:write(letters(item.pre), SOFT_HYPHEN, letters(item.post))
    end
  end
  output:write("\n")
  node.flush_list(head)
end
output:close()
